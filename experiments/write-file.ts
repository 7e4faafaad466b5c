/** Writes the files that users name. */
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { InputError } from '../sim/errors.ts';

/** A failure of `write` is put down to the choice of `path`. */
export function writing(path: string, write: () => void): void {
  try {
    write();
  } catch (error) {
    throw new InputError(`${path}: cannot be written (${(error as Error).message}); choose another place`);
  }
}

export function writeFile(path: string, contents: string | Uint8Array): void {
  writing(path, () => {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, contents);
  });
}
