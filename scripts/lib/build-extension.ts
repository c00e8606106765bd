import { build, type BuildOptions, type Plugin } from 'esbuild';
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromiumManifest, firefoxManifest } from '../../extension/manifest';
import { PAGES } from '../../extension/pages/entries';
import { copyRecognition, NODE_ONLY } from './copy-recognition';
import { root } from './shell';
import { rebuildIfStale } from './stale';

export const BROWSERS = ['chromium', 'firefox'] as const;
export type Browser = (typeof BROWSERS)[number];

const TARGETS = {
  chromium: {
    manifest: chromiumManifest,
    syntax: 'chrome130',
    background: 'extension/background/main.ts',
    pages: { ...PAGES, offscreen: 'extension/offscreen/main.ts' },
  },
  firefox: {
    manifest: firefoxManifest,
    syntax: 'firefox140',
    background: 'extension/background/firefox.ts',
    pages: PAGES,
  },
};

const COPIES = {
  icons: 'extension/icons',
  'plumbline.wasm': 'dist/wasm/plumbline_bg.wasm',
  'sample-library.jsonl': 'www/sample-library.jsonl',
  'sample-draft': 'www/sample-draft',
  LICENSE: 'LICENSE',
  'LICENSE-source-serif': 'node_modules/@fontsource/source-serif-4/LICENSE',
};

/**
 * Some libraries try `Function("…")` and do without if it throws, as it does under our policy.
 * The stores look at the text, so the throw is put in its place.
 */
const withoutEval: Plugin = {
  name: 'without-eval',
  setup(build) {
    build.onLoad({ filter: /node_modules.*\.[cm]?js$/ }, ({ path }) => ({
      contents: readFileSync(path, 'utf8').replace(
        /(?<![\w$.])(new )?Function\((?=["'])/g,
        '(() => { throw new EvalError(); })(',
      ),
    }));
  },
};

export async function buildExtension(): Promise<void> {
  const inputs = [
    'extension',
    'pkg',
    'dist/wasm',
    'www/sample-library.jsonl',
    'www/sample-draft',
    'package.json',
    'package-lock.json',
    'scripts/lib/build-extension.ts',
  ];
  for (const browser of BROWSERS) {
    await rebuildIfStale({ inputs, output: extensionFolder(browser) }, () => buildFor(browser));
  }
}

export function extensionFolder(browser: Browser): string {
  return `dist/extension/${browser}`;
}

export function packageVersion(): string {
  return (JSON.parse(readFileSync(join(root, 'package.json'), 'utf8')) as { version: string })
    .version;
}

async function buildFor(browser: Browser): Promise<void> {
  const { manifest, background, pages } = TARGETS[browser];
  const folder = join(root, extensionFolder(browser));
  rmSync(folder, { recursive: true, force: true });
  await bundle(browser, {
    // So that only the worker that reads a file loads the parsers.
    splitting: true,
    external: NODE_ONLY,
    format: 'esm',
    entryPoints: {
      ...pages,
      background,
      worker: 'pkg/runtime/browser-worker.ts',
      pages: 'extension/pages/pages.css',
    },
  });
  await bundle(browser, {
    format: 'iife',
    entryPoints: { content: 'extension/content/main.ts' },
    globalName: 'plumbline',
    footer: { js: 'plumbline.selected;' },
  });
  await bundle(browser, {
    format: 'iife',
    entryPoints: { snapshot: 'extension/content/snapshot.ts' },
    globalName: 'plumbline',
    footer: { js: 'plumbline.shown;' },
  });
  await bundle(browser, {
    format: 'iife',
    entryPoints: { 'field-text': 'extension/content/field-text.ts' },
    globalName: 'plumbline',
    footer: { js: 'plumbline.text;' },
  });
  await bundle(browser, {
    format: 'iife',
    entryPoints: { automatic: 'extension/content/automatic.ts' },
  });
  for (const [name, from] of Object.entries(COPIES)) {
    cpSync(join(root, from), join(folder, name), { recursive: true });
  }
  copyRecognition(extensionFolder(browser));
  for (const name of Object.keys(pages)) writeFileSync(join(folder, `${name}.html`), page(name));
  writeFileSync(join(folder, 'manifest.json'), JSON.stringify(manifest(packageVersion()), null, 2));
}

async function bundle(browser: Browser, options: BuildOptions): Promise<void> {
  await build({
    ...options,
    absWorkingDir: root,
    outdir: extensionFolder(browser),
    bundle: true,
    minify: true,
    target: TARGETS[browser].syntax,
    define: { FIREFOX: String(browser === 'firefox') },
    plugins: [withoutEval],
    loader: { '.woff2': 'file', '.woff': 'empty' },
  });
}

function page(name: string): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Plumbline</title>
<link rel="icon" href="icons/32.png">
<link rel="stylesheet" href="pages.css">
<script type="module" src="${name}.js"></script>
<body class="${name}"></body>
</html>
`;
}
