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
