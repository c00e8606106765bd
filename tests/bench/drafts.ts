// A draft of 800 words beside single checks, and with ten times the draft or the sources.
import type { Document, DraftRequest } from '../../pkg/core-types';
import { nodeCore } from '../../pkg/runtime/node';
import { type Figures, mean } from '../../scripts/lib/measuring';
import { fixtureStories, readStory } from '../support/stories';

const WORDS = 800;
const SINGLE_CHECKS = 15;

export async function* benchDrafts(): AsyncGenerator<[string, Figures]> {
  const stories = await Promise.all(fixtureStories('tuning').slice(0, 2).map(readStory));
  const text = stories
    .map((story) => story.text)
    .join('\n')
    .split(' ')
    .slice(0, WORDS)
    .join(' ');
  const copies = (count: number): Document[] =>
    Array.from({ length: count }, () => stories.flatMap(({ sources }) => sources))
      .flat()
      .map((source, place) => ({ ...source, id: String(place) }));
  const core = nodeCore({});
  const seconds = async (work: () => Promise<unknown>): Promise<number> => {
    const start = performance.now();
    await work();
    return (performance.now() - start) / 1000;
  };
  const draft = (changes: Partial<DraftRequest>): Promise<number> =>
    seconds(() =>
      core.run('draft', { ...stories[0], text, sources: copies(1), is_private: true, ...changes }),
    );
  try {
    await core.run('configure', { use_library: false, use_judge: true, sources: [] });
    await core.run('prepare_models', null);
    const singles = [];
    for (const claim of (await core.run('find_claims', { text })).slice(0, SINGLE_CHECKS)) {
      const request = { text: claim.text, one_claim: true, evidence: copies(1), is_private: true };
      singles.push(await seconds(() => core.run('check', request)));
    }
    const once = await draft({});
    yield [
      `A draft of ${WORDS} words`,
      {
        seconds: once,
        'as single checks against the same sources': once / mean(singles),
        'ten times the draft, times as long':
          (await draft({ text: `${text}\n`.repeat(10) })) / once,
        'ten times the sources, times as long': (await draft({ sources: copies(10) })) / once,
      },
    ];
  } finally {
    core.close();
  }
}
