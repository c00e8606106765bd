// A real llama.cpp server with a very small model. Both are installed in the cache folder once.
import { existsSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { cacheFolder } from '../../pkg/storage/folders';
import { output, run, Stop } from '../../scripts/lib/shell';
import { freePort, type RunningServer, startProgram } from './program';

export const LLAMA_MODEL = 'SmolLM2-135M-Instruct';

const folder = join(cacheFolder(), 'services', 'llama');
const programs = join(folder, 'env', 'bin');
const weights = join(folder, `${LLAMA_MODEL}.gguf`);

export function installLlama(): void {
  if (existsSync(weights)) return;
  if (output('micromamba', ['--version']) === undefined) {
    throw new Stop('The llama.cpp test needs micromamba: install it, then run this again.');
  }
  const prefix = join(folder, 'env');
  rmSync(prefix, { recursive: true, force: true });
  const packages = ['llama.cpp=*=cpu*', 'python=3.12', 'pip'];
  run('micromamba', ['create', '-yq', '-p', prefix, '-c', 'conda-forge', ...packages]);
  const python = join(programs, 'python');
  run(python, ['-m', 'pip', 'install', '--quiet', 'gguf', 'huggingface_hub', 'safetensors']);
  run(python, ['scripts/smollm-gguf.py', `${weights}.part`]);
  renameSync(`${weights}.part`, weights);
}

export async function startLlama(key: string): Promise<RunningServer> {
  const port = await freePort();
  const model = [
    '--model',
    weights,
    '--alias',
    LLAMA_MODEL,
    '--ctx-size',
    '4096',
    '--parallel',
    '1',
  ];
  // Threads that spin while they wait make a busy machine far slower.
  const server = ['--host', '127.0.0.1', '--port', `${port}`, '--api-key', key, '--threads', '1'];
  const program = join(programs, 'llama-server');
  return startProgram([program, ...model, ...server], `http://127.0.0.1:${port}/health`);
}
