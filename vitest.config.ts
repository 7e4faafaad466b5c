import { defineConfig } from 'vitest/config';

/** A suite is the files named `*.KIND.ts`, and `--project KIND` runs it. Time-outs are in milliseconds. */
const suite = (name: string, testTimeout: number) => ({
  test: {
    name,
    include: [`test/**/*.${name}.ts`],
    // The package's own names then lead to the source, so that threads and users' task files meet the code under test.
    execArgv: ['--conditions=microplanet-source'],
    testTimeout,
    hookTimeout: testTimeout,
    // WebGL drawn in software is slow.
    expect: { poll: { timeout: name === 'browser' ? 120_000 : 1000, interval: 100 } },
  },
});

export default defineConfig({
  test: {
    // The default leaves a core idle, which on two is half of them.
    maxWorkers: '100%',
    projects: [
      suite('test', 120_000),
      suite('long', 120_000),
      suite('pins', 120_000),
      suite('commands', 300_000),
      suite('manual', 600_000),
      suite('browser', 300_000),
      suite('bounds', 900_000),
      suite('slow', 3_600_000),
    ],
  },
});
