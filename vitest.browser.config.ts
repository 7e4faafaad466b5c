import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.browser.ts'],
    testTimeout: 300_000,
    hookTimeout: 120_000,
    // WebGL drawn in software is slow.
    expect: { poll: { timeout: 120_000, interval: 100 } },
  },
});
