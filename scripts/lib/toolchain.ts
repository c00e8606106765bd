import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { cacheFolder } from '../../pkg/storage/folders';
import { output, run, Stop } from './shell';

export const WASM_TARGET = 'wasm32-unknown-unknown';
const OLDEST_RUST_MINOR = 94;
const CONDA_RUST = '1.96.0';

let environment: NodeJS.ProcessEnv | undefined;

/** Runs cargo from a toolchain that can build wasm, which is installed first if there is none. */
export function cargo(args: string[], variables: NodeJS.ProcessEnv = {}): void {
  environment ??= findToolchain();
  run('cargo', args, { ...environment, ...variables });
}

function findToolchain(): NodeJS.ProcessEnv {
  const prefix = join(cacheFolder(), 'toolchain', `rust-${CONDA_RUST}`);
  const finished = join(prefix, '.finished');
  if (!existsSync(finished)) {
    if (rustOnPathBuildsWasm()) return process.env;
    if (output('micromamba', ['--version']) === undefined) throw new Stop(howToInstallRust());
    console.error(`Installing Rust ${CONDA_RUST} with its wasm target in ${prefix}…`);
    rmSync(prefix, { recursive: true, force: true });
    const packages = [`rust=${CONDA_RUST}`, `rust-std-${WASM_TARGET}=${CONDA_RUST}`];
    run('micromamba', [
      'create',
      '--yes',
      '--quiet',
      '-p',
      prefix,
      '-c',
      'conda-forge',
      ...packages,
    ]);
    writeFileSync(finished, '');
  }
  return { ...process.env, PATH: [join(prefix, 'bin'), process.env.PATH].join(delimiter) };
}

function rustOnPathBuildsWasm(): boolean {
  const minor = /^rustc 1\.(\d+)/.exec(output('rustc', ['--version']) ?? '')?.[1];
  if (Number(minor ?? 0) < OLDEST_RUST_MINOR) return false;
  const libraries = output('rustc', ['--print', 'target-libdir', '--target', WASM_TARGET]);
  if (libraries !== undefined && existsSync(libraries)) return true;
  console.error('Adding the wasm target to Rust…');
  return output('rustup', ['target', 'add', WASM_TARGET]) !== undefined;
}

function howToInstallRust(): string {
  return output('rustup', ['--version']) === undefined
    ? 'Rust is missing: install rustup (https://rustup.rs) or micromamba, then run this again.'
    : `Rust 1.${OLDEST_RUST_MINOR} or later with the wasm target is missing: run "rustup default stable && rustup update && rustup target add ${WASM_TARGET}", or install micromamba.`;
}
