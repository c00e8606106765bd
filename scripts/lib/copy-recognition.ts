import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { RECOGNITION_FILES } from '../../pkg/runtime/recognition-files';
import { root } from './shell';

const COPIES = {
  [RECOGNITION_FILES.engine]: 'tesseract.js-core/tesseract-core-simd-lstm.wasm',
  [RECOGNITION_FILES.english]: '@tesseract.js-data/eng/4.0.0_best_int/eng.traineddata.gz',
  'LICENSE-tesseract': 'tesseract.js-core/LICENSE',
};

/** Tesseract's script asks for these, but only on Node. */
export const NODE_ONLY = ['fs', 'crypto'];

/** Puts text recognition beside a worker's script. */
export function copyRecognition(folder: string): void {
  for (const [name, from] of Object.entries(COPIES))
    cpSync(join(root, 'node_modules', from), join(root, folder, name));
}
