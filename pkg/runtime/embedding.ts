import type { Supervisor } from './supervisor';

/** Until so many texts have gone by, loading the model again costs more than it saves. */
const TEXTS_BEFORE_SHARING = 200;

/** Embeds on `first`, and once the work proves long, on the `others` too. */
export function sharedEmbedding(
  first: Supervisor,
  others: Supervisor[],
): (texts: string[]) => Promise<unknown> {
  const embed = async (worker: Supervisor, texts: string[]): Promise<number[][]> =>
    (await worker.call('embed', { method: 'embed', role: 'embedder', texts })) as number[][];
  let seen = 0;
  return async (texts) => {
    seen += texts.length;
    if (others.length === 0 || seen < TEXTS_BEFORE_SHARING) return embed(first, texts);
    const vectors: unknown[] = [];
    // Longest first, so that the workers finish together.
    const waiting = [...texts.entries()].sort((a, b) => b[1].length - a[1].length).values();
    const work = async (worker: Supervisor): Promise<void> => {
      for (const [index, text] of waiting) [vectors[index]] = await embed(worker, [text]);
    };
    await Promise.all([first, ...others].map(work));
    return vectors;
  };
}
