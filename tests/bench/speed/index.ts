// Ours against onnxruntime-web, in a real browser. The contestants take turns.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Folders } from '../../../scripts/lib/measuring';
import { root } from '../../../scripts/lib/shell';
import { withLibrary } from '../../eval/support';
import { openArena } from './arena';
import { articles, checks } from './checks';
import { judges, smallModels } from './models';
import { ensurePeers } from './peers';
import type { Headlines, Results } from './timing';

export async function* benchSpeed(folders: Folders): Results {
  ensurePeers(folders.work);
  await withLibrary(folders, 'fool-me-twice', async () => undefined);
  const arena = await openArena(folders, 'chrome');
  const headlines: Headlines = {};
  try {
    const wasm = gzipSync(readFileSync(join(root, 'dist/wasm/plumbline_bg.wasm')), { level: 9 });
    yield [arena.version, { 'wasm, gzipped': `${(wasm.length / 1e6).toFixed(3)} MB` }];
    yield* smallModels(arena, headlines);
    yield* judges(arena, headlines, (judge, peer) =>
      checks(arena, folders, headlines, judge, peer),
    );
    yield* articles(arena, folders, headlines);
  } finally {
    await arena.close();
  }
  yield ['In short', headlines];
  if (folders.json) writeFileSync(folders.json, `${JSON.stringify(headlines, null, 2)}\n`);
}

export async function* benchFirefox(folders: Folders): Results {
  ensurePeers(folders.work);
  const arena = await openArena(folders, 'firefox');
  const headlines: Headlines = {};
  try {
    yield* smallModels(arena, headlines);
    yield* judges(arena, headlines);
    yield [arena.version, headlines];
  } finally {
    await arena.close();
  }
}
