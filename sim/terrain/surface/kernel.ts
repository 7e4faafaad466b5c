/** The one instance of the surface kernel. It keeps nothing between chunks, so all planets of a thread share it. */
import { createMemory, instantiate } from '../../wasm.ts';
import { MEMORY_BYTES } from './addresses.ts';
import { WASM } from './wasm.generated.ts';

/** Described in the `assembly` folder. Planes are byte addresses. */
interface Kernel {
  scan(layers: number, rock: number): number;
  scanCeilings(layers: number): void;
  select(level: number): 0 | 1;
  lowestLayer(): number;
  highestLayer(): number;
  narrow(inverted: number): void;
  paint(material: number): void;
  paintBands(offsetPlane: number): void;
  flagBiome(biome: number): void;
  setSurfaceDepth(noisePlane: number, key: number): void;
  setBounds(offset: number, multiplier: number, secondaryPlane: number, range: number): void;
  addGroundToBounds(): void;
  testFlags(from: number, to: number): void;
  testRange(plane: number, min: number, max: number, from: number, to: number): void;
  testGradient(key: number, trueTo: number, falseFrom: number): void;
  testStoneDepth(depths: number): void;
  testHeight(addStoneDepth: number, fromWater: number): void;
  addOctave(
    plane: number,
    noiseKey: number,
    octave: number,
    amplitude: number,
    cellsX: number,
    cellsZ: number,
    stepX: number,
    stepZ: number,
    blockX: number,
    blockZ: number,
    latticeY: number,
  ): void;
}

const memory = createMemory(MEMORY_BYTES);

export const kernel = instantiate<Kernel>(WASM, memory);
export const bytes = new Uint8Array(memory.buffer);
export const shorts = new Int16Array(memory.buffer);
export const floats = new Float32Array(memory.buffer);
