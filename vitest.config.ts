import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['tests/{node,browser}/**/*.test.ts'],
    // The models keep two cores busy, so files take turns.
    fileParallelism: false,
    // No test writes in the user's own history.
    env: { PLUMBLINE_RECORDS: fileURLToPath(new URL('target/test-records', import.meta.url)) },
    testTimeout: 180_000,
    hookTimeout: 300_000,
    expect: { poll: { timeout: 120_000 } },
  },
});
