/** Boxes of a planet's blocks as bytes: six fields as [field, y, z, x], or if `packed` words as [y, z, x]. */
import { wrap } from '../../sim/blocks/focus.ts';
import { type BlockInput, flawOf } from '../../sim/blocks/readable.ts';
import { MAX_TEMPERATURE } from '../../sim/blocks/temperature.ts';
import { BLOCK_FIELDS, blockWord, CHUNK_SIDE, FULL_LEVEL, MAX_AMOUNT, MAX_PRESSURE } from '../../sim/blocks/word.ts';
import { InputError } from '../../sim/input/errors.ts';
import type { Planet } from '../../sim/planet.ts';

type Triple = readonly [x: number, y: number, z: number];

export interface Box {
  /** Its lowest north-west corner. */
  readonly origin: Triple;
  readonly size: Triple;
}

export interface BoxForm extends Box {
  readonly packed: boolean;
}

export interface Blocks extends BoxForm {
  readonly bytes: Uint8Array;
}

const FIELD_READERS = Object.values(BLOCK_FIELDS);
const RANGES =
  `the level is 1 to ${FULL_LEVEL} for water, snow, lava and ice and else 0; the impurity and the amount are at most ` +
  `${MAX_AMOUNT}, the pressure ${MAX_PRESSURE} and the temperature ${MAX_TEMPERATURE}`;

export const countBlocks = ([x, y, z]: Triple): number => x * y * z;

export function readBox(planet: Planet, { origin, size, packed }: BoxForm): Uint8Array {
  const blocks = countBlocks(size);
  const out = packed ? new Uint32Array(blocks) : new Uint8Array(FIELD_READERS.length * blocks);
  if (out instanceof Uint32Array) planet.readWords(...origin, ...size, out);
  else planet.readFields(...origin, ...size, out);
  return new Uint8Array(out.buffer);
}

function checkHeights(planet: Planet, { origin: [, y0], size: [, sizeY] }: Box): void {
  if (y0 >= 0 && y0 + sizeY <= planet.height) return;
  throw new InputError(`y runs from 0 to ${planet.height - 1}, but the box spans ${y0} to ${y0 + sizeY - 1}`);
}

/** Cuts `length` cells from `origin` on at the borders of chunks. The ends count from `origin`. */
function* runsWithinChunks(origin: number, length: number): Generator<[start: number, end: number]> {
  for (let start = 0, end = 0; start < length; start = end) {
    end = Math.min(length, start + CHUNK_SIDE - wrap(origin + start, CHUNK_SIDE));
    yield [start, end];
  }
}

/**
 * Goes chunk by chunk, since a store that is short of memory packs one away as soon as another is edited. `index` is
 * the cell's place in the box's array.
 */
function forEachCell(
  { origin: [x0, y0, z0], size: [sizeX, sizeY, sizeZ] }: Box,
  visit: (x: number, y: number, z: number, index: number) => void,
): void {
  for (const [west, east] of runsWithinChunks(x0, sizeX)) {
    for (const [north, south] of runsWithinChunks(z0, sizeZ)) {
      for (let y = 0; y < sizeY; y++) {
        for (let z = north; z < south; z++) {
          for (let x = west; x < east; x++) visit(x0 + x, y0 + y, z0 + z, (y * sizeZ + z) * sizeX + x);
        }
      }
    }
  }
}

export function setBox(planet: Planet, box: Box, block: BlockInput): void {
  checkHeights(planet, box);
  // The planet checks the block, so a bad one is refused at the first cell.
  forEachCell(box, (x, y, z) => planet.set(x, y, z, block));
}

/** Throws unless all the blocks can be written. Returns them as words. */
export function checkBlocks(planet: Planet, blocks: Blocks): Uint32Array {
  const { size, packed, bytes } = blocks;
  checkHeights(planet, blocks);
  const count = countBlocks(size);
  const expected = count * (packed ? Uint32Array.BYTES_PER_ELEMENT : FIELD_READERS.length);
  if (bytes.length !== expected)
    throw new InputError(`the blocks of this box take ${expected} bytes, not ${bytes.length}`);
  const words = new Uint32Array(count);
  if (packed) new Uint8Array(words.buffer).set(bytes);
  const field = (number: number, index: number): number => bytes[number * count + index];
  for (let i = 0; i < count; i++) {
    if (!packed) words[i] = blockWord(field(0, i), field(1, i), field(2, i), field(3, i), field(4, i), field(5, i));
    // A field that is out of range does not come back from the word.
    const isInRange = packed || FIELD_READERS.every((read, number) => read(words[i]) === field(number, i));
    const flaw = isInRange ? flawOf(words[i], planet.palette) : RANGES;
    if (!flaw) continue;
    const place = [Math.floor(i / size[0] / size[2]), Math.floor(i / size[0]) % size[2], i % size[0]];
    const value = packed
      ? words[i]
      : Object.keys(BLOCK_FIELDS)
          .map((name, number) => `${name} ${field(number, i)}`)
          .join(', ');
    throw new InputError(`blocks: at [y, z, x] = [${place.join(', ')}], ${value} is no block of this planet: ${flaw}`);
  }
  return words;
}

/** If any block is refused, none is written. */
export function writeBox(planet: Planet, blocks: Blocks): void {
  const words = checkBlocks(planet, blocks);
  forEachCell(blocks, (x, y, z, index) => planet.setWord(x, y, z, words[index]));
}
