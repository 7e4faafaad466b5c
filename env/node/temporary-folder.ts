import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { InputError } from '../../sim/input/errors.ts';

/** Makes a new folder that only this user can open. Its name is `prefix` and six random letters. */
export function makeTemporaryFolder(prefix: string): string {
  try {
    return mkdtempSync(join(tmpdir(), prefix));
  } catch (cause) {
    throw new InputError(
      `cannot use the temporary folder ${tmpdir()} (${(cause as Error).message}); point TMPDIR at a folder that you can write to`,
      { cause },
    );
  }
}
