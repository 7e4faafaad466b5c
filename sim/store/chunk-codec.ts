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

const changes = new Int32Array(CHUNK_SIDE);

/** The first half of compressing, and by far the quicker. The result is good until the next call here. */
export function toStrips(words: Uint32Array): Uint8Array {
  const strips = sharedStrips();
  const cells = new Int32Array(words.buffer, words.byteOffset, words.length);
  const rows = words.length / CHUNK_SIDE;
  let end = rows;
  for (let row = 0, first = 0; row < rows; row++, first += CHUNK_SIDE) {
    const below = first - LAYER_CELLS;
    let changed = 0;
    for (let x = 0; x < CHUNK_SIDE; x++) {
      const change = below < 0 ? cells[first + x] : cells[first + x] ^ cells[below + x];
      changes[x] = change;
      changed |= change;
    }
    strips[row] = 0;
    for (let strip = 0; changed !== 0; strip++, changed = (changed >> 8) & 0xffffff) {
      if ((changed & 255) === 0) continue;
      strips[row] |= 1 << strip;
      for (let x = 0; x < CHUNK_SIDE; x++) strips[end + x] = changes[x] >> (8 * strip);
      end += CHUNK_SIDE;
    }
  }
  return strips.subarray(0, end);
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
