import { readFileSync } from 'node:fs';
import { clearProgress, describe, showModelProgress } from '../../pkg/cli/terminal';
import type { Role } from '../../pkg/core-types';
import { toFailure } from '../../pkg/failure';
import { FileStore } from '../../pkg/storage/file-store';
import { modelsFolder } from '../../pkg/storage/folders';
import { folderReader } from '../../pkg/storage/model-folder';
import { Stop } from './shell';

/** Gets what the user's cache lacks of `extra` and the light models, with the downloads that the mirror serves. */
export async function getModels(extra: Role[] = []): Promise<void> {
  // Not before now: the scripts build it first.
  const { initSync, ModelRunner } = await import('#wasm');
  initSync({ module: readFileSync('dist/wasm/plumbline_bg.wasm') });
  const from = process.env.PLUMBLINE_MODELS_FROM;
  const origin =
    !from || /^https?:\/\//i.test(from) ? { origin: from } : { read_file: folderReader(from) };
  // The light judge comes last: whoever has it alone is taken to want no other.
  const roles: Role[] = ['embedder', 'ranker', ...extra, 'judge'];
  try {
    for (const role of roles) {
      const store = new FileStore(modelsFolder());
      const runner = new ModelRunner(store, { ...origin, keep_downloads: true }, showModelProgress);
      await runner.complete_downloads(role);
      await runner.prepare(role);
      runner.free();
    }
  } catch (error) {
    throw new Stop(describe(toFailure(error)));
  } finally {
    clearProgress();
  }
}
