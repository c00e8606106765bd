import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';
import { RUNS_ALL } from './tests/support/extent.ts';

const LONG = [
  'tests/browser/{draft,embedding,firefox,languages,one-key,pictures,promises}.test.ts',
  'tests/node/{package,store-packages,record-cli,llm,sources,web-search,wikipedia,durability,files-limits,large-judge,languages}.test.ts',
];

/** The journey is the longest by far, so the other files run beside it. */
class JourneyFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const place = ({ moduleId }: TestSpecification) => (moduleId.includes('journey') ? 0 : 1);
    return (await super.sort(files)).toSorted((a, b) => place(a) - place(b));
  }
}

export default defineConfig({
  test: {
    include: ['tests/{node,browser}/**/*.test.ts'],
    exclude: RUNS_ALL ? [] : LONG,
    sequence: { sequencer: JourneyFirst },
    // Each file runs models or a browser, and so keeps a core busy.
    maxWorkers: 2,
    env: {
      // No test writes in the user's own history.
      PLUMBLINE_RECORDS: fileURLToPath(new URL('target/test-records', import.meta.url)),
      // The large one is for tests/node/large-judge.test.ts alone.
      PLUMBLINE_JUDGE: 'light',
      // Likewise for tests/node/languages.test.ts.
      PLUMBLINE_OTHER_LANGUAGES: 'off',
    },
    testTimeout: 180_000,
    hookTimeout: 300_000,
    expect: { poll: { timeout: 120_000 } },
  },
});
