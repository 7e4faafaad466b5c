import type { Biome } from '../biomes.ts';
import type { CavesData } from '../caves.ts';
import type { OreTable } from '../ores/table.ts';
import type { BasinsData } from '../relief/basins.ts';
import type { ContinentsData } from '../relief/continents.ts';
import type { FlatData } from '../relief/flat.ts';
import type { SurfaceRule } from '../surface/rule.ts';

/** A kind of planet. Heights are in blocks, for a planet of the preset's own height. */
export interface Preset {
  /** Chunks a side. */
  readonly size: number;
  readonly maxSize: number;
  readonly height: number;
  /** The lowest y over the sea. */
  readonly seaLevel: number;
  readonly cloudTop: number;
  readonly rock: number;
  /** What seas are made of. Without water, air and soil are dry. */
  readonly fluid: number;
  readonly relief: BasinsData | ContinentsData | FlatData;
  readonly caves?: CavesData;
  readonly biomes: readonly Biome[];
  readonly surfaceRule: SurfaceRule;
  readonly ores: OreTable;
}
