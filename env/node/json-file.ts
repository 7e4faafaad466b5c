/** Reads the files that users name. */
import { readFileSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { InputError } from '../../sim/input/errors.ts';
import { checkFileSize, parseJson } from '../../sim/input/json.ts';

/** A shell does this only at the start of an unquoted word, and nothing does it inside a program or a file. */
export const expandHome = (path: string): string => path.replace(/^~(?=$|[/\\])/, () => homedir());

/** Calls `read`, and blames any failure on the path. */
export function naming<T>(path: string, read: (path: string) => T): T {
  try {
    return read(expandHome(path));
  } catch (error) {
    throw new InputError(`${path}: cannot be read (${(error as Error).message}); check the path`);
  }
}

export const readUserFile = (path: string): Uint8Array => naming(path, (file) => readFileSync(file));

/** A file past the limit is refused unread. */
export function readJsonBytes(path: string): Uint8Array {
  checkFileSize(
    naming(path, (file) => statSync(file).size),
    path,
  );
  return readUserFile(path);
}

export const readJsonFile = (path: string): unknown => parseJson(readJsonBytes(path), path);

/** Whether a file is JSON that names itself as `microplanet-KIND`. One that cannot be read does not. */
export function isStamped(path: string, kind: string): boolean {
  try {
    return (readJsonFile(path) as { format?: unknown } | null)?.format === `microplanet-${kind}`;
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}
