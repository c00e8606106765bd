import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['tests/{node,browser}/**/*.test.ts'],
    // The models keep two cores busy, so files take turns.
    fileParallelism: false,
    testTimeout: 180_000,
    hookTimeout: 300_000,
    expect: { poll: { timeout: 120_000 } },
  },
});
