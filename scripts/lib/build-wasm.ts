import { join } from 'node:path';
import { rebuildIfStale } from './stale';
import { cargo, WASM_TARGET } from './toolchain';

// Inlining less makes the file about a seventh smaller. Optimising for size outright saves no more, and
// makes the models four times as slow.
const INLINE_LESS = ['inline-threshold=15', 'inlinehint-threshold=120', 'unroll-runtime=false'];

export async function buildWasm(profile: 'release' | 'quick'): Promise<void> {
  const inputs = ['src', 'scripts/bindgen', 'Cargo.toml', 'Cargo.lock', '.cargo'];
  const output = 'dist/wasm';
  await rebuildIfStale({ inputs, output, variant: profile }, (digest) => {
    console.error('Building the wasm core…');
    // RUSTFLAGS would replace the flags in .cargo/config.toml, and so switch SIMD off.
    const variables = { RUSTFLAGS: undefined, CARGO_TARGET_DIR: 'target', PLUMBLINE_BUILD: digest };
    const build = ['--locked', '--lib', '--profile', profile, '--target', WASM_TARGET];
    const flags = profile === 'release' ? INLINE_LESS.map((flag) => `-Cllvm-args=--${flag}`) : [];
    cargo(['rustc', ...build, '--crate-type', 'cdylib', '--', ...flags], variables);
    const wasm = join('target', WASM_TARGET, profile, 'plumbline.wasm');
    cargo(['run', '--locked', '--quiet', '--package', 'bindgen', '--', wasm, output], variables);
  });
}
