/** Evaporation, cloud and rain. */
import {
  AMOUNT,
  COARSE_SKY_ON,
  DRIFTING,
  EVAPORATION_CHANCES,
  FREEZING_STEP,
  HEAT_ON,
  LAYER,
  LEVEL,
  MATERIAL,
  POROUS,
  ROW,
  SEEPING,
  TEMPERATURE,
  WEATHER_ON,
} from '../addresses';
import {
  DEEP_DRIZZLE_CHANCE,
  DEEP_STORM,
  DRIZZLE_CHANCE,
  FREELY_DRYING,
  OPEN_WATER_WETNESS,
  RAIN_CHANCE,
  STEAM_LEAD,
  STEAM_STEPS,
  STORM_DEPTH,
  STORM_EXCESS,
} from '../tuning';
import {
  add,
  CLOUD,
  drain,
  get,
  hangs,
  LEVEL_VAPOUR,
  MAX_AMOUNT,
  MAX_STEP,
  SNOW,
  set,
  setMaterial,
  WATER,
} from './cells';
import { draw, misses, noiseOffset, RAIN_DRAW, rankOf, SURFACE_DRAW } from './chance';
import {
  all,
  any,
  both,
  choose,
  either,
  equals,
  exceeds,
  isGas,
  row,
  rowHas,
  setRow,
  shifted,
  signedLike,
  unless,
} from './lanes';
import { CLOUDED, OPEN, WEATHER } from './overhead';
import { rowBit, stirFor, wake } from './sleep';
import { layerOf, setting } from './slots';

export function capacityAt(temperatures: v128): v128 {
  return i8x16.min_u(all(MAX_AMOUNT), i8x16.add(all(3), shifted(temperatures, 2)));
}

function evaporateCell(cell: i32): void {
  const isWater = get(cell, MATERIAL) === WATER;
  const wetness = isWater ? OPEN_WATER_WETNESS : get(cell, AMOUNT);
  if (((rankOf(cell, draw(SURFACE_DRAW)) % FREELY_DRYING) as i32) >= wetness || (isWater && hangs(cell))) return;
  if (isWater) {
    drain(cell, 1);
    wake(cell);
  } else {
    add(cell, AMOUNT, -1);
    stirFor(layerOf(cell), SEEPING, rowBit(cell));
    stirFor(layerOf(cell) + LAYER, DRIFTING, rowBit(cell));
  }
  add(cell + LAYER, AMOUNT, LEVEL_VAPOUR);
}

/** Water, and soil that is open to the sky, give a level to the air above. */
export function evaporate(cells: i32, open: v128, noise: v128): void {
  const temperatures = row(cells, TEMPERATURE);
  const water = equals(row(cells, MATERIAL), WATER);
  const wet = either(water, both(open, rowHas(cells, POROUS)));
  const limit = i8x16.min_u(capacityAt(temperatures), all(MAX_AMOUNT - LEVEL_VAPOUR));
  const hasRoom = both(isGas(row(cells + LAYER, MATERIAL)), i8x16.le_u(row(cells + LAYER, AMOUNT), limit));
  const steams = both(water, exceeds(i8x16.sub(temperatures, row(cells + LAYER, TEMPERATURE)), STEAM_LEAD - 1));
  const drive = i8x16.min_u(all(MAX_STEP), i8x16.add(temperatures, both(steams, all(STEAM_STEPS))));
  const chances = i8x16.swizzle(v128.load(EVAPORATION_CHANCES), shifted(drive, 2));
  const lanes = i8x16.bitmask(unless(both(wet, hasRoom), misses(noise, chances)));
  for (let bits = lanes; bits; bits &= bits - 1) evaporateCell(cells + ctz(bits));
}

/** A drop takes every whole level that the cell holds. */
function rain(cell: i32): void {
  const levels = get(cell, AMOUNT) / LEVEL_VAPOUR;
  if (levels === 0) return;
  add(cell, AMOUNT, -levels * LEVEL_VAPOUR);
  set(cell, LEVEL, levels);
  setMaterial(cell, setting(HEAT_ON) && get(cell, TEMPERATURE) < setting(FREEZING_STEP) ? SNOW : WATER);
  wake(cell);
}

/** Air past its capacity is cloud. Where exposed to the weather it rains in a low, and elsewhere when saturated. */
function condenseRow(cells: i32, place: i32): void {
  const exposed = both(both(row(place, OPEN), all(-setting(WEATHER_ON))), isGas(row(cells - LAYER, MATERIAL)));
  const weather = both(exposed, row(place, WEATHER));
  // The weather shifts the capacity by half its own size, rounded toward zero.
  const shift = signedLike(weather, shifted(i8x16.abs(weather), 1));
  const materials = row(cells, MATERIAL);
  const gas = isGas(materials);
  const excess = i8x16.sub(row(cells, AMOUNT), i8x16.add(capacityAt(row(cells, TEMPERATURE)), shift));
  const cloud = both(gas, exceeds(excess, 0));
  setRow(cells, MATERIAL, i8x16.sub(unless(materials, gas), cloud));
  if (!any(cloud)) return;
  const noise = v128.load(cells + noiseOffset(cells - place, RAIN_DRAW));
  const chances = choose(exceeds(weather, -DEEP_STORM), all(DRIZZLE_CHANCE), all(DEEP_DRIZZLE_CHANCE));
  const drizzles = unless(all(-setting(COARSE_SKY_ON)), misses(noise, chances));
  // A true lane is -1, so subtracting it adds a step.
  const bursts = unless(exceeds(i8x16.sub(excess, drizzles), STORM_EXCESS - 1), exceeds(weather, -STORM_DEPTH));
  const drips = unless(equals(row(cells, AMOUNT), MAX_AMOUNT), exposed);
  const waits = both(misses(noise, all(RAIN_CHANCE)), all(setting(COARSE_SKY_ON) - 1));
  const rains = unless(both(cloud, either(bursts, drips)), waits);
  for (let bits = i8x16.bitmask(rains); bits; bits &= bits - 1) rain(cells + ctz(bits));
  setRow(place, CLOUDED, either(row(place, CLOUDED), equals(row(cells, MATERIAL), CLOUD)));
}

export function condense(layer: i32, fluidRows: i32): void {
  for (let rows = fluidRows; rows; rows &= rows - 1) {
    const place = ctz(rows) * ROW;
    const cells = layer + place;
    const materials = row(cells, MATERIAL);
    // No weather takes more from the capacity than the 3 that all air has, and on the ground none does.
    const least = i8x16.sub(capacityAt(row(cells, TEMPERATURE)), both(isGas(row(cells - LAYER, MATERIAL)), all(3)));
    const mayCloud = both(isGas(materials), either(materials, i8x16.sub_sat_u(row(cells, AMOUNT), least)));
    if (any(mayCloud)) condenseRow(cells, place);
  }
}
