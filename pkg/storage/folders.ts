import { homedir } from 'node:os';
import { join } from 'node:path';

/** Plumbline's part of the user's cache folder. */
export function cacheFolder(): string {
  const { LOCALAPPDATA, XDG_CACHE_HOME } = process.env;
  if (process.platform === 'win32' && LOCALAPPDATA) return join(LOCALAPPDATA, 'plumbline');
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Caches', 'plumbline');
  return join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'plumbline');
}

export function homeFolder(): string {
  return process.env.PLUMBLINE_HOME || cacheFolder();
}

export function modelsFolder(): string {
  return join(homeFolder(), 'models');
}

export function resultsFolder(): string {
  return process.env.PLUMBLINE_RESULTS || join(homeFolder(), 'results');
}

/** Unlike the cache, this cannot be made again, so by default it lies with the user's data. */
export function recordsFolder(): string {
  const { APPDATA, PLUMBLINE_HOME, PLUMBLINE_RECORDS, XDG_DATA_HOME } = process.env;
  if (PLUMBLINE_RECORDS) return PLUMBLINE_RECORDS;
  if (PLUMBLINE_HOME) return join(PLUMBLINE_HOME, 'records');
  if (process.platform === 'win32' && APPDATA) return join(APPDATA, 'plumbline');
  if (process.platform === 'darwin') {
    return join(homedir(), 'Library', 'Application Support', 'plumbline');
  }
  return join(XDG_DATA_HOME || join(homedir(), '.local', 'share'), 'plumbline');
}
