import type { JudgeSize, Role, Settings } from '../core-types';

export const JUDGE_ROLES = { light: 'judge', large: 'large_judge' } as const;

/** Nothing, if the settings do without a judge. */
export function judgeOf({ use_judge, judge = 'light' }: Settings): JudgeSize | undefined {
  return use_judge ? judge : undefined;
}

/** Whether a check with this judge, or with none, needs the model. */
export function isNeeded(role: Role, judge: JudgeSize | undefined): boolean {
  return role === 'embedder' || role === 'ranker' || role === (judge && JUDGE_ROLES[judge]);
}
