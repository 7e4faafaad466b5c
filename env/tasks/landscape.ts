/** The terrain of a task that draws its own land: a map of a few kinds of column, under a dry sky. */
import { z } from 'zod';
import { temperatureStep } from '../../sim/blocks/temperature.ts';
import {
  blockWord,
  CHUNK_SIDE,
  FULL_LEVEL,
  IMPURITY,
  LAYER_CELLS,
  MAX_HEIGHT,
  MAX_PRESSURE,
} from '../../sim/blocks/word.ts';
import { InputError, invalid, parseInput } from '../../sim/input/errors.ts';
import { KINDS, MATERIAL, type Material } from '../../sim/materials.ts';
import { BUILT_IN_PALETTE, Palette } from '../../sim/palette.ts';
import { airPressure, ambientTemperature, groundVapour } from '../../sim/physics/equilibrium.ts';
import { sourceStep } from '../../sim/physics/rates.ts';
import { Random } from '../../sim/random.ts';
import type { Shape, Terrain } from '../../sim/terrain/terrain.ts';
import { BEST_PICKAXE } from '../rules/body.ts';
import { wrap } from '../rules/torus.ts';

export const USUAL_SHAPE: Shape = { chunksX: 2, chunksZ: 2, height: 64, seaLevel: 20, cloudTop: 44 };
const MAX_CHUNKS = 16;
const MAX_KINDS = 256;
export const MILD_CELSIUS = 18;
const OPEN_WATER_WETNESS = 15;

/** Blocks round a planet of the usual shape, along x and along z. */
export const SIDE = USUAL_SHAPE.chunksX * CHUNK_SIDE;

/** Stone on bedrock, under a dry cover. */
export interface ColumnKind {
  /** The y of the top solid block. */
  readonly top: number;
  /** The materials of the uppermost blocks, from the top down. */
  readonly cover?: readonly string[];
  /** Levels of water that stand on it, at 64 to a block. */
  readonly water?: number;
  /** The temperatures of the uppermost blocks, water included, from the top down. The rest are at the climate's. */
  readonly celsius?: readonly number[];
}

/** Makes every column of a box, from its north-west corner, one kind. x and z wrap. */
export type Paint<Kind = string> = (kind: Kind, x: number, z: number, sizeX?: number, sizeZ?: number) => void;

export interface LandscapeOptions<Kind extends string, Plan> {
  /** By name. The first kind fills the planet before `draw` paints on it. */
  readonly columns: Readonly<Record<Kind, ColumnKind>>;
  /** Paints the world of one seed, and returns what `setup` needs to know of it. */
  draw(random: Random, paint: Paint<NoInfer<Kind>>): Plan;
  /** The climate at sea level, if not 18 C. */
  readonly celsius?: number;
  /** What differs from 2 x 2 chunks that are 64 high, with the sea level at 20 and the clouds at 44. */
  readonly shape?: Partial<Shape>;
  /** Materials beside the built-in ones. */
  readonly materials?: readonly Material[];
}

const isWhole = Number.isSafeInteger;

const flag = z.boolean().optional();
const chunks = z.int().min(1).max(MAX_CHUNKS);
const optionsSchema = z.strictObject({
  columns: z
    .record(
      z.string(),
      z.strictObject({
        top: z.int().min(0),
        cover: z.array(z.string()).optional(),
        water: z.int().min(0).optional(),
        celsius: z.array(z.number()).optional(),
      }),
    )
    .refine((kinds) => Object.keys(kinds).length >= 1, 'expected at least one kind of column')
    .refine((kinds) => Object.keys(kinds).length <= MAX_KINDS, `expected at most ${MAX_KINDS} kinds of column`),
  draw: z.custom((value) => typeof value === 'function', 'expected a function'),
  celsius: z.number().optional(),
  shape: z
    .strictObject({
      chunksX: chunks,
      chunksZ: chunks,
      height: z.int().min(CHUNK_SIDE).max(MAX_HEIGHT).multipleOf(CHUNK_SIDE),
      seaLevel: z.int().min(0),
      cloudTop: z.int().min(1),
    })
    .refine(({ height, seaLevel, cloudTop }) => Math.max(seaLevel, cloudTop) < height, {
      error: 'give a seaLevel and a cloudTop under the height',
    }),
  materials: z
    .array(
      z.strictObject({
        name: z
          .string()
          .refine((name) => !Object.hasOwn(MATERIAL, name), 'that material is built in; choose another name'),
        colour: z.int().min(0).max(0xffffff),
        kind: z.enum(KINDS).exclude(['air', 'water', 'body']),
        hardness: z.int().min(0).max(BEST_PICKAXE).optional(),
        yields: z.string().optional(),
        porous: flag,
        loose: flag,
        insulates: flag,
        clear: flag,
        passable: flag,
        sourceCelsius: z.number().positive().optional(),
        growsInto: z.string().optional(),
      }),
    )
    .optional(),
});

/** The y of a column's highest block, water included. */
export const surfaceOf = ({ top, water = 0 }: ColumnKind): number => top + Math.ceil(water / FULL_LEVEL);

/** The packed block at a height of a column. `ambient` is the climate's temperature step there. */
export function columnWord(kind: ColumnKind, y: number, palette: Palette, ambient: number): number {
  const { top, cover, water = 0 } = kind;
  const own = kind.celsius?.[surfaceOf(kind) - y];
  const temperature = own === undefined ? ambient : temperatureStep(own);
  if (y <= top) {
    const material = y === 0 ? MATERIAL.bedrock : palette.id(cover?.[top - y] ?? 'stone');
    const hottest = Math.max(temperature, sourceStep(material, palette.get(material)));
    return blockWord(material, FULL_LEVEL, palette.ownImpurity(material), 0, Math.min(MAX_PRESSURE, top - y), hottest);
  }
  const levels = water - (y - top - 1) * FULL_LEVEL;
  if (levels > 0) {
    const depth = Math.min(MAX_PRESSURE, Math.floor(levels / FULL_LEVEL));
    return blockWord(MATERIAL.water, Math.min(levels, FULL_LEVEL), IMPURITY.vapour, 0, depth, temperature);
  }
  const vapour = water > 0 && levels > -FULL_LEVEL ? groundVapour(OPEN_WATER_WETNESS, temperature) : 0;
  return blockWord(MATERIAL.air, 0, IMPURITY.vapour, vapour, airPressure(y), temperature);
}

const kindsInChunk = new Uint8Array(LAYER_CELLS);

/** Four cells a turn take half the time of one. */
function fillLayer(byKind: Uint32Array, words: Uint32Array, start: number): void {
  const kinds = kindsInChunk;
  if (byKind.length === 1) {
    words.fill(byKind[0], start, start + kinds.length);
    return;
  }
  for (let cell = 0, at = start; cell < kinds.length; cell += 4, at += 4) {
    words[at] = byKind[kinds[cell]];
    words[at + 1] = byKind[kinds[cell + 1]];
    words[at + 2] = byKind[kinds[cell + 2]];
    words[at + 3] = byKind[kinds[cell + 3]];
  }
}

export class Landscape<Kind extends string = string, Plan = unknown> implements Terrain {
  readonly shape: Shape;
  readonly palette: Palette;
  /** What `draw` returned for this world. */
  plan!: Plan;

  readonly #draw: (random: Random, paint: Paint<Kind>) => Plan;
  readonly #numbers: Map<string, number>;
  /** The climate as a temperature step. */
  readonly #climate: number;
  /** The blocks of each kind of column, by y and kind. A layer in which all are alike has only one. */
  readonly #words: Uint32Array[];
  /** The kind of each column, by z and x. */
  readonly #map: Uint8Array;

  constructor(options: LandscapeOptions<Kind, Plan>) {
    this.shape = { ...USUAL_SHAPE, ...options?.shape };
    parseInput(optionsSchema, { ...options, shape: this.shape }, 'Landscape');
    const { chunksX, chunksZ, height } = this.shape;
    const kinds = Object.entries<ColumnKind>(options.columns);
    const tall = kinds.find(([, kind]) => surfaceOf(kind) + 1 >= height);
    if (tall) throw invalid('Landscape', ['columns', tall[0]], `it leaves no air under the ceiling at ${height}`);

    this.palette = options.materials ? new Palette(options.materials) : BUILT_IN_PALETTE;
    this.#draw = options.draw;
    this.#climate = temperatureStep(options.celsius ?? MILD_CELSIUS);
    this.#numbers = new Map(kinds.map(([name], number) => [name, number]));
    const sky = Math.max(...kinds.map(([, kind]) => surfaceOf(kind))) + 2;
    this.#words = Array.from({ length: height }, (_, y) => {
      const ambient = ambientTemperature(this.#climate, y, this.shape.seaLevel);
      const layer = Uint32Array.from(y < sky ? kinds : kinds.slice(0, 1), ([, kind]) =>
        columnWord(kind, y, this.palette, ambient),
      );
      return layer.every((word) => word === layer[0]) ? layer.slice(0, 1) : layer;
    });
    this.#map = new Uint8Array(chunksX * chunksZ * LAYER_CELLS);
  }

  reseed(seed: bigint): void {
    const map = this.#map.fill(0);
    const [width, depth] = [this.shape.chunksX * CHUNK_SIDE, this.shape.chunksZ * CHUNK_SIDE];
    this.plan = this.#draw(new Random(seed, 'landscape'), (kind, x0, z0, sizeX = 1, sizeZ = 1) => {
      const number = this.#numbers.get(kind);
      if (number === undefined) {
        throw new InputError(
          `paint: unknown kind of column "${kind}"; there are: ${[...this.#numbers.keys()].join(', ')}`,
        );
      }
      if (!(isWhole(x0) && isWhole(z0) && isWhole(sizeX) && isWhole(sizeZ))) {
        throw new InputError(`paint: a place and a size are whole numbers, not ${[x0, z0, sizeX, sizeZ].join(', ')}`);
      }
      for (let z = z0; z < z0 + Math.min(sizeZ, depth); z++) {
        const row = wrap(z, depth) * width;
        for (let left = Math.min(sizeX, width), x = wrap(x0, width); left > 0; left--, x = x + 1 < width ? x + 1 : 0)
          map[row + x] = number;
      }
    });
  }

  generate(chunkX: number, chunkZ: number, words: Uint32Array): void {
    const map = this.#map;
    const { chunksX, height } = this.shape;
    const width = chunksX * CHUNK_SIDE;
    const corner = (chunkZ * width + chunkX) * CHUNK_SIDE;
    for (let z = 0; z < CHUNK_SIDE; z++) {
      for (let x = 0; x < CHUNK_SIDE; x++) kindsInChunk[z * CHUNK_SIDE + x] = map[corner + z * width + x];
    }
    for (let y = 0; y < height; y++) fillLayer(this.#words[y], words, y * LAYER_CELLS);
  }

  climate(_chunkX: number, _chunkZ: number, steps: Uint8Array): void {
    steps.fill(this.#climate);
  }

  biome(): string {
    return 'plains';
  }
}
