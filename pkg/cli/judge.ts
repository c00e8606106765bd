// Which judge a command uses.
import { Option } from 'commander';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { JudgeSize, ModelInfo } from '../core-types';
import type { Core } from '../runtime/core';
import { megabytes } from '../views/format';

const PROBE_MS = 20_000;

export interface UsualJudge {
  size: JudgeSize;
  /** Why it is the light one, and how to get the large one. */
  offer?: string;
}

export function judgeOption(): Option {
  const sizes: JudgeSize[] = ['large', 'light'];
  const help = 'the on-device judge (default: large, unless you have only the light one)';
  return new Option('--judge <size>', help).choices(sizes).env('PLUMBLINE_JUDGE');
}

/** The large judge, unless that would stop a set-up that works with the light one. */
export async function usualJudge(core: Core, modelsFrom: string | undefined): Promise<UsualJudge> {
  const { models } = await core.run('setup_info', null);
  const large = models.find(({ role }) => role === 'large_judge');
  if (!large || large.installed) return { size: 'large' };
  if (models.some(({ role, installed }) => role === 'judge' && installed)) {
    const offer = `Using the light judge. Run once with --judge large to get the large one (${megabytes(large.download_bytes)}), or set PLUMBLINE_JUDGE=light to keep this one.`;
    return { size: 'light', offer };
  }
  if (modelsFrom && (await lacks(modelsFrom, large))) {
    const offer = `Using the light judge. For the large one, add ${large.name} to your mirror or folder of models, and run once with --judge large.`;
    return { size: 'light', offer };
  }
  return { size: 'large' };
}

/** Looks where `src/models/install/origin.rs` would. A mirror that is down is left to the download to report. */
async function lacks(from: string, { name, revision }: ModelInfo): Promise<boolean> {
  if (!/^https?:\/\//i.test(from)) return !existsSync(join(from, name, 'config.json'));
  const isMissingAt = async (place: string): Promise<boolean> => {
    const url = `${from.replace(/\/+$/, '')}/${name}/resolve/${place}/config.json`;
    const response = await fetch(url, { signal: AbortSignal.timeout(PROBE_MS) });
    await response.body?.cancel();
    // A bucket that may not be listed refuses a file that it lacks.
    return [401, 403, 404, 410].includes(response.status);
  };
  try {
    return (await isMissingAt(revision)) && (await isMissingAt('main'));
  } catch {
    return false;
  }
}
