// Runs every part, or those named.
import { buildAll } from './lib/build-all';
import { checkCircles } from './lib/circles';
import { checkLayers } from './lib/layers';
import { chosen, main, run } from './lib/shell';
import { cargo, WASM_TARGET } from './lib/toolchain';

const PARTS = {
  format(): void {
    cargo(['fmt', '--all', '--check']);
    run('prettier', ['--check', '--log-level', 'warn', '.']);
    checkLayers();
    checkCircles();
  },
  rust(): void {
    cargo(['clippy', '--locked', '--workspace', '--all-targets', '--', '-D', 'warnings']);
    cargo(['clippy', '--locked', '--target', WASM_TARGET, '--', '-D', 'warnings']);
  },
  async typescript(): Promise<void> {
    // The type checker needs the declarations that the wasm build writes.
    await buildAll();
    run('tsc', []);
    run('eslint', ['--max-warnings', '0', '.']);
  },
};

await main(async () => {
  const names = process.argv.slice(2).filter((argument) => argument !== '--quick');
  for (const [, part] of chosen('part', PARTS, names)) await part();
});
