import { buildBrowser, buildDemo } from './build-browser';
import { buildExtension } from './build-extension';
import { buildNode } from './build-node';
import { buildTypes } from './build-types';
import { buildWasm } from './build-wasm';

/** With `--quick` on the command line, the wasm is built without whole-program optimisation. */
export async function buildAll(): Promise<void> {
  await buildWasm(process.argv.includes('--quick') ? 'quick' : 'release');
  await buildNode();
  await buildBrowser();
  await buildTypes();
  await buildDemo();
  await buildExtension();
}
