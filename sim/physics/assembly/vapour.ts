/** Evaporation, rising vapour, cloud and rain. */
import {
  AMOUNT,
  EVAPORATION_CHANCES,
  FREEZING_STEP,
  HEAT_ON,
  LAYER,
  LEVEL,
  MATERIAL,
  POROUS,
  TEMPERATURE,
} from '../layout';
import { BUOYANCY, FREELY_DRYING, OPEN_WATER_WETNESS, RAIN_CHANCE, STORM_DEPTH, STORM_EXCESS } from '../tuning';
import { add, CLOUD, drain, get, hangs, LEVEL_VAPOUR, MAX_AMOUNT, SNOW, set, setMaterial, WATER, wake } from './cells';
import { draw, misses, noiseOffset, RAIN_DRAW, rankOf, SURFACE_DRAW } from './chance';
import {
  all,
  any,
  atMost,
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
  unless,
} from './lanes';
import { layerOf, setting } from './slots';

function capacityAt(temperatures: v128): v128 {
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
  }
  add(cell + LAYER, AMOUNT, LEVEL_VAPOUR);
}

/** Water, and soil that is open to the sky, give a level to the air above. Returns whether any might have. */
export function evaporate(cells: i32, open: v128, noise: v128): bool {
  const temperatures = row(cells, TEMPERATURE);
  const wet = either(equals(row(cells, MATERIAL), WATER), both(open, rowHas(cells, POROUS)));
  const limit = i8x16.min_u(capacityAt(temperatures), all(MAX_AMOUNT - LEVEL_VAPOUR));
  const hasRoom = both(isGas(row(cells + LAYER, MATERIAL)), i8x16.le_u(row(cells + LAYER, AMOUNT), limit));
  const chances = i8x16.swizzle(v128.load(EVAPORATION_CHANCES), shifted(temperatures, 2));
  const lanes = i8x16.bitmask(unless(both(wet, hasRoom), misses(noise, chances)));
  for (let bits = lanes; bits; bits &= bits - 1) evaporateCell(cells + ctz(bits));
  return lanes !== 0;
}

/** The vapour that air keeps for lying on wet ground. */
function groundVapour(cells: i32): v128 {
  const below = cells - LAYER;
  const overWater = both(equals(row(below, MATERIAL), WATER), all(MAX_AMOUNT));
  const wetness = either(overWater, both(rowHas(below, POROUS), row(below, AMOUNT)));
  return both(isGas(row(cells, MATERIAL)), i8x16.min_u(shifted(wetness, 1), capacityAt(row(cells, TEMPERATURE))));
}

/** Vapour rises through air, water and snow. Returns what rose. */
export function rise(cells: i32, touchesGround: bool): v128 {
  const amounts = row(cells, AMOUNT);
  const above = row(cells + LAYER, AMOUNT);
  const passes = atMost(i8x16.max_u(row(cells, MATERIAL), row(cells + LAYER, MATERIAL)), SNOW);
  const loose = touchesGround ? i8x16.sub_sat_u(amounts, groundVapour(cells)) : amounts;
  const lift = i8x16.avgr_u(i8x16.sub_sat_u(i8x16.add(amounts, all(BUOYANCY - 1)), above), all(0));
  const risen = both(passes, i8x16.min_u(i8x16.min_u(lift, loose), i8x16.sub(all(MAX_AMOUNT), above)));
  setRow(cells, AMOUNT, i8x16.sub(amounts, risen));
  setRow(cells + LAYER, AMOUNT, i8x16.add(above, risen));
  return risen;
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

/** Air past its capacity is cloud. Where `exposed` to the weather it rains in a low, and elsewhere when saturated. */
export function condense(cells: i32, exposed: v128, skyWeather: v128): void {
  const weather = both(exposed, skyWeather);
  // The weather shifts the capacity by half its own size, rounded toward zero.
  const shift = i8x16.shr_s(i8x16.sub(weather, i8x16.lt_s(weather, all(0))), 1);
  const materials = row(cells, MATERIAL);
  const gas = isGas(materials);
  const capacities = i8x16.add(capacityAt(row(cells, TEMPERATURE)), shift);
  const excess = i8x16.sub(row(cells, AMOUNT), capacities);
  setRow(cells, MATERIAL, choose(gas, both(exceeds(excess, 0), all(CLOUD)), materials));
  const bursts = unless(exceeds(excess, STORM_EXCESS - 1), exceeds(weather, -STORM_DEPTH));
  const drips = unless(both(exceeds(excess, 0), equals(row(cells, AMOUNT), MAX_AMOUNT)), exposed);
  const heavy = both(gas, either(bursts, drips));
  if (!any(heavy)) return;
  const noise = v128.load(cells + noiseOffset(layerOf(cells), RAIN_DRAW));
  for (let bits = i8x16.bitmask(unless(heavy, misses(noise, all(RAIN_CHANCE)))); bits; bits &= bits - 1) {
    rain(cells + ctz(bits));
  }
}
