import { join } from 'node:path';
import { run } from './shell';
import { rebuildIfStale } from './stale';
import { cargo, WASM_TARGET } from './toolchain';

// Inlining less makes the file smaller, and the kernel says what it needs inlined. Optimising for size
// outright makes the models four times as slow.
const FAST_AND_SMALL = [
  '-Copt-level=2',
  '-Cllvm-args=--inline-threshold=5',
  '-Cllvm-args=--inlinehint-threshold=50',
  '-Cllvm-args=--unroll-runtime=false',
];

export async function buildWasm(profile: 'release' | 'quick'): Promise<void> {
  const inputs = [
    'src',
    'lang',
    'build.rs',
    'scripts/bindgen',
    'Cargo.toml',
    'Cargo.lock',
    '.cargo',
    'scripts/lib/build-wasm.ts',
  ];
  const output = 'dist/wasm';
  await rebuildIfStale({ inputs, output, variant: profile }, (digest) => {
    console.error('Building the wasm core…');
    // RUSTFLAGS would replace the flags in .cargo/config.toml, and so switch SIMD off.
    const variables = { RUSTFLAGS: undefined, CARGO_TARGET_DIR: 'target', PLUMBLINE_BUILD: digest };
    const build = ['--locked', '--lib', '--profile', profile, '--target', WASM_TARGET];
    cargo(['rustc', ...build, '--crate-type', 'cdylib', '--', ...FAST_AND_SMALL], variables);
    const wasm = join('target', WASM_TARGET, profile, 'plumbline.wasm');
    cargo(['run', '--locked', '--quiet', '--package', 'bindgen', '--', wasm, output], variables);
    if (profile === 'release') compact(join(output, 'plumbline_bg.wasm'));
  });
}

/** Puts the copies of each generic function side by side, where gzip finds them, and drops their names. */
function compact(wasm: string): void {
  const dead = ['--simplify-locals-nostructure', '--vacuum', '--remove-unused-brs'];
  const locals = ['--optimize-instructions', '--coalesce-locals', '--reorder-locals'];
  const functions = ['--duplicate-function-elimination', '--reorder-functions-by-name'];
  const redundant = ['--rse', '--dce', '--precompute'];
  run('wasm-opt', [...dead, ...locals, ...redundant, ...functions, wasm, '-o', wasm]);
}
