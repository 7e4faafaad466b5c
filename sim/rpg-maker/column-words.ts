/** The block words of a column, in the state that the physics would settle it into. */

import { MAX_TEMPERATURE, temperatureStep } from '../blocks/temperature.ts';
import { blockWord, FULL_LEVEL, IMPURITY, MAX_AMOUNT, MAX_PRESSURE } from '../blocks/word.ts';
import { MATERIAL } from '../materials.ts';
import type { Palette } from '../palette.ts';
import { airPressure, ambientTemperature, groundVapour, skyVapour } from '../physics/equilibrium.ts';
import type { Shape } from '../terrain/terrain.ts';
import { bedOf, type Column } from './columns.ts';

/** Material numbers and fill levels by y. */
export interface Stack {
  readonly materials: Uint8Array;
  readonly levels: Uint8Array;
}

export function stackOf(column: Column, height: number): Stack {
  const materials = new Uint8Array(height).fill(column.below, 0, column.top + 1);
  const levels = new Uint8Array(height).fill(FULL_LEVEL);
  const pour = (material: number, bottom: number, amount: number, limit: number): void => {
    for (let y = bottom, left = amount; left > 0 && y <= limit; y++, left -= FULL_LEVEL) {
      materials[y] = material;
      levels[y] = Math.min(left, FULL_LEVEL);
    }
  };
  pour(column.material, bedOf(column) + 1, column.levels, column.top);
  for (const [bottom, amount] of column.pockets) pour(MATERIAL.water, bottom, amount, bedOf(column));
  if (column.plant !== undefined) materials[column.top + 1] = column.plant;
  if (column.canopy !== undefined) materials[column.canopy] = MATERIAL.oak_leaves;
  materials[0] = MATERIAL.bedrock;
  return { materials, levels };
}

export interface Surroundings {
  readonly shape: Shape;
  readonly palette: Palette;
  /** The temperature step at sea level. */
  readonly climate: number;
  /** The water in its soil, 0 to 15. */
  readonly moisture: number;
}

const FROZEN = temperatureStep(-4);

function restingTemperature(material: number, ambient: number, palette: Palette): number {
  if (material === MATERIAL.lava) return MAX_TEMPERATURE;
  if (material === MATERIAL.ice || material === MATERIAL.snow) return Math.min(ambient, FROZEN);
  const { sourceCelsius } = palette.get(material);
  return sourceCelsius === undefined ? ambient : Math.max(ambient, temperatureStep(sourceCelsius));
}

export function wordsOf(
  { materials, levels }: Stack,
  { shape, palette, climate, moisture }: Surroundings,
): Uint32Array {
  const words = new Uint32Array(shape.height);
  let load = 0;
  let depth = 0;
  for (let y = shape.height - 1; y >= 0; y--) {
    const material = materials[y];
    const temperature = restingTemperature(material, ambientTemperature(climate, y, shape.seaLevel), palette);
    const impurity = palette.ownImpurity(material);
    let amount = impurity === IMPURITY.water ? moisture : 0;
    let pressure = load;
    if (material === MATERIAL.air) {
      const ground = materials[y - 1];
      const wetness =
        ground === MATERIAL.water ? MAX_AMOUNT : palette.ownImpurity(ground) === IMPURITY.water ? moisture : 0;
      amount = Math.max(groundVapour(wetness, temperature), skyVapour(y, shape.cloudTop, temperature));
      pressure = airPressure(y);
      depth = 0;
    } else if (material === MATERIAL.water) {
      if (levels[y] === FULL_LEVEL) depth++;
      pressure = depth;
    } else {
      // Water under a lid one block thick, such as a bridge, is part of the open water beside it.
      depth = materials[y + 1] === MATERIAL.air ? 1 : 0;
      if (material !== MATERIAL.snow && !palette.get(material).clear) load++;
    }
    words[y] = blockWord(material, levels[y], impurity, amount, Math.min(pressure, MAX_PRESSURE), temperature);
  }
  return words;
}
