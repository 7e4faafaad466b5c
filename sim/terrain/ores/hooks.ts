/** How code adds to an ore table or overrules it. */
import { z } from 'zod';
import { CHUNK_SIDE, cellIndex, LAYER_CELLS } from '../../blocks/word.ts';
import { InputError } from '../../input/errors.ts';
import { MATERIAL } from '../../materials.ts';
import type { Palette } from '../../palette.ts';
import { id as idSchema } from '../surface/schema.ts';
import { materialNamed } from './deposit.ts';
import type { OreRule } from './table.ts';

/** A chunk while it is being generated. x and z run from 0 to 15. */
export interface OreChunk {
  readonly chunkX: number;
  readonly chunkZ: number;
  /** Places this chunk's share of one more row. Give every chunk the same row, or veins stop at borders. */
  place(rule: OreRule): void;
  get(x: number, y: number, z: number): string;
  /** Changes the ground. The open sky above the chunk's highest block is out of reach. */
  set(x: number, y: number, z: number, material: string): void;
}

/** A vein that is about to be placed. */
export interface OreAttempt {
  readonly block: string;
  /** The middle of the vein, in the planet's coordinates. */
  readonly x: number;
  readonly z: number;
  /** The height that was drawn. A vein hangs a block or two under it. */
  readonly y: number;
}

/** Chunks are generated in any order and any number of times, so each hook must depend on its argument alone. */
export interface OreHooks {
  /** New blocks that the hooks place. */
  readonly materials?: readonly string[];
  readonly before?: (chunk: OreChunk) => void;
  readonly after?: (chunk: OreChunk) => void;
  /** True denies the vein, and its trace. Other veins stay where they are. */
  readonly veto?: (attempt: OreAttempt) => boolean;
}

const hook = <T>() => z.custom<T>((value) => typeof value === 'function', 'expected a function').optional();

export const oreHooksSchema: z.ZodType<OreHooks, OreHooks> = z.strictObject({
  materials: z.array(idSchema).optional(),
  before: hook<OreHooks['before']>(),
  after: hook<OreHooks['after']>(),
  veto: hook<OreHooks['veto']>(),
});

/** Reading and writing by name, checked, over the layers in `blocks`. */
export function blockAccess(blocks: Uint8Array, palette: Palette): Pick<OreChunk, 'get' | 'set'> {
  const indexOf = (x: number, y: number, z: number): number => {
    if ([x, y, z].every((value) => Number.isInteger(value) && value >= 0) && x < CHUNK_SIDE && z < CHUNK_SIDE) {
      return cellIndex(x, y, z);
    }
    throw new InputError(`oreHooks: (${x}, ${y}, ${z}) is not in the chunk; x and z run from 0 to 15, y from 0`);
  };
  return {
    get: (x, y, z) => palette.get(blocks[indexOf(x, y, z)] ?? MATERIAL.air).name,
    set(x, y, z, material) {
      const index = indexOf(x, y, z);
      if (index >= blocks.length) {
        const top = blocks.length / LAYER_CELLS - 1;
        throw new InputError(`oreHooks: y ${y} is in the open sky; this chunk can be changed up to y ${top}`);
      }
      blocks[index] = materialNamed(material, palette, 'oreHooks: set');
    },
  };
}
