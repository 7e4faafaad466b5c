/** Looks, cell by cell, for anything in a new world that the physics would set moving. */

import { temperatureStep } from '../../../sim/blocks/temperature.ts';
import {
  amountOf,
  FULL_LEVEL,
  IMPURITY,
  impurityOf,
  levelOf,
  MAX_AMOUNT,
  MAX_PRESSURE,
  materialOf,
  pressureOf,
  temperatureOf,
} from '../../../sim/blocks/word.ts';
import { MATERIAL } from '../../../sim/materials.ts';
import { BUILT_IN_PALETTE } from '../../../sim/palette.ts';
import {
  airPressure,
  ambientTemperature,
  GROUND_HEAT_BAND,
  groundVapour,
  SNOW_NOON_STEPS,
  skyVapour,
} from '../../../sim/physics/equilibrium.ts';
import type { Region } from './region.ts';

const { air, water, lava, snow, ice } = MATERIAL;
const FREEZING = temperatureStep(0);
const isSolid = (word: number): boolean => materialOf(word) > ice;
const isLiquid = (word: number): boolean => materialOf(word) === water || materialOf(word) === lava;
const isSoil = (word: number): boolean => impurityOf(word) === IMPURITY.water;
const wetnessOf = (word: number): number =>
  materialOf(word) === water ? MAX_AMOUNT : isSoil(word) ? amountOf(word) : 0;

/** `other` lies beside `word`, or under it. */
function faultBetween(word: number, other: number): string | undefined {
  if (isLiquid(word) && materialOf(other) === air) return 'liquid can flow';
  if (materialOf(word) === water && materialOf(other) === lava) return 'water touches lava';
  if (materialOf(word) === water && isSoil(other) && amountOf(other) < MAX_AMOUNT) return 'soil can soak';
  if (isSoil(word) && isSoil(other) && Math.abs(amountOf(word) - amountOf(other)) > 1) return 'soil can seep';
  const gap = Math.abs(temperatureOf(word) - temperatureOf(other));
  return isSolid(word) && isSolid(other) && gap > GROUND_HEAT_BAND ? 'ground can conduct' : undefined;
}

function faultOfAir(region: Region, word: number, under: number, y: number, isDry: boolean): string | undefined {
  const temperature = temperatureOf(word);
  const vapour =
    materialOf(under) === air
      ? skyVapour(y, region.terrain.shape.cloudTop, temperature)
      : groundVapour(wetnessOf(under), temperature);
  if (amountOf(word) !== (isDry ? 0 : vapour)) return 'wrong vapour';
  return pressureOf(word) === airPressure(y) ? undefined : 'wrong air pressure';
}

/** The first place of each kind of fault. */
export function findUnrest(region: Region, isDry = false): Record<string, string> {
  const { shape, palette } = region.terrain;
  const faults: Record<string, string> = {};
  for (const [x, z] of region.columns()) {
    let load = 0;
    for (let y = shape.height - 1; y > 0; y--) {
      const note = (fault: string | false | undefined): void => {
        if (fault)
          faults[fault] ??= `${region.name(x, y, z)} at ${region.chunkX * 16 + x} ${y} ${region.chunkZ * 16 + z}`;
      };
      const word = region.word(x, y, z);
      const under = region.word(x, y - 1, z);
      const material = materialOf(word);
      const ambient = ambientTemperature(region.climate(x, z), y, shape.seaLevel);
      note(
        BUILT_IN_PALETTE.ownImpurity(material) !== IMPURITY.none &&
          impurityOf(word) !== BUILT_IN_PALETTE.ownImpurity(material) &&
          'wrong impurity',
      );
      if (material === air) {
        note(faultOfAir(region, word, under, y, isDry));
        note(!isDry && load === 0 && y >= shape.seaLevel && temperatureOf(word) !== ambient && 'wrong air temperature');
        continue;
      }
      note(faultBetween(word, under));
      if (x > 0) note(faultBetween(word, region.word(x - 1, y, z)));
      if (z > 0) note(faultBetween(word, region.word(x, y, z - 1)));
      if (x + 1 < region.side) note(faultBetween(word, region.word(x + 1, y, z)));
      if (z + 1 < region.side) note(faultBetween(word, region.word(x, y, z + 1)));
      note(isLiquid(word) && levelOf(word) !== FULL_LEVEL && 'liquid is not full');
      note(material === water && temperatureOf(word) <= FREEZING && 'water can freeze');
      note((material === snow || material === ice) && ambient + SNOW_NOON_STEPS >= FREEZING && 'frost can melt');
      const { loose, clear } = palette.get(material);
      note(loose && !isSolid(under) && 'sand can fall');
      if (material === water || material === snow || clear) continue;
      note(pressureOf(word) !== Math.min(load++, MAX_PRESSURE) && 'wrong load');
    }
  }
  return faults;
}
