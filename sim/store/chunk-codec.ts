/**
 * Compresses a chunk. Each row of 16 words is XORed with the row below it and split into four strips, one for
 * each byte of a word. Strips that are all zero, as most are, are left out, and the rest is deflated.
 *
 * Before deflating: a byte for each row, whose low four bits tell which of its strips follow; then the strips.
 */
import { deflateSync, inflateSync } from 'fflate';
import { CHUNK_SIDE, LAYER_CELLS, MAX_HEIGHT } from '../blocks/word.ts';

const STRIPS = 4;

let scratch: Uint8Array<ArrayBuffer> | undefined;

/** A byte longer than any chunk needs, so that a stream that inflates to too much shows as such. */
function sharedStrips(): Uint8Array<ArrayBuffer> {
  scratch ??= new Uint8Array(MAX_HEIGHT * (CHUNK_SIDE + STRIPS * LAYER_CELLS) + 1);
  return scratch;
}

// V8 folds a module's own constants into its code, but not imported ones.
const ROW = CHUNK_SIDE;
const LAYER = LAYER_CELLS;

const changes = new Int32Array(ROW);

/** Fills `changes` with how a row differs from the one below, and returns the bits in which any word does. */
function compareRow(cells: Int32Array, first: number): number {
  let changed = 0;
  for (let x = 0, cell = first; x < ROW; x += 2, cell += 2) {
    const even = first < LAYER ? cells[cell] : cells[cell] ^ cells[cell - LAYER];
    const odd = first < LAYER ? cells[cell + 1] : cells[cell + 1] ^ cells[cell + 1 - LAYER];
    changes[x] = even;
    changes[x + 1] = odd;
    changed |= even | odd;
  }
  return changed;
}

/** One byte of each of four changes in a row, as one word. */
const fourBytes = (x: number, shift: number): number =>
  ((changes[x] >> shift) & 255) |
  (((changes[x + 1] >> shift) & 255) << 8) |
  (((changes[x + 2] >> shift) & 255) << 16) |
  ((changes[x + 3] >> shift) << 24);

/** The first half of compressing, and by far the quicker. The result is good until the next call here. */
export function toStrips(words: Uint32Array): Uint8Array {
  const strips = sharedStrips();
  const quads = new Int32Array(strips.buffer, 0, strips.length >> 2);
  const cells = new Int32Array(words.buffer, words.byteOffset, words.length);
  const rows = words.length / ROW;
  let end = rows >> 2;
  for (let row = 0; row < rows; row++) {
    let present = 0;
    for (
      let strip = 0, changed = compareRow(cells, row * ROW);
      changed !== 0;
      strip++, changed = (changed >> 8) & 0xffffff
    ) {
      if ((changed & 255) === 0) continue;
      present |= 1 << strip;
      quads[end++] = fourBytes(0, 8 * strip);
      quads[end++] = fourBytes(4, 8 * strip);
      quads[end++] = fourBytes(8, 8 * strip);
      quads[end++] = fourBytes(12, 8 * strip);
    }
    strips[row] = present;
  }
  return strips.subarray(0, 4 * end);
}

export const compressStrips = (strips: Uint8Array): Uint8Array => deflateSync(strips, { level: 1 });

/** Throws if `bytes` are not a compressed chunk of the size of `words`. */
export function expandChunk(bytes: Uint8Array, words: Uint32Array): void {
  fromStrips(inflateSync(bytes, { out: sharedStrips() }), words);
}

export function fromStrips(strips: Uint8Array, words: Uint32Array): void {
  const rows = words.length / CHUNK_SIDE;
  let end = rows;
  words.fill(0, 0, LAYER_CELLS);
  for (let row = 0, first = 0; row < rows; row++, first += CHUNK_SIDE) {
    if (first > 0 && first % LAYER_CELLS === 0) words.copyWithin(first, first - LAYER_CELLS, first);
    for (let strip = 0; strip < STRIPS; strip++) {
      if ((strips[row] & (1 << strip)) === 0) continue;
      for (let x = 0; x < CHUNK_SIDE; x++) words[first + x] ^= strips[end++] << (8 * strip);
    }
  }
  if (end !== strips.length) throw new Error(`${strips.length} bytes where ${end} belong`);
}
