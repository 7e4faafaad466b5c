/** Names each column's biome from a table. */

import { CELSIUS } from '../blocks/temperature.ts';
import { LAYER_CELLS } from '../blocks/word.ts';
import { ambientTemperature } from '../physics/equilibrium.ts';
import type { Columns } from './columns.ts';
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

const within = (value: number, range: Range | undefined): boolean =>
  range === undefined || (value >= range[0] && value <= range[1]);

export function chooseBiomes(table: readonly Biome[], seaLevel: number, scale: number, columns: Columns): void {
  const { ground, shore, climate, humidity, biomes } = columns;
  biomes.fill(table.length - 1);
  for (let row = table.length - 2; row >= 0; row--) {
    const { elevation: elevations, shore: shores, celsius: temperatures, humidity: humidities } = table[row];
    for (let column = 0; column < LAYER_CELLS; column++) {
      const fits =
        within(shore[column], shores) &&
        within(humidity[column], humidities) &&
        within((ground[column] - seaLevel + 1) / scale, elevations) &&
        within(CELSIUS[ambientTemperature(climate[column], ground[column], seaLevel)], temperatures);
      if (fits) biomes[column] = row;
    }
  }
}
