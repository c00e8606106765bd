import { output, run } from './shell';

/** Installs Debian packages where that needs no password, as in CI. Says whether it did. */
export function aptInstall(packages: string[]): boolean {
  if (process.getuid?.() !== 0 || output('apt-get', ['--version']) === undefined) return false;
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  run('apt-get', ['update', '-qq'], env);
  run('apt-get', ['install', '-qq', '--yes', '--no-install-recommends', ...packages], env);
  return true;
}
