import { unzipSync } from 'fflate';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterAll, expect, test } from 'vitest';
import { packageExtension, remoteCodeIn } from '../../scripts/lib/package-extension';

const folder = mkdtempSync(join(tmpdir(), 'plumbline-packages-'));
const [chromium, firefox] = packageExtension(folder);

afterAll(() => rmSync(folder, { recursive: true }));

test.each([chromium, firefox].map((path) => [path.replace(/.*-/, ''), path]))(
  '%s has each file that its manifest names, asks for no site, and has a small content script',
  (_, path) => {
    const files = unzipSync(readFileSync(path));
    const manifest = new TextDecoder().decode(files['manifest.json']);
    const named = manifest.match(/[\w/]+\.(js|html|png)\b/g)!;
    expect(Object.keys(files)).toEqual(
      expect.arrayContaining([
        ...named,
        'plumbline.wasm',
        'tesseract.wasm',
        'tesseract-english.bin',
        'automatic.js',
      ]),
    );
    expect(JSON.parse(manifest)).not.toHaveProperty('host_permissions');
    expect(gzipSync(files['content.js']).length).toBeLessThan(80_000);
  },
);

test.each([
  'import("https://example.org/a.js")',
  'load("https://cdn.jsdelivr.net/npm/a")',
  '<script src="//example.org/a.js">',
  'x=eval(y)',
  'new Function("return 1")',
])('%s would stop the packaging', (code) => {
  expect(remoteCodeIn(code)).toBeDefined();
});

test('web-ext lint finds no error in the Firefox package', () => {
  const args = [
    'lint',
    '--source-dir',
    'dist/extension/firefox',
    '--output',
    'json',
    '--no-config-discovery',
  ];
  const env = { ...process.env, NO_UPDATE_NOTIFIER: '1' };
  const { status, stdout } = spawnSync('node_modules/.bin/web-ext', args, {
    env,
    encoding: 'utf8',
  });
  expect(JSON.parse(stdout).errors).toEqual([]);
  expect(status).toBe(0);
});
