import type { Settings, SourceInfo } from '../../pkg/core-types';

/** Whether the caps are worth showing. The engine decides which calls count against them. */
export function costsMoney(
  { llm, sources }: Pick<Settings, 'llm' | 'sources'>,
  kinds: SourceInfo[],
): boolean {
  const isBilled = (name: string): boolean =>
    kinds.some(({ kind, costs_money }) => kind === name && costs_money);
  return (!!llm && llm.provider !== 'ollama') || sources.some(({ kind }) => isBilled(kind));
}
