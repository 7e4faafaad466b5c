/** The files of a data pack, seen alike whether it is a folder or a zip. */
import { readdirSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';
import { type UnzipFileInfo, unzipSync } from 'fflate';
import { InputError } from '../../sim/input/errors.ts';
import { MAX_FILE_BYTES, parseJson } from '../../sim/input/json.ts';
import { naming, readJsonBytes, readJsonFile } from './json-file.ts';

export const MAX_ZIP_ENTRIES = 100_000;
/**
 * An entry can understate its size, and deflate expands data up to 1,032 times, so this is what bounds the time of
 * unpacking. The game's overworld file deflates to under 10 KiB.
 */
export const MAX_DEFLATED_BYTES = 512 * 1024;
const STORED = 0;

export interface PackFiles {
  readonly path: string;
  /** The files' paths from the top of the folder or zip, with forward slashes. */
  readonly names: readonly string[];
  /** The parsed JSON of each. */
  read(names: readonly string[]): unknown[];
}

export function kindOf(path: string): 'folder' | 'file' | undefined {
  try {
    return statSync(path).isDirectory() ? 'folder' : 'file';
  } catch {
    // Whoever reads the path will say why it cannot be read.
    return undefined;
  }
}

/** Editors and macOS leave hidden files beside real ones. */
const isJsonName = (name: string): boolean => name.endsWith('.json') && !/(^|\/)\./.test(name);

export const subfoldersOf = (folder: string): string[] =>
  kindOf(folder) === 'folder'
    ? naming(folder, (path) => readdirSync(path)).filter((name) => kindOf(join(folder, name)) === 'folder')
    : [];

/** Only the `subfolders` that exist are listed, since the folder may be anything, such as a user's home. */
export function openFolder(path: string, subfolders: readonly string[]): PackFiles {
  const names = subfolders
    .filter((subfolder) => kindOf(join(path, subfolder)) === 'folder')
    .flatMap((subfolder) =>
      naming(join(path, subfolder), (folder) => readdirSync(folder, { recursive: true, encoding: 'utf8' })).map(
        (name) => join(subfolder, name).replaceAll(sep, '/'),
      ),
    );
  return {
    path,
    names: names.filter(isJsonName).sort(),
    read: (wanted) => wanted.map((name) => readJsonFile(join(path, name))),
  };
}

/** Nothing is unpacked until it is asked for, and nothing is written to disk. */
export function openZip(path: string): PackFiles {
  const bytes = readJsonBytes(path);
  const unzip = (filter: (entry: UnzipFileInfo) => boolean) => {
    try {
      return unzipSync(bytes, { filter });
    } catch (error) {
      if (error instanceof InputError) throw error;
      throw new InputError(
        `${path}: cannot be unzipped (${(error as Error).message}); use an intact zip, or its folder`,
      );
    }
  };
  const overLimit = (what: string): InputError => new InputError(`${path}: ${what}; give the pack as a folder`);

  // Some Windows tools write backslashes.
  const storedNames = new Map<string, string>();
  let entries = 0;
  unzip(({ name }) => {
    if (++entries > MAX_ZIP_ENTRIES) throw overLimit(`it has more than ${MAX_ZIP_ENTRIES} entries`);
    storedNames.set(name.replaceAll('\\', '/').replace(/^\.\//, ''), name);
    return false;
  });

  let [deflated, unpacked] = [0, 0];
  const read = (names: readonly string[]): unknown[] => {
    const wanted = names.map((name) => storedNames.get(name) as string);
    const isWanted = new Set(wanted);
    const files = unzip(({ name, compression, size, originalSize }) => {
      if (!isWanted.has(name)) return false;
      unpacked += compression === STORED ? size : originalSize;
      deflated += compression === STORED ? 0 : size;
      if (unpacked > MAX_FILE_BYTES) throw overLimit('its rule and noises unpack to more than 64 MiB');
      if (deflated > MAX_DEFLATED_BYTES) throw overLimit('its rule and noises take more than 512 KiB deflated');
      return true;
    });
    return wanted.map((name, i) => parseJson(files[name], join(path, names[i])));
  };
  return { path, names: [...storedNames.keys()].filter(isJsonName).sort(), read };
}
