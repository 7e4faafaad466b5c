/**
 * Compresses a chunk. Each layer is XORed with the one below. Those that come out all zero, which is most
 * of the sky, are left out, and the rest are split into four planes of bytes and deflated.
 *
 * Before deflating: one byte a layer, 1 where the layer follows, then 1,024 bytes for each that does.
 */
import { deflateSync, inflateSync } from 'fflate';
import { LAYER_CELLS, MAX_HEIGHT } from '../block.ts';

const LAYER_BYTES = LAYER_CELLS * 4;

let scratch: Uint8Array<ArrayBuffer> | undefined;

/** A byte longer than any chunk needs, so that a stream that inflates to too much shows as such. */
function sharedPlanes(): Uint8Array<ArrayBuffer> {
  scratch ??= new Uint8Array(MAX_HEIGHT * (1 + LAYER_BYTES) + 1);
  return scratch;
}

export function compressChunk(words: Uint32Array): Uint8Array {
  const planes = sharedPlanes();
  const height = words.length / LAYER_CELLS;
  let end = height;
  for (let y = 0; y < height; y++) {
    let changed = 0;
    for (let cell = 0, index = y * LAYER_CELLS; cell < LAYER_CELLS; cell++, index++) {
      const change = y === 0 ? words[index] : words[index] ^ words[index - LAYER_CELLS];
      planes[end + cell] = change;
      planes[end + cell + LAYER_CELLS] = change >> 8;
      planes[end + cell + 2 * LAYER_CELLS] = change >> 16;
      planes[end + cell + 3 * LAYER_CELLS] = change >> 24;
      changed |= change;
    }
    planes[y] = changed === 0 ? 0 : 1;
    end += planes[y] * LAYER_BYTES;
  }
  return deflateSync(planes.subarray(0, end), { level: 1 });
}

/** Throws if `bytes` are not a compressed chunk of the size of `words`. */
export function expandChunk(bytes: Uint8Array, words: Uint32Array): void {
  const planes = inflateSync(bytes, { out: sharedPlanes() });
  const height = words.length / LAYER_CELLS;
  let end = height;
  words.fill(0, 0, LAYER_CELLS);
  for (let y = 0; y < height; y++) {
    const first = y * LAYER_CELLS;
    if (y > 0) words.copyWithin(first, first - LAYER_CELLS, first);
    if (planes[y] === 0) continue;
    for (let cell = 0; cell < LAYER_CELLS; cell++) {
      words[first + cell] ^=
        planes[end + cell] |
        (planes[end + cell + LAYER_CELLS] << 8) |
        (planes[end + cell + 2 * LAYER_CELLS] << 16) |
        (planes[end + cell + 3 * LAYER_CELLS] << 24);
    }
    end += LAYER_BYTES;
  }
  if (end !== planes.length) throw new Error(`${planes.length} bytes where ${end} belong`);
}
