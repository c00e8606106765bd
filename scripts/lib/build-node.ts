import { build } from 'esbuild';
import { chmodSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import manifest from '../../package.json';
import { copyRecognition } from './copy-recognition';
import { root } from './shell';
import { rebuildIfStale } from './stale';

export async function buildNode(): Promise<void> {
  const inputs = [
    'pkg',
    'dist/wasm/plumbline.js',
    'package-lock.json',
    'scripts/lib/build-node.ts',
  ];
  const output = 'dist/node';
  await rebuildIfStale({ inputs, output }, async () => {
    rmSync(join(root, output), { recursive: true, force: true });
    await build({
      absWorkingDir: root,
      entryPoints: {
        cli: 'pkg/cli/main.ts',
        index: 'pkg/api/node.ts',
        worker: 'pkg/runtime/node-worker.ts',
      },
      outdir: output,
      bundle: true,
      splitting: true,
      platform: 'node',
      format: 'esm',
      target: 'node20',
      external: Object.keys(manifest.dependencies),
      // Bundled CommonJS libraries ask for Node's own modules with `require`.
      banner: {
        js: "import { createRequire as makeRequire } from 'node:module'; const require = makeRequire(import.meta.url);",
      },
      // Tesseract's script reads this, though it is handed its files.
      define: { __dirname: '"."' },
      alias: { '#wasm': './dist/wasm/plumbline.js' },
    });
    copyRecognition(output);
    chmodSync(join(root, output, 'cli.js'), 0o755);
  });
}
