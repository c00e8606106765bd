import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['tests/{node,browser}/**/*.test.ts'],
    // Each file runs models or a browser, and so keeps a core busy.
    maxWorkers: 2,
    // No test writes in the user's own history.
    env: { PLUMBLINE_RECORDS: fileURLToPath(new URL('target/test-records', import.meta.url)) },
    testTimeout: 180_000,
    hookTimeout: 300_000,
    expect: { poll: { timeout: 120_000 } },
  },
});
