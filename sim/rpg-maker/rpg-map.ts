/** An RPG Maker MV or MZ map file, read as the engine reads it. */
import { z } from 'zod';
import { InputError, parseInput } from '../input/errors.ts';
import { autotile, kindOf, typeOf } from './tiles.ts';

export const MAX_MAP_SIDE = 256;
const TILE_LAYERS = 4;
export const SHADOW_LAYER = 4;
export const REGION_LAYER = 5;
const LAYERS = 6;

/** The fields that we only carry along, with the values that a new map has. */
const blankFields = () => ({
  autoplayBgm: false,
  autoplayBgs: false,
  battleback1Name: '',
  battleback2Name: '',
  bgm: { name: '', pan: 0, pitch: 100, volume: 90 },
  bgs: { name: '', pan: 0, pitch: 100, volume: 90 },
  disableDashing: false,
  displayName: '',
  encounterList: [],
  encounterStep: 30,
  parallaxLoopX: false,
  parallaxLoopY: false,
  parallaxName: '',
  parallaxShow: true,
  parallaxSx: 0,
  parallaxSy: 0,
  specifyBattleback: false,
});

const pageSchema = z.looseObject({
  conditions: z.record(z.string(), z.unknown()).optional(),
  image: z.looseObject({ tileId: z.number().optional() }).optional(),
  moveType: z.number().optional(),
  priorityType: z.number().optional(),
  through: z.boolean().optional(),
});

const eventSchema = z.looseObject({
  x: z.int(),
  y: z.int(),
  note: z.string().nullish(),
  pages: z.array(pageSchema).optional(),
});
export type MapEvent = z.output<typeof eventSchema>;

const side = z
  .int({ error: 'must be a whole number of tiles; is this a MapNNN.json file?' })
  .min(1, { error: 'must be at least 1 tile' })
  .max(MAX_MAP_SIDE, {
    error: ({ input }) => `${input} tiles is over the limit of ${MAX_MAP_SIDE} a side; crop or split the map`,
  });

/** Tile data or flags. `z.array` takes gigabytes for the millions of entries that a file can hold. */
export const wholeNumbers = z
  .custom<(number | null)[]>(Array.isArray, 'must be a list of whole numbers')
  .superRefine((list, context) => {
    const index = list.findIndex((entry) => entry !== null && !Number.isSafeInteger(entry));
    if (index >= 0) context.addIssue({ code: 'custom', path: [index], message: 'must be a whole number or null' });
  });

const mapSchema = z.looseObject({
  width: side,
  height: side,
  scrollType: z.literal([0, 1, 2, 3]).default(0),
  tilesetId: z.int().default(1),
  note: z.string().nullish(),
  data: wholeNumbers,
  events: z.array(eventSchema.nullable()).default([]),
});

/** Names the files of a project's data folder that get mistaken for one another. */
export function describeDocument(document: unknown): string {
  if (typeof document !== 'object' || document === null) return JSON.stringify(document) ?? 'nothing';
  if (!Array.isArray(document)) return 'data' in document && 'width' in document ? 'a map' : 'some other object';
  const entry: object = document.find((item) => typeof item === 'object' && item !== null) ?? {};
  if ('flags' in entry) return 'Tilesets.json, the list of tilesets';
  return 'parentId' in entry ? "MapInfos.json, the editor's list of maps" : 'a list';
}

export class RpgMap {
  readonly width: number;
  readonly height: number;
  /** Which edges loop: 0 none, 1 top and bottom, 2 left and right, 3 all. */
  scrollType: 0 | 1 | 2 | 3;
  tilesetId: number;
  note: string;
  /** The map's events, by id. Deleted ones are null. */
  readonly events: (MapEvent | null)[];
  /** All six layers. It may be too short or too long, as in the file. */
  readonly data: (number | null)[];
  readonly #otherFields: object;

  /** `document` is the parsed file, which is copied. `name` is what errors call it. */
  constructor(document: unknown, name = 'map') {
    if (typeof document !== 'object' || document === null || Array.isArray(document)) {
      throw new InputError(`${name}: this is ${describeDocument(document)}, not a map; give a MapNNN.json file`);
    }
    const { width, height, scrollType, tilesetId, note, events, data, ...rest } = parseInput(mapSchema, document, name);
    this.width = width;
    this.height = height;
    this.scrollType = scrollType;
    this.tilesetId = tilesetId;
    this.note = note ?? '';
    this.events = events;
    this.data = data.slice();
    this.#otherFields = rest;
  }

  /** @internal */
  contains(x: number, y: number): boolean {
    return x >= 0 && x < this.width && y >= 0 && y < this.height;
  }

  /** Layers 0 to 3 hold tile ids, 4 the shadow bits and 5 the region id. Outside the map all are 0. */
  get(x: number, y: number, layer: number): number {
    const value = this.contains(x, y) ? (this.data[(layer * this.height + y) * this.width + x] ?? 0) : 0;
    return layer === SHADOW_LAYER ? value & 15 : value;
  }

  set(x: number, y: number, layer: number, value: number): void {
    if (![x, y, layer, value].every(Number.isInteger) || !this.contains(x, y) || layer < 0 || layer >= LAYERS) {
      throw new InputError(
        `cannot set ${value} at (${x}, ${y}), layer ${layer}: give whole numbers within ${this.width} x ${this.height} tiles and layers 0 to 5`,
      );
    }
    while (this.data.length < LAYERS * this.width * this.height) this.data.push(0);
    this.data[(layer * this.height + y) * this.width + x] = value;
  }

  /** @internal The four tiles of a cell, top first. */
  tiles(x: number, y: number): number[] {
    return [this.get(x, y, 3), this.get(x, y, 2), this.get(x, y, 1), this.get(x, y, 0)];
  }

  /** @internal Gives every autotile the borders that fit its neighbours. The engine draws the stored shape as it is. */
  shapeAutotiles(): void {
    for (let layer = 0; layer < TILE_LAYERS; layer++) {
      for (const [x, y] of this.cells()) {
        const kind = kindOf(this.get(x, y, layer));
        const differs = (dx: number, dy: number): boolean =>
          this.contains(x + dx, y + dy) && kindOf(this.get(x + dx, y + dy, layer)) !== kind;
        if (kind >= 0) this.set(x, y, layer, autotile(kind, differs));
      }
    }
  }

  /** @internal Every [x, y], row by row. */
  *cells(): Generator<[number, number]> {
    for (let y = 0; y < this.height; y++) for (let x = 0; x < this.width; x++) yield [x, y];
  }

  /** The map as the editor stores it: all 24 keys, and any others that it was read with. */
  toJSON(): Record<string, unknown> {
    const { width, height, scrollType, tilesetId, note, data, events } = this;
    return { ...blankFields(), ...this.#otherFields, width, height, scrollType, tilesetId, note, data, events };
  }
}

export const hasWater = (tiles: readonly number[]): boolean => tiles.some((tile) => typeOf(tile) === 'water');
