/** The one instance of the ore kernel. It keeps nothing between chunks, so all planets of a thread share it. */

import { createMemory, instantiate } from '../../wasm.ts';
import { CORE, MATERIAL_SET, MATERIAL_SET_BYTES, MAX_VEIN_SIZE, MEMORY_BYTES, SWELLS } from './addresses.ts';
import type { Draws } from './draws.ts';
import { WASM } from './wasm.generated.ts';

/** Described in the `assembly` folder. */
interface Kernel {
  shapeVein(size: number, turn: number, firstLift: number, lastLift: number): void;
  shapeSingle(): void;
  findCore(): 0 | 1;
  fillVein(originX: number, originY: number, originZ: number, height: number, ore: number): void;
  spreadTrace(coreX: number, coreY: number, coreZ: number, height: number, kind: number, radius: number): void;
}

const memory = createMemory(MEMORY_BYTES);

export const kernel = instantiate<Kernel>(WASM, memory);
export const bytes = new Uint8Array(memory.buffer);
export const core = new Int32Array(memory.buffer, CORE, 3);
const swells = new Float32Array(memory.buffer, SWELLS, MAX_VEIN_SIZE);
const chosen = new Int32Array(memory.buffer, MATERIAL_SET, MATERIAL_SET_BYTES / 4);

export function materialSet(materials: readonly number[]): Int32Array {
  const set = new Int32Array(chosen.length);
  for (const material of materials) set[material >> 5] |= 1 << (material & 31);
  return set;
}

/** Names the materials that the next veins or traces may change. */
export function chooseMaterials(set: Int32Array): void {
  for (let i = 0; i < set.length; i++) chosen[i] = set[i];
}

/** Shapes the next vein from one float, two ints and `size` doubles, in the game's order. */
export function drawVein(draws: Draws, size: number): void {
  const turn = draws.float();
  const firstLift = draws.int(3);
  const lastLift = draws.int(3);
  draws.doubles(swells, size);
  kernel.shapeVein(size, turn, firstLift, lastLift);
}
