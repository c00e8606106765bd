// Our hybrid search against Orama's.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Folders } from '../../../scripts/lib/measuring';
import { makeCorpus } from '../corpus';
import { type Arena, openArena } from './arena';
import { compare, inTurns, type Results } from './timing';

const PASSAGES = 50_000;
const QUERIES = 40;

export async function* benchSearch(folders: Folders): Results {
  const arena = await openArena(folders, 'chrome');
  try {
    yield* search(arena, folders);
  } finally {
    await arena.close();
  }
}

async function* search(arena: Arena, folders: Folders): Results {
  const { documents, vectors, queries } = await makeCorpus(folders, PASSAGES);
  writeFileSync(join(arena.folder, 'corpus.json'), JSON.stringify({ documents }));
  writeFileSync(
    join(arena.folder, 'vectors.f32'),
    Buffer.concat(vectors.map((vector) => Buffer.from(vector.slice().buffer))),
  );
  await Promise.all([arena.ask('writer', 'fillLibrary'), arena.ask('orama', 'fillOrama')]);
  await arena.command('dismiss', 'writer');
  await arena.ask('reader', 'openLibrary');
  const query = (round: number) => ({
    text: queries[round]!.text,
    vector: [...queries[round]!.vector],
  });
  const contestants = {
    ours: (round: number) => arena.ask('reader', 'searchLibrary', query(round)),
    Orama: (round: number) => arena.ask('orama', 'searchOrama', query(round)),
  };
  await inTurns(2, contestants);
  yield [
    `A hybrid query over ${PASSAGES} passages`,
    {
      ...compare(await inTurns(QUERIES, contestants)),
      'our memory': await memory(arena, 'reader'),
      "Orama's memory": await memory(arena, 'orama'),
    },
  ];
}

async function memory(arena: Arena, who: string): Promise<string> {
  const heap = await arena.command('megabytes', `?${who}`);
  return `${Math.round(heap + (await arena.ask(who, 'wasmMegabytes')))} MB`;
}
