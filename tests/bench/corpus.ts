// A library of any size, from a few real embeddings and real prose.
import { join } from 'node:path';
import { showModelProgress } from '../../pkg/cli/terminal';
import type { Document } from '../../pkg/core-types';
import { FileStore } from '../../pkg/storage/file-store';
import { modelsFolder } from '../../pkg/storage/folders';
import { type Folders, readRows } from '../../scripts/lib/measuring';
import { mapRows } from '../eval/support';
import { freshWasm } from '../support/in-thread';

const DIMENSIONS = 384;
const REAL_VECTORS = 3000;
const QUERIES = 200;
const PASSAGE_LENGTH = 600;
/** The width of the noise on each dimension. A copy's cosine to its original is about 0.93. */
const NOISE = 0.07;

export interface Corpus {
  /** One passage each. A document's id, and the start of its title, is its place here. */
  documents: Document[];
  vectors: Float32Array[];
  queries: { text: string; vector: Float32Array }[];
}

export async function makeCorpus(folders: Folders, size: number): Promise<Corpus> {
  const claimsOf = (set: string): string[] =>
    readRows<{ claim: string }>(folders, set, 'claims')
      .slice(0, QUERIES)
      .map(({ claim }) => claim);
  // Short sentences are quick to embed, but the text must be as long as a real passage's.
  const sentences = readRows<Document>(folders, 'fool-me-twice', 'corpus').slice(0, REAL_VECTORS);
  const abstracts = readRows<Document>(folders, 'scifact', 'corpus');
  const real = await embed(
    folders,
    'passages',
    sentences.map(({ title, text }) => `${title}. ${text}`),
  );
  const questions = await embed(folders, 'queries', claimsOf('fool-me-twice'));

  let seed = 1;
  const random = (): number => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  const pick = <T>(items: T[]): T => items[Math.floor(random() * items.length)] as T;
  const perturbed = (): Float32Array => {
    const copy = pick(real).map((value) => value + (random() - 0.5) * NOISE);
    const length = Math.sqrt(dot(copy, copy));
    return copy.map((value) => value / length);
  };
  const document = (place: number): Document => {
    const { title, text } = pick(abstracts);
    const start = Math.floor(random() * Math.max(0, text.length - PASSAGE_LENGTH));
    const words = text.slice(start, start + PASSAGE_LENGTH).replace(/\s+|\p{Surrogate}/gu, ' ');
    return { id: String(place), title: `${place} ${title}`, text: words };
  };
  const texts = claimsOf('scifact');
  return {
    documents: Array.from({ length: size }, (_, place) => document(place)),
    vectors: Array.from({ length: size }, (_, place) => real[place] ?? perturbed()),
    queries: questions.map((vector, place) => ({ text: texts[place] ?? '', vector })),
  };
}

export function dot(left: Float32Array, right: Float32Array): number {
  let sum = 0;
  for (let index = 0; index < DIMENSIONS; index++) sum += (left[index] ?? 0) * (right[index] ?? 0);
  return sum;
}

/** Kept in the work folder for the next run. */
async function embed({ work }: Folders, name: string, texts: string[]): Promise<Float32Array[]> {
  const store = new FileStore(join(work, 'bench'));
  const key = `${name}-${texts.length}.f32`;
  let bytes = await store.get(key);
  if (!bytes) {
    const { wasm } = await freshWasm();
    const options = { keep_downloads: true };
    const models = new wasm.ModelRunner(new FileStore(modelsFolder()), options, showModelProgress);
    const vectors = await mapRows(`Embedding ${name}`, texts, (text) =>
      models.embed('embedder', [text]),
    );
    bytes = new Uint8Array(new Float32Array(vectors.flat(2)).buffer);
    await store.put(key, bytes);
  }
  const all = new Float32Array(new Uint8Array(bytes).buffer);
  return texts.map((_, place) => all.subarray(place * DIMENSIONS, (place + 1) * DIMENSIONS));
}
