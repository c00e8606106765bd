import { build, type BuildOptions } from 'esbuild';
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromiumManifest } from '../../extension/manifest';
import { root } from './shell';
import { rebuildIfStale } from './stale';

const OUTPUT = 'dist/extension/chromium';

/** Each gets an HTML file of its name. */
const PAGES = {
  card: 'extension/pages/card.tsx',
  library: 'extension/pages/library/main.tsx',
  offscreen: 'extension/offscreen/main.ts',
  panel: 'extension/pages/panel.tsx',
  reader: 'extension/pages/reader.tsx',
  setup: 'extension/pages/setup/main.tsx',
};

const COPIES = {
  icons: 'extension/icons',
  'plumbline.wasm': 'dist/wasm/plumbline_bg.wasm',
  'sample-library.jsonl': 'www/sample-library.jsonl',
  LICENSE: 'LICENSE',
  'LICENSE-source-serif': 'node_modules/@fontsource/source-serif-4/LICENSE',
};

export async function buildExtension(): Promise<void> {
  const inputs = [
    'extension',
    'pkg',
    'dist/wasm',
    'www/sample-library.jsonl',
    'package-lock.json',
    'scripts/lib/build-extension.ts',
  ];
  await rebuildIfStale({ inputs, output: OUTPUT }, async () => {
    const folder = join(root, OUTPUT);
    rmSync(folder, { recursive: true, force: true });
    await bundle({
      // So that only the worker that reads a file loads the parsers.
      splitting: true,
      format: 'esm',
      entryPoints: {
        ...PAGES,
        background: 'extension/background/main.ts',
        worker: 'pkg/runtime/browser-worker.ts',
        pages: 'extension/pages/pages.css',
      },
    });
    await bundle({
      format: 'iife',
      entryPoints: { content: 'extension/content/main.ts' },
      globalName: 'plumbline',
      footer: { js: 'plumbline.selected;' },
    });
    for (const [name, from] of Object.entries(COPIES)) {
      cpSync(join(root, from), join(folder, name), { recursive: true });
    }
    for (const name of Object.keys(PAGES)) writeFileSync(join(folder, `${name}.html`), page(name));
    const { version } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8')) as {
      version: string;
    };
    writeFileSync(
      join(folder, 'manifest.json'),
      JSON.stringify(chromiumManifest(version), null, 2),
    );
  });
}

async function bundle(options: BuildOptions): Promise<void> {
  await build({
    ...options,
    absWorkingDir: root,
    outdir: OUTPUT,
    bundle: true,
    minify: true,
    target: 'chrome130',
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
