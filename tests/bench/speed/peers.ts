// The models as onnxruntime-web needs them.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { run } from '../../../scripts/lib/shell';

// transformers 4 needs `torch.jit.script` for DeBERTa, which later versions lack.
const PACKAGES = ['torch<2.16', 'transformers<5', 'onnx', 'onnxruntime'];

/** Makes them if they are missing, with a Python of its own in the work folder. */
export function ensurePeers(work: string): void {
  const [folder, environment] = [join(work, 'onnx'), join(work, 'python')];
  if (existsSync(join(folder, 'large_judge-int8.data'))) return;
  const python = join(environment, process.platform === 'win32' ? 'Scripts' : 'bin', 'python');
  console.error("Making the peers' files, once…");
  run('python3', ['-m', 'venv', '--system-site-packages', environment]);
  run(python, ['-m', 'pip', 'install', '--quiet', ...PACKAGES]);
  run(python, ['scripts/export-onnx.py', folder]);
}
