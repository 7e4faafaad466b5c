/** A pocket-sized world for a task that draws its own land: a map of a few kinds of column, under a dry sky. */

import { blockWord, CHUNK_SIDE, FULL_LEVEL, IMPURITY, LAYER_CELLS } from '../../sim/block.ts';
import { InputError } from '../../sim/errors.ts';
import { MATERIAL, MATERIALS } from '../../sim/materials.ts';
import { BUILT_IN_PALETTE } from '../../sim/palette.ts';
import { airPressure, ambientTemperature, groundVapour } from '../../sim/physics/equilibrium.ts';
import { sourceStep } from '../../sim/physics/rates.ts';
import { Random } from '../../sim/random.ts';
import { temperatureStep } from '../../sim/temperature.ts';
import type { Shape, Terrain } from '../../sim/terrain/terrain.ts';
import type { Config } from '../options.ts';

const SHAPE: Shape = { chunksX: 2, chunksZ: 2, height: 64, seaLevel: 20, cloudTop: 44 };
const MILD_CELSIUS = 18;
const OPEN_WATER_WETNESS = 15;

/** Blocks round the planet, along x and along z. */
export const SIDE = SHAPE.chunksX * CHUNK_SIDE;

/** Stone on bedrock, under a dry cover. */
export interface ColumnKind {
  /** The y of the top solid block. */
  readonly top: number;
  /** The materials of the uppermost blocks, from the top down. */
  readonly cover?: readonly number[];
  /** Levels of water that stand on it. */
  readonly water?: number;
  /** The temperatures of the uppermost blocks, water included, from the top down. The rest are at the climate's. */
  readonly celsius?: readonly number[];
}

/** Makes every column of a box, from its north-west corner, one kind. x and z wrap. */
export type Paint<Kind> = (kind: Kind, x: number, z: number, sizeX?: number, sizeZ?: number) => void;

function wordAt({ top, cover = [], water = 0, celsius = [] }: ColumnKind, y: number, climate: number): number {
  const own: number | undefined = celsius[top + Math.ceil(water / FULL_LEVEL) - y];
  const temperature = own === undefined ? ambientTemperature(climate, y, SHAPE.seaLevel) : temperatureStep(own);
  if (y <= top) {
    const material = y === 0 ? MATERIAL.bedrock : (cover[top - y] ?? MATERIAL.stone);
    const hottest = Math.max(temperature, sourceStep(material, MATERIALS[material]));
    return blockWord(material, FULL_LEVEL, BUILT_IN_PALETTE.ownImpurity(material), 0, top - y, hottest);
  }
  const levels = water - (y - top - 1) * FULL_LEVEL;
  if (levels > 0) {
    const depth = Math.floor(levels / FULL_LEVEL);
    return blockWord(MATERIAL.water, Math.min(levels, FULL_LEVEL), IMPURITY.vapour, 0, depth, temperature);
  }
  const vapour = water > 0 && levels > -FULL_LEVEL ? groundVapour(OPEN_WATER_WETNESS, temperature) : 0;
  return blockWord(MATERIAL.air, 0, IMPURITY.vapour, vapour, airPressure(y), temperature);
}

/** For a task with a terrain of its own, which would not heed them. */
export function refusePlanetOptions(config: Config): void {
  const option = Object.keys(config.planet).find((name) => name !== 'preset');
  if (option) throw new InputError(`options: planet: this task draws its own land; leave out "${option}"`);
}

export class Landscape<Kind extends string, Plan> implements Terrain {
  readonly shape = SHAPE;
  readonly palette = BUILT_IN_PALETTE;
  /** What `draw` returned for this world. */
  plan!: Plan;

  readonly #draw: (random: Random, paint: Paint<Kind>) => Plan;
  readonly #names: string[];
  /** A temperature step. */
  readonly #climate: number;
  /** By y and kind. */
  readonly #words: Uint32Array[];
  /** From this y up, every kind is the same air. */
  readonly #sky: number;
  /** The kind of each column, by z and x. */
  readonly #map = new Uint8Array(SIDE * SIDE);

  /** `draw` paints one world on land of the first kind. */
  constructor(
    config: Config,
    kinds: Readonly<Record<Kind, ColumnKind>>,
    draw: (random: Random, paint: Paint<Kind>) => Plan,
    climateCelsius = MILD_CELSIUS,
  ) {
    refusePlanetOptions(config);
    const columns = Object.values<ColumnKind>(kinds);
    this.#draw = draw;
    this.#climate = temperatureStep(climateCelsius);
    this.#names = Object.keys(kinds);
    this.#words = Array.from({ length: SHAPE.height }, (_, y) =>
      Uint32Array.from(columns, (kind) => wordAt(kind, y, this.#climate)),
    );
    this.#sky = Math.max(...columns.map(({ top, water = 0 }) => top + Math.ceil(water / FULL_LEVEL))) + 2;
  }

  reseed(seed: bigint): void {
    const map = this.#map.fill(0);
    this.plan = this.#draw(new Random(seed, 'landscape'), (kind, x0, z0, sizeX = 1, sizeZ = 1) => {
      const number = this.#names.indexOf(kind);
      for (let z = z0; z < z0 + sizeZ; z++) {
        for (let x = x0; x < x0 + sizeX; x++) map[(z & (SIDE - 1)) * SIDE + (x & (SIDE - 1))] = number;
      }
    });
  }

  generate(chunkX: number, chunkZ: number, words: Uint32Array): void {
    const map = this.#map;
    const corner = (chunkZ * SIDE + chunkX) * CHUNK_SIDE;
    let at = 0;
    for (let y = 0; y < this.#sky; y++) {
      const layer = this.#words[y];
      for (let row = corner; row < corner + CHUNK_SIDE * SIDE; row += SIDE) {
        for (let x = 0; x < CHUNK_SIDE; x++) words[at++] = layer[map[row + x]];
      }
    }
    for (let y = this.#sky; y < SHAPE.height; y++)
      words.fill(this.#words[y][0], y * LAYER_CELLS, (y + 1) * LAYER_CELLS);
  }

  climate(_chunkX: number, _chunkZ: number, steps: Uint8Array): void {
    steps.fill(this.#climate);
  }

  biome(): string {
    return 'plains';
  }
}
