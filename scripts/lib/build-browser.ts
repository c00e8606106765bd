// The package's files for browsers, and the demo that is made of them.
import { build, type BuildOptions, type Plugin } from 'esbuild';
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { copyRecognition, NODE_ONLY } from './copy-recognition';
import { root } from './shell';
import { rebuildIfStale } from './stale';

const PACKAGE = 'dist/browser';
const DEMO = 'dist/www';
const TOOLS = ['package-lock.json', 'scripts/lib/build-browser.ts'];
const DEMO_FILES = ['index.html', 'article.css', 'sample-library.jsonl', 'sample-draft'];

const COMMON = {
  absWorkingDir: root,
  bundle: true,
  minify: true,
  format: 'esm',
  target: ['chrome130', 'firefox140', 'safari18'],
} satisfies BuildOptions;

/** A style sheet that is imported as text is first minified, and joined with those it imports. */
const bundledStyles: Plugin = {
  name: 'bundled-styles',
  setup(bundler) {
    bundler.onLoad({ filter: /\.css$/ }, async ({ path, with: { type } }) => {
      if (type !== 'text') return undefined;
      const { outputFiles } = await build({ ...COMMON, entryPoints: [path], write: false });
      return { contents: outputFiles[0]?.text, loader: 'text' };
    });
  },
};

export async function buildBrowser(): Promise<void> {
  await rebuildIfStale({ inputs: ['pkg', 'dist/wasm', ...TOOLS], output: PACKAGE }, async () => {
    rmSync(join(root, PACKAGE), { recursive: true, force: true });
    await bundle(PACKAGE, {
      splitting: true,
      entryPoints: { index: 'pkg/api/browser.ts', element: 'pkg/embed/element.ts' },
    });
    // Each is one file. A consumer's bundler copies the worker, and would not follow its imports.
    await bundle(PACKAGE, {
      entryPoints: { viewer: 'pkg/viewer/viewer.ts', worker: 'pkg/runtime/browser-worker.ts' },
      // pdf.js has an import() that is never reached, for which Vite would add its client to the worker.
      supported: { 'dynamic-import': false },
      external: NODE_ONLY,
    });
    copyRecognition(PACKAGE);
    cpSync(join(root, 'dist/wasm/plumbline_bg.wasm'), join(root, PACKAGE, 'plumbline.wasm'));
  });
}

export async function buildDemo(): Promise<void> {
  await rebuildIfStale({ inputs: ['www', 'pkg', PACKAGE, ...TOOLS], output: DEMO }, async () => {
    const folder = join(root, DEMO);
    rmSync(folder, { recursive: true, force: true });
    await bundle(DEMO, {
      entryPoints: { demo: 'www/demo/main.tsx', styles: 'www/demo/demo.css' },
      loader: { '.woff2': 'file', '.woff': 'empty', '.html': 'text', '.jsonl': 'text' },
      plugins: [
        {
          name: 'the-built-package',
          setup: (bundler) =>
            bundler.onResolve({ filter: /^plumbline$/ }, () => ({
              path: './plumbline/index.js',
              external: true,
            })),
        },
      ],
    });
    cpSync(join(root, PACKAGE), join(folder, 'plumbline'), { recursive: true });
    for (const name of DEMO_FILES)
      cpSync(join(root, 'www', name), join(folder, name), { recursive: true });
    cpSync(join(root, 'extension/icons/icon.svg'), join(folder, 'icon.svg'));
    const fontLicence = 'node_modules/@fontsource/source-serif-4/LICENSE';
    cpSync(join(root, fontLicence), join(folder, 'LICENSE-source-serif'));
    writeFileSync(join(folder, 'article.html'), articleWithElement());
  });
}

async function bundle(outdir: string, options: BuildOptions): Promise<void> {
  await build({ ...COMMON, plugins: [bundledStyles], ...options, outdir });
}

/** The sample article, as a publisher would embed Plumbline in it. */
function articleWithElement(): string {
  const element = '<plumbline-check library="sample-library.jsonl"></plumbline-check>';
  return readFileSync(join(root, 'www/article.html'), 'utf8')
    .replace('</head>', '<script type="module" src="plumbline/element.js"></script></head>')
    .replace(/Select\s+a sentence.*?(?=<\/aside>)/s, '<a href="index.html">Back to the demo</a>')
    .replace('<main>', `<main>${element}`);
}
