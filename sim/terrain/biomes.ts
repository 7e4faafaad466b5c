/** Names each column's biome from a table. */

import { CELSIUS } from '../blocks/temperature.ts';
import { LAYER_CELLS } from '../blocks/word.ts';
import { ambientTemperature } from '../physics/equilibrium.ts';
import { type Columns, type Extent, FAR_INLAND, type Glance } from './columns.ts';
import type { Flora } from './plants.ts';

/** Both ends are included. */
type Range = readonly [number, number];

/** A column has the biome of the first row whose ranges all hold. The last row takes the rest. */
export interface Biome {
  /** Minecraft's id, so that its surface rules apply. */
  readonly id: string;
  /** The height of the ground, in blocks over the top of the sea. */
  readonly elevation?: Range;
  /** Steps to open water or lava: 0 is under it. */
  readonly shore?: Range;
  /** The mean on the ground, or on the water. */
  readonly celsius?: Range;
  readonly humidity?: Range;
  readonly flora?: Flora;
}

const ANY: Range = [Number.NEGATIVE_INFINITY, Number.POSITIVE_INFINITY];
/** A row of bounds holds the two ends of its shore, elevation, celsius and humidity. */
const ROW_BOUNDS = 8;

export class BiomeTable {
  readonly #rows: readonly Biome[];
  readonly #bounds: Float64Array;
  /** By steps to the shore: the row that they alone decide, or -1. */
  readonly #byShore: Int16Array;
  readonly #extent: Extent;

  constructor(rows: readonly Biome[], extent: Extent) {
    const ranges = rows.slice(0, -1).flatMap((row) => [row.shore, row.elevation, row.celsius, row.humidity]);
    this.#rows = rows;
    this.#bounds = Float64Array.from([...ranges, ANY, ANY, ANY, ANY].flatMap((range) => range ?? ANY));
    this.#byShore = Int16Array.from({ length: FAR_INLAND + 1 }, (_, steps) => {
      const row = rows.slice(0, -1).findIndex(({ shore = ANY }) => steps >= shore[0] && steps <= shore[1]);
      if (row < 0) return rows.length - 1;
      return rows[row].elevation || rows[row].celsius || rows[row].humidity ? -1 : row;
    });
    this.#extent = extent;
  }

  choose({ ground, shore, climate, humidity, biomes }: Columns): void {
    const byShore = this.#byShore;
    for (let column = 0; column < LAYER_CELLS; column++) {
      const row = byShore[shore[column]];
      biomes[column] = row >= 0 ? row : this.#rowOf(shore[column], ground[column], climate[column], humidity[column]);
    }
  }

  #rowOf(shore: number, ground: number, climate: number, humidity: number): number {
    const bounds = this.#bounds;
    const elevation = this.#elevationOf(ground);
    const celsius = this.#celsiusOf(ground, climate);
    let at = 0;
    while (shore < bounds[at] || shore > bounds[at + 1] || !this.#suits(at, elevation, celsius, humidity))
      at += ROW_BOUNDS;
    return at / ROW_BOUNDS;
  }

  /** False if a column has none of these biomes, wherever its shore is. */
  mayBe(ids: readonly string[], { ground, climate, humidity }: Glance): boolean {
    const elevation = this.#elevationOf(ground);
    const celsius = this.#celsiusOf(ground, climate);
    return this.#rows.some(
      ({ id }, row) => this.#suits(row * ROW_BOUNDS, elevation, celsius, humidity) && ids.includes(id),
    );
  }

  #elevationOf(ground: number): number {
    return (ground - this.#extent.seaLevel + 1) / this.#extent.scale;
  }

  #celsiusOf(ground: number, climate: number): number {
    return CELSIUS[ambientTemperature(climate, ground, this.#extent.seaLevel)];
  }

  #suits(at: number, elevation: number, celsius: number, humidity: number): boolean {
    const bounds = this.#bounds;
    if (elevation < bounds[at + 2] || elevation > bounds[at + 3]) return false;
    return !(
      celsius < bounds[at + 4] ||
      celsius > bounds[at + 5] ||
      humidity < bounds[at + 6] ||
      humidity > bounds[at + 7]
    );
  }
}
