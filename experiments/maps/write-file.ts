import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { InputError } from '../../sim/errors.ts';

export function writeFile(path: string, contents: string | Uint8Array): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, contents);
  } catch (error) {
    throw new InputError(`${path}: cannot be written (${(error as Error).message}); choose another place`);
  }
}
