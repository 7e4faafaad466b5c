/** The disk behind every chunk store of a thread: one private temporary file, opened on first need. */
import { randomUUID } from 'node:crypto';
import { openSync, readSync, unlinkSync, writeSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { InputError } from '../../sim/input/errors.ts';
import type { Spill } from '../../sim/store/kept-chunk.ts';

/** The file is dealt out in equal pages, so that any freed room fits any later chunk. */
const PAGE_BYTES = 4096;

let descriptor: number | undefined;
let pageCount = 0;
const freePages: number[] = [];

/** Frees the chunks of planets that were dropped without being closed. */
const collected = new FinalizationRegistry<number[]>(freeAll);

function freeAll(pages: number[]): void {
  freePages.push(...pages.splice(0));
}

/** The name goes at once, so the system takes the file back however the process ends. */
function openNameless(): number {
  const path = join(tmpdir(), `microplanet-${randomUUID()}`);
  const opened = openSync(path, 'wx+', 0o600);
  unlinkSync(path);
  return opened;
}

function writePages(bytes: Uint8Array, pages: number[]): number {
  try {
    descriptor ??= openNameless();
    for (const [index, page] of pages.entries()) {
      const part = bytes.subarray(index * PAGE_BYTES, (index + 1) * PAGE_BYTES);
      if (writeSync(descriptor, part, 0, part.length, page * PAGE_BYTES) < part.length) throw new Error('disk full');
    }
    return descriptor;
  } catch (cause) {
    freeAll(pages);
    const problem = `cannot move chunks to ${tmpdir()} (${(cause as Error).message})`;
    throw new InputError(`${problem}; point TMPDIR at a folder with room, or raise memoryBudget`, {
      cause,
      fault: { code: 'spill-failed', problem },
    });
  }
}

export const spillToFile: Spill = (bytes) => {
  const { length } = bytes;
  const pages = Array.from({ length: Math.ceil(length / PAGE_BYTES) }, () => freePages.pop() ?? pageCount++);
  const file = writePages(bytes, pages);
  const spilled = {
    byteLength: length,
    read(): Uint8Array {
      const out = new Uint8Array(length);
      for (const [index, page] of pages.entries()) {
        const part = out.subarray(index * PAGE_BYTES, (index + 1) * PAGE_BYTES);
        if (readSync(file, part, { position: page * PAGE_BYTES }) < part.length) {
          throw new Error(`the file of chunks in ${tmpdir()} was cut short`);
        }
      }
      return out;
    },
    free: () => freeAll(pages),
  };
  collected.register(spilled, pages);
  return spilled;
};
