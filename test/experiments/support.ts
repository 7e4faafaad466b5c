import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';

/** An empty folder that is gone after the test. */
export function temporaryFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'microplanet-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** The bytes of every file in and under a folder, by path. */
export const filesIn = (folder: string): Record<string, string> =>
  Object.fromEntries(
    readdirSync(folder, { recursive: true, encoding: 'utf8' })
      .filter((name) => statSync(join(folder, name)).isFile())
      .map((name) => [name, readFileSync(join(folder, name), 'latin1')]),
  );

/** Arguments for `sh` that run Node with no file growing past 512 bytes. As on a full disk, a write is first cut short. */
export const underSizeLimit = (words: readonly string[]): string[] => [
  '-c',
  'ulimit -f 1 && exec "$@"',
  'sh',
  process.execPath,
  ...words,
];
