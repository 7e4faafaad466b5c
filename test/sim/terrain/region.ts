/** A square of generated chunks, read by block, and the search for places to put it. */
import { CHUNK_SIDE, cellIndex, LAYER_CELLS, materialOf } from '../../../sim/blocks/word.ts';
import { MATERIAL } from '../../../sim/materials.ts';
import { createTerrain, type TerrainOptions } from '../../../sim/terrain/index.ts';
import type { Ground, Terrain } from '../../../sim/terrain/terrain.ts';

export type World = Required<Terrain>;

export function world(options: TerrainOptions, seed: number | bigint): World {
  const terrain = createTerrain(options);
  terrain.reseed(BigInt(seed));
  return terrain as World;
}

export function chunkOf(terrain: Terrain, chunkX: number, chunkZ: number): Uint32Array {
  const words = new Uint32Array(terrain.shape.height * LAYER_CELLS);
  terrain.generate(chunkX % terrain.shape.chunksX, chunkZ % terrain.shape.chunksZ, words);
  return words;
}

/** Coordinates count from the region's own corner. */
export class Region {
  readonly side: number;
  readonly #chunks: Uint32Array[] = [];
  readonly #climates: Uint8Array[] = [];

  constructor(
    readonly terrain: Terrain,
    readonly chunkX: number,
    readonly chunkZ: number,
    readonly chunks: number,
  ) {
    this.side = chunks * CHUNK_SIDE;
    const { chunksX, chunksZ } = terrain.shape;
    for (let i = 0; i < chunks * chunks; i++) {
      const place = [(chunkX + (i % chunks)) % chunksX, (chunkZ + Math.floor(i / chunks)) % chunksZ] as const;
      this.#chunks.push(chunkOf(terrain, ...place));
      this.#climates.push(new Uint8Array(LAYER_CELLS));
      terrain.climate(...place, this.#climates[i]);
    }
  }

  word(x: number, y: number, z: number): number {
    return this.#chunks[(z >> 4) * this.chunks + (x >> 4)][cellIndex(x & 15, y, z & 15)];
  }

  material(x: number, y: number, z: number): number {
    return materialOf(this.word(x, y, z));
  }

  name(x: number, y: number, z: number): string {
    return this.terrain.palette.get(this.material(x, y, z)).name;
  }

  climate(x: number, z: number): number {
    return this.#climates[(z >> 4) * this.chunks + (x >> 4)][cellIndex(x & 15, 0, z & 15)];
  }

  /** The y of the top block that is not air. */
  top(x: number, z: number): number {
    let y = this.terrain.shape.height - 1;
    while (y > 0 && this.material(x, y, z) === MATERIAL.air) y--;
    return y;
  }

  columns(): [number, number][] {
    return Array.from({ length: this.side * this.side }, (_, i) => [i % this.side, Math.floor(i / this.side)]);
  }
}

/** The first `count` chunks whose centre passes a test, in an order that roams the whole of a 256-chunk planet. */
export function findChunks(
  terrain: World,
  count: number,
  passes: (ground: Ground, chunkX: number, chunkZ: number) => boolean,
): [number, number][] {
  const found: [number, number][] = [];
  for (let i = 0; i < 1 << 16 && found.length < count; i++) {
    const place = Math.imul(i, 40_503) & 0xffff;
    const [chunkX, chunkZ] = [place & 255, place >> 8];
    if (passes(terrain.ground(chunkX * 16 + 8, chunkZ * 16 + 8), chunkX, chunkZ)) found.push([chunkX, chunkZ]);
  }
  if (found.length < count) throw new Error(`only ${found.length} such chunks`);
  return found;
}

/** A chunk of each kind of place on `earth` that could fail to be at rest, the most varied first. */
export function tellingPlaces(earth: World): Record<string, [number, number]> {
  const { seaLevel } = earth.shape;
  const find = (passes: Parameters<typeof findChunks>[2]) => findChunks(earth, 1, passes)[0];
  const biome = (id: string) => find((ground) => ground.biome === id && (ground.shore === 0 || ground.shore === 16));
  const holds = (material: number, layer: number) =>
    find((_, x, z) =>
      chunkOf(earth, x, z)
        .subarray(layer * LAYER_CELLS, (layer + 1) * LAYER_CELLS)
        .some((word) => materialOf(word) === material),
    );
  return {
    coast: find(({ biome }) => biome === 'beach'),
    lava: holds(MATERIAL.lava, 10),
    'frozen coast': find(({ biome }) => biome === 'snowy_beach'),
    sea: biome('ocean'),
    lake: find(({ shore, y }) => shore === 0 && y > seaLevel),
    desert: biome('desert'),
    snowfield: biome('snowy_plains'),
    'frozen sea': biome('frozen_ocean'),
    peaks: biome('stony_peaks'),
    aquifer: holds(MATERIAL.water, 28),
  };
}
