import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { onTestFinished } from 'vitest';

export const CLI = resolve('dist/experiments/cli/main.js');

/** A folder, gone after the test, in which `microplanet` is the built package. */
export function userProject(): string {
  const folder = mkdtempSync(join(tmpdir(), 'microplanet-user-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(resolve('.'), join(folder, 'node_modules/microplanet'));
  for (const scope of ['@types', '@tensorflow']) {
    symlinkSync(resolve('node_modules', scope), join(folder, 'node_modules', scope));
  }
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  return folder;
}
