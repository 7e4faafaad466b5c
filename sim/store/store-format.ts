/**
 * Kept chunks as bytes. Numbers are little-endian uint32: the format version, the number of chunks, and then
 * for each, by rising key (chunkZ * chunksX + chunkX), its key, its length and its compressed bytes.
 */
import { hasLevels, IMPURITIES, impurityOf, LAYER_CELLS, materialOf } from '../blocks/word.ts';
import { InputError } from '../input/errors.ts';
import type { Palette } from '../palette.ts';
import type { Terrain } from '../terrain/terrain.ts';
import { expandChunk } from './chunk-codec.ts';
import { KeptChunk, summarise } from './kept-chunk.ts';

const FORMAT_VERSION = 1;
const PAIR_BYTES = 8;

export function encodeChunks(chunks: Iterable<KeptChunk>): Uint8Array {
  const sorted = [...chunks].sort((a, b) => a.key - b.key).map((chunk) => [chunk.key, chunk.compressed()] as const);
  const bytes = new Uint8Array(sorted.reduce((size, [, body]) => size + PAIR_BYTES + body.length, PAIR_BYTES));
  const view = new DataView(bytes.buffer);
  view.setUint32(0, FORMAT_VERSION, true);
  view.setUint32(4, sorted.length, true);
  let offset = PAIR_BYTES;
  for (const [key, body] of sorted) {
    view.setUint32(offset, key, true);
    view.setUint32(offset + 4, body.length, true);
    bytes.set(body, offset + PAIR_BYTES);
    offset += PAIR_BYTES + body.length;
  }
  return bytes;
}

const damaged = (fault: string): InputError =>
  new InputError(`the snapshot's stored chunks are damaged (${fault}); use an intact snapshot of this kind of planet`);

function isBlock(word: number, palette: Palette): boolean {
  const type = word & 0xfff;
  const material = materialOf(word);
  const hasRightLevel = hasLevels(material) === (type !== material);
  return hasRightLevel && palette.materials[material] !== undefined && impurityOf(word) < IMPURITIES.length;
}

/** Most words repeat the one before, and need no second look. */
function areBlocks(words: Uint32Array, palette: Palette): boolean {
  for (let i = 0; i < words.length; i++) {
    if ((i === 0 || words[i] !== words[i - 1]) && !isBlock(words[i], palette)) return false;
  }
  return true;
}

export function parseChunks(bytes: Uint8Array, { shape, palette }: Terrain): KeptChunk[] {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let offset = 0;
  const advance = (length: number): number => {
    if (length > bytes.length - offset) throw damaged('they end early');
    offset += length;
    return offset - length;
  };
  const nextNumber = (): number => view.getUint32(advance(4), true);

  const version = nextNumber();
  if (version !== FORMAT_VERSION) throw damaged(`format ${version}, where this version reads ${FORMAT_VERSION}`);
  const chunks: KeptChunk[] = [];
  let words: Uint32Array | undefined;
  for (let left = nextNumber(), lastKey = -1; left > 0; left--) {
    const key = nextNumber();
    if (key <= lastKey || key >= shape.chunksX * shape.chunksZ) throw damaged(`chunk ${key} is out of place`);
    lastKey = key;
    // A copy, as the caller may reuse its bytes. `slice` makes none of a Node Buffer.
    const body = new Uint8Array(bytes.subarray(advance(nextNumber()), offset));
    words ??= new Uint32Array(shape.height * LAYER_CELLS);
    try {
      expandChunk(body, words);
    } catch {
      throw damaged(`chunk ${key} does not decompress`);
    }
    if (!areBlocks(words, palette)) throw damaged(`chunk ${key} holds an unknown block`);
    chunks.push(new KeptChunk(key, body, summarise(key, words)));
  }
  if (offset < bytes.length) throw damaged('bytes follow the last');
  return chunks;
}
