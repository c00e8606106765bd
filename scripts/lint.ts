import { buildAll } from './lib/build-all';
import { main, run } from './lib/shell';
import { cargo, WASM_TARGET } from './lib/toolchain';

await main(async () => {
  cargo(['fmt', '--all', '--check']);
  cargo(['clippy', '--locked', '--workspace', '--all-targets', '--', '-D', 'warnings']);
  cargo(['clippy', '--locked', '--target', WASM_TARGET, '--', '-D', 'warnings']);
  // The type checker needs the declarations that the wasm build writes.
  await buildAll();
  run('prettier', ['--check', '--log-level', 'warn', '.']);
  run('tsc', []);
  run('eslint', ['--max-warnings', '0', '.']);
});
