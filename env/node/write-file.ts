/** The one way in which commands write files. A write that fails changes no file, and names the cause. */
import { randomUUID } from 'node:crypto';
import {
  accessSync,
  appendFileSync,
  chmodSync,
  constants,
  existsSync,
  fstatSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { InputError } from '../../sim/input/errors.ts';

export interface FileToWrite {
  path: string;
  contents: string | Uint8Array;
  /** Adds to the end of a log, in place of replacing the file. */
  append?: boolean;
}

/** A write whose bytes have found room, and which can still be taken back. */
interface Pending {
  path: string;
  commit?(): void;
  undo?(): void;
}

/** A draft holds the new bytes beside the old file, until they are all on the disk. */
const DRAFT_PREFIX = '.microplanet-draft-';
const draftIn = (folder: string): string => join(folder, DRAFT_PREFIX + randomUUID());

const LACK_OF_ROOM = ['ENOSPC', 'EDQUOT', 'EFBIG'];

/** Calls `action`, and words its failure as one to write `path`. */
export function writing<Result>(path: string, action: () => Result): Result {
  try {
    return action();
  } catch (cause) {
    const { code = '', message, syscall } = cause as NodeJS.ErrnoException;
    // Node ends its message with the call and its path, which may be that of a draft.
    const [reason] = message.split(`, ${syscall}`);
    const remedy = LACK_OF_ROOM.includes(code) ? 'make room, or choose another place' : 'choose another place';
    throw new InputError(`${path}: cannot be written (${reason}); ${remedy}`, { cause });
  }
}

/** The file that a write to `path` changes. Links are followed, even to a file that does not exist yet. */
export function targetOf(path: string): string {
  if (statSync(path, { throwIfNoEntry: false })) return realpathSync(path);
  const isLink = lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? targetOf(resolve(realpathSync(dirname(path)), readlinkSync(path))) : resolve(path);
}

/** Throws unless files can be made in `folder`, or it can be made itself. Only a trial tells on every file system. */
export function checkWritableFolder(folder: string, name: string = folder): void {
  writing(name, () => {
    let nearest = targetOf(folder);
    while (!existsSync(nearest) && nearest !== dirname(nearest)) nearest = dirname(nearest);
    const trial = draftIn(nearest);
    writeFileSync(trial, '', { flag: 'wx' });
    rmSync(trial, { force: true });
  });
}

/** Throws if `writeFiles` could not write `path`, even on an empty disk. */
export function checkWritable(path: string): void {
  const folder = writing(path, () => {
    const old = statSync(path, { throwIfNoEntry: false });
    if (old?.isDirectory() || /[/\\]$/.test(path) || path === '') throw new Error('it is a folder');
    if (old) accessSync(path, constants.W_OK);
    return old && !old.isFile() ? undefined : dirname(targetOf(path));
  });
  if (folder) checkWritableFolder(folder, path);
}

/** Puts the bytes on the disk. It lists the write in `pending` first, so that one that fails midway is undone too. */
function begin({ path, contents, append }: FileToWrite, pending: Pending[]): void {
  const old = statSync(path, { throwIfNoEntry: false });
  if (old?.isDirectory()) throw new Error('it is a folder');
  if (old && !old.isFile()) {
    // A device or a pipe, such as /dev/null, takes the bytes and must not be replaced.
    pending.push({ path, commit: () => writeFileSync(path, contents) });
    return;
  }
  // A rename would replace even a file that its owner has made read-only.
  if (old) accessSync(path, constants.W_OK);
  const target = targetOf(path);
  mkdirSync(dirname(target), { recursive: true });
  if (append) {
    pending.push({ path, undo: () => (old ? truncateSync(target, old.size) : rmSync(target, { force: true })) });
    appendFileSync(target, contents);
    return;
  }
  const draft = draftIn(dirname(target));
  pending.push({ path, commit: () => renameSync(draft, target), undo: () => rmSync(draft, { force: true }) });
  // This goes on after a short write, and so meets the error behind it. Some file systems tell of one only on a flush.
  writeFileSync(draft, contents, { flag: 'wx', mode: old?.mode, flush: true });
  if (old && statSync(draft).mode !== old.mode) chmodSync(draft, old.mode);
}

/** Writes files that belong together: none is replaced until there has been room for all. Folders are made as needed. */
export function writeFiles(files: readonly FileToWrite[]): void {
  const pending: Pending[] = [];
  try {
    for (const file of files) writing(file.path, () => begin(file, pending));
    for (const { path, commit } of pending) writing(path, () => commit?.());
  } catch (error) {
    for (const { path, undo } of pending) writing(path, () => undo?.());
    throw error;
  }
}

export const writeFile = (path: string, contents: FileToWrite['contents']): void => writeFiles([{ path, contents }]);

const STANDARD_OUTPUT = 1;

/** Prints a line. Where the shell sends it to a file, `console.log` would let a full disk cut it short in silence. */
export function writeResult(line: string): void {
  if (fstatSync(STANDARD_OUTPUT).isFile())
    writing('standard output', () => writeFileSync(STANDARD_OUTPUT, `${line}\n`));
  else console.log(line);
}

/** Clears up after a process that was killed as it wrote. No other may be writing in `folder`. */
export function removeDrafts(folder: string): void {
  for (const name of readdirSync(folder))
    if (name.startsWith(DRAFT_PREFIX)) rmSync(join(folder, name), { force: true });
}
