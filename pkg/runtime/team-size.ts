/** Beyond so many, a worker spends more time on messages than it saves. */
export const MOST_WORKERS = 8;

/** A larger machine keeps a core for the user. */
export function workersFor(cores: number): number {
  return Math.max(1, Math.min(cores > 2 ? cores - 1 : cores, MOST_WORKERS));
}
