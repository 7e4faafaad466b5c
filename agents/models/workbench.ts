/** The kernels that work number by number. Arrays pass through their memory in pieces, which stay in the cache. */
import { createMemory, growMemory, instantiate } from '../../sim/wasm.ts';
import { WASM } from './wasm.generated.ts';

export const WORD = Float32Array.BYTES_PER_ELEMENT;
/** A piece has about so many numbers. */
const PIECE = 8192;
/** The kernels may reach so many numbers past an area. */
const OVERRUN = 4;
const AREAS = [0, 1, 2, 3];
const MOST_BYTES = 2 ** 24;

const memory = createMemory(0, MOST_BYTES);

/** Each takes the addresses of areas, and then counts and settings. The `assembly` folder says which. */
export const kernels = instantiate<Record<'addBias' | 'passBack' | 'descend', (...values: number[]) => number>>(
  WASM,
  memory,
);

/** Four areas, each with room for one piece of whole rows. */
export function arrange(width: number) {
  const length = width * Math.ceil(PIECE / width);
  growMemory(memory, AREAS.length * WORD * (length + OVERRUN));
  const areas = AREAS.map((i) => new Float32Array(memory.buffer, i * WORD * (length + OVERRUN), length));
  return { length, areas, addresses: areas.map(({ byteOffset }) => byteOffset) };
}
