import { IMPURITY } from '../../blocks/word.ts';
import { InputError } from '../../input/errors.ts';
import type { Palette } from '../../palette.ts';
import { VEIN_OFFSET } from './addresses.ts';
import { type Heights, heightsOf } from './draws.ts';
import { materialSet } from './kernel.ts';
import type { OreRow } from './table.ts';

/** A row of an ore table, in the numbers of one planet. */
export class Deposit {
  readonly block: string;
  readonly stream: number;
  /** 0 for a single block. */
  readonly size: number;
  readonly leastCount: number;
  readonly countChoices: number;
  readonly heights: Heights;
  readonly biomes: readonly string[] | undefined;
  /** The blocks from an attempt's origin to its middle, in x and z. */
  readonly offset: number;
  /** How far from its middle an attempt has any effect, in x and z; and from its origin, in y. */
  readonly reach: number;
  readonly rise: number;
  readonly ore: number;
  readonly replaced: Int32Array;
  /** The replaced materials that take the trace. Soil cannot: its impurity is its water. */
  readonly hosts: Int32Array;
  readonly traceKind: number;
  /** 0 for no trace. */
  readonly traceRadius: number;

  constructor(row: OreRow, palette: Palette, knownBiomes: readonly string[]) {
    const { count, trace } = row;
    this.block = row.block;
    this.stream = row.stream | 0;
    this.size = row.size === 'single' ? 0 : row.size;
    this.leastCount = typeof count === 'number' ? count : count.min;
    this.countChoices = typeof count === 'number' ? 1 : count.max - count.min + 1;
    this.heights = heightsOf(row.height);
    this.biomes = row.biomes;
    this.offset = row.size === 'single' ? 0 : VEIN_OFFSET;
    this.traceKind = IMPURITY[trace?.impurity ?? 'none'];
    this.traceRadius = trace?.radius ?? 0;
    // An end is size / 8 from the middle and up to 2 under the origin. A radius is under 1/2 + size / 32 there,
    // and twice that share of the size in the middle.
    this.reach = Math.ceil((5 * this.size) / 32) + this.traceRadius;
    this.rise = Math.ceil(this.size / 16) + 2 + this.traceRadius;

    this.ore = materialNamed(row.block, palette, `${row.place}.block`);
    const replaced = row.replaces.map((name, i) => materialNamed(name, palette, `${row.place}.replaces[${i}]`));
    this.replaced = materialSet(replaced);
    this.hosts = materialSet(replaced.filter((material) => palette.ownImpurity(material) === IMPURITY.none));
    const unknown = row.biomes?.find((biome) => !knownBiomes.includes(biome));
    if (unknown) {
      throw new InputError(`${row.place}.biomes: unknown biome "${unknown}"; choose from: ${knownBiomes.join(', ')}`);
    }
  }
}

export function materialNamed(name: string, palette: Palette, place: string): number {
  try {
    return palette.id(name);
  } catch (error) {
    throw new InputError(`${place}: ${(error as InputError).message}`);
  }
}
