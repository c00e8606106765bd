import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['tests/services/*.test.ts'],
    fileParallelism: false,
    testTimeout: 600_000,
    env: { PLUMBLINE_JUDGE: 'light' },
  },
});
