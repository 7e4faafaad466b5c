/** The one instance of the terrain kernel. It keeps nothing between chunks, so all planets of a thread share it. */
import { createMemory, instantiate } from '../wasm.ts';
import { MEMORY_BYTES } from './addresses.ts';
import { WASM } from './wasm.generated.ts';

/** Described in the `assembly` folder. */
interface Kernel {
  planeNoise(key: number, x: number, z: number, cellsX: number, cellsZ: number): number;
  solidNoise(key: number, x: number, y: number, z: number, cellsX: number, cellsZ: number): number;
  fillGround(layers: number, rock: number, fluid: number): void;
  limitSteps(width: number, depth: number, wraps: number): void;
  cementLoose(layers: number, rock: number): void;
  settle(layers: number, height: number, coldestWater: number, lavaTemperature: number): void;
}

const memory = createMemory(MEMORY_BYTES);

export const kernel = instantiate<Kernel>(WASM, memory);
export const bytes = new Uint8Array(memory.buffer);
