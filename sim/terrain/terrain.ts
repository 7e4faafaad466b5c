import type { Palette } from '../palette.ts';

export interface Shape {
  readonly chunksX: number;
  readonly chunksZ: number;
  /** The height in blocks: a multiple of 16, up to 256. */
  readonly height: number;
  /** The y above which the air cools with height. */
  readonly seaLevel: number;
  /** The y to which vapour rises. Clouds gather just under it. */
  readonly cloudTop: number;
}

export const isSameSize = (a: Shape, b: Shape): boolean =>
  a.chunksX === b.chunksX && a.chunksZ === b.chunksZ && a.height === b.height;

/** A column as the relief has it, before overhangs, caves and plants. */
export interface Ground {
  /** The height of the top solid block. */
  readonly y: number;
  /** Steps along x and z to open water or lava, up to 16. It is 0 under them, and over 0 on land. */
  readonly shore: number;
  readonly biome: string;
}

/** A planet before anything has happened on it: a pure function of seed and position. */
export interface Terrain {
  readonly shape: Shape;
  readonly palette: Palette;
  /** @internal If it is given, the planet may swap this terrain for one of another size, with at most so many blocks. */
  readonly mostBlocks?: number;
  /** Becomes the same kind of world for another seed. Every episode pays for this call. */
  reseed(seed: bigint): void;
  /** Fills `words`, 256 for each layer, with a chunk. Coordinates are already wrapped. */
  generate(chunkX: number, chunkZ: number, words: Uint32Array): void;
  /** Fills `steps`, indexed z * 16 + x, with each column's mean temperature step at sea level. */
  climate(chunkX: number, chunkZ: number, steps: Uint8Array): void;
  biome(x: number, z: number): string;
  /** Far cheaper than generating the chunk: for choosing where to start. */
  ground?(x: number, z: number): Ground;
}
