import { zipSync } from 'fflate';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import { BROWSERS, extensionFolder, packageVersion } from './build-extension';
import { output, root, Stop } from './shell';
import { filesUnder } from './stale';

// With one date for every file, the same build gives the same bytes.
const FILE_DATE = new Date(2000, 0, 1);

/** What the stores refuse: code that is fetched, or made from text. */
const REMOTE_CODE: [RegExp, string][] = [
  [/(jsdelivr\.net|unpkg\.com|cdnjs\.|esm\.(sh|run)|skypack\.dev|ajax\.googleapis)/, 'names a CDN'],
  [/(import|importScripts|from)\s*\(?\s*["'`](https?:)?\/\/[\w-]+\./, 'imports from the web'],
  [/<script[^>]+src=["']?(https?:)?\/\//, 'loads a remote script'],
  [/(?<![\w$.`])(eval|Function)\(/, 'runs text as code'],
];

export function remoteCodeIn(text: string): string | undefined {
  return REMOTE_CODE.find(([pattern]) => pattern.test(text))?.[1];
}

/** Zips the built extensions, and the source that Mozilla's reviewers build from. Returns the paths. */
export function packageExtension(folder: string): string[] {
  mkdirSync(resolve(root, folder), { recursive: true });
  const write = (name: string, base: string, files: string[]): string => {
    const entries = files.map(
      (file) =>
        [relative(base, file).replaceAll('\\', '/'), readFileSync(resolve(root, file))] as const,
    );
    const path = resolve(root, folder, `plumbline-${packageVersion()}-${name}.zip`);
    writeFileSync(path, zipSync(Object.fromEntries(entries), { mtime: FILE_DATE }));
    return path;
  };
  const zips = BROWSERS.map((browser) => {
    const files = filesUnder(extensionFolder(browser));
    for (const file of files.filter((name) => /\.(js|html)$/.test(name))) {
      const fault = remoteCodeIn(readFileSync(resolve(root, file), 'utf8'));
      if (fault) throw new Stop(`${file} ${fault}, which the stores do not allow.`);
    }
    return write(browser, extensionFolder(browser), files);
  });
  const tracked = output('git', ['ls-files', '-z'])?.split('\0').filter(Boolean);
  if (!tracked?.length) {
    console.error('This is no git checkout, so no source archive was made.');
    return zips;
  }
  return [
    ...zips,
    write(
      'source',
      '.',
      tracked.filter((file) => existsSync(resolve(root, file))),
    ),
  ];
}
