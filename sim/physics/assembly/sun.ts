/** The sun and the sky draw whatever is open to them toward the climate of its place and hour. */
import {
  CLEAR,
  COARSE_SKY_ON,
  CONDUCTING,
  DAY_LENGTH,
  HEAT_CAPACITY_ON,
  LAYER,
  LEVEL,
  MATERIAL,
  ROW,
  SEA_LEVEL,
  SUN_SIXTEENTHS,
  TEMPERATURE,
} from '../addresses';
import {
  AIR_SKY_CHANCE,
  AIRED_WATER_SKY_CHANCE,
  MIDNIGHT_STEPS,
  NOON_STEPS,
  OPAQUE_LEVELS,
  SKY_ROUNDS,
  SNOW_NOON_STEPS,
  WATER_SKY_CHANCE,
} from '../tuning';
import { bookHeat, ICE, MAX_STEP, SNOW, WATER } from './cells';
import { noiseOffset, SKY_DRAW } from './chance';
import {
  all,
  any,
  atMost,
  both,
  choose,
  either,
  equals,
  isGas,
  row,
  rowHangs,
  rowHas,
  setRow,
  sum,
  unless,
} from './lanes';
import { CLIMATE, CLOUDED, OPEN, PASSES_LIGHT } from './overhead';
import { stirFor } from './sleep';
import { heightOf, setting } from './slots';

/** A half day in the units of `setHour`. */
const HALF_DAY = 512;

export let isDay = false;
// Temperature steps above the climate at this hour.
let clearSteps = 0;
let cloudySteps = 0;
let snowSteps = 0;
/** The rounds that one sweep stands for. */
let rounds = 1;

/** Day and night are each a parabola. Tick 0 is dawn. */
export function setHour(time: u32): void {
  const day = setting(DAY_LENGTH) as u32;
  const hour = (((time % day) * 2 * HALF_DAY) / day) as i32;
  const part = hour % HALF_DAY;
  isDay = hour < HALF_DAY;
  const size =
    (part * (HALF_DAY - part) * (isDay ? NOON_STEPS : MIDNIGHT_STEPS) * setting(SUN_SIXTEENTHS) + (1 << 19)) >> 20;
  rounds = setting(COARSE_SKY_ON) ? SKY_ROUNDS : 1;
  clearSteps = isDay ? size : -size;
  cloudySteps = clearSteps / 2;
  snowSteps = (SNOW_NOON_STEPS * setting(SUN_SIXTEENTHS) + 8) >> 4;
}

/** Moves each lane toward `target` by at most its `reach`, and returns the change. */
function approach(cells: i32, target: v128, reach: v128): v128 {
  const temperatures = row(cells, TEMPERATURE);
  const change = i8x16.max_s(i8x16.neg(reach), i8x16.min_s(reach, i8x16.sub(target, temperatures)));
  setRow(cells, TEMPERATURE, i8x16.add(temperatures, change));
  return change;
}

/** 1 in the lanes that win their chance in this sweep, and 0 in the rest. `chance` is for a round, and may add up to 256. */
function stepBy(noise: v128, chance: i32): v128 {
  return both(atMost(noise, rounds * chance - 1), all(1));
}

/** Where the light goes on through a cell. A film that holds little heat cannot keep the sun from what it lies on. */
export function passesLight(cells: i32): v128 {
  const isThin = i8x16.lt_s(row(cells, LEVEL), all(setting(HEAT_CAPACITY_ON) * OPAQUE_LEVELS));
  return either(rowHas(cells, CLEAR), both(either(rowHangs(cells), isThin), atMost(row(cells, MATERIAL), SNOW)));
}

function shineOnRow(cells: i32, place: i32, ambient: v128, noise: v128): v128 {
  const materials = row(cells, MATERIAL);
  const clear = row(place, PASSES_LIGHT);
  const below = cells - LAYER;
  // Air that lies on something is mixed from the sky's air and air at the temperature of that ground.
  const air = choose(isGas(row(below, MATERIAL)), ambient, i8x16.avgr_u(ambient, row(below, TEMPERATURE)));
  const steps = choose(row(place, CLOUDED), all(cloudySteps), all(clearSteps));
  const isWhite = either(equals(materials, SNOW), equals(materials, ICE));
  const lit = i8x16.add(ambient, choose(isWhite, i8x16.min_s(steps, all(snowSteps)), steps));
  const target = choose(clear, air, i8x16.max_s(all(0), i8x16.min_s(all(MAX_STEP), lit)));
  const waterChance = setting(HEAT_CAPACITY_ON) ? WATER_SKY_CHANCE : AIRED_WATER_SKY_CHANCE;
  const slow = choose(clear, stepBy(noise, AIR_SKY_CHANCE), stepBy(noise, waterChance));
  // Air that holds little heat cannot melt falling snow, so the sky draws it as fast as snow that lies.
  const isFlake = both(equals(materials, SNOW), all(-setting(HEAT_CAPACITY_ON)));
  const reach = choose(unless(either(clear, equals(materials, WATER)), isFlake), slow, all(rounds));
  return approach(cells, target, both(row(place, OPEN), reach));
}

/** `aloft` are rows of gas on gas, and `others` the rest that the light reaches. Returns whether all is at the mean. */
export function shine(layer: i32, aloft: i32, others: i32): bool {
  const lapse = all(max(0, heightOf(layer) - setting(SEA_LEVEL)) >> 3);
  let offMean = all(0);
  for (let rows = aloft; rows; rows &= rows - 1) {
    const place = ctz(rows) * ROW;
    offMean = either(offMean, v128.xor(row(layer + place, TEMPERATURE), i8x16.sub_sat_u(row(place, CLIMATE), lapse)));
  }
  const airRows = any(offMean) ? aloft : 0;
  if ((airRows | others) === 0) return true;
  const noise = layer + noiseOffset(layer, SKY_DRAW);
  let heat = all(0);
  let changed = 0;
  for (let rows = airRows; rows; rows &= rows - 1) {
    const place = ctz(rows) * ROW;
    const moves = both(row(place, OPEN), stepBy(row(place, noise), AIR_SKY_CHANCE));
    const change = approach(layer + place, i8x16.sub_sat_u(row(place, CLIMATE), lapse), moves);
    heat = i8x16.add(heat, change);
    changed |= (any(change) as i32) << ctz(rows);
  }
  for (let rows = others; rows; rows &= rows - 1) {
    const place = ctz(rows) * ROW;
    const change = shineOnRow(layer + place, place, i8x16.sub_sat_u(row(place, CLIMATE), lapse), row(place, noise));
    heat = i8x16.add(heat, change);
    changed |= (any(change) as i32) << ctz(rows);
  }
  if (changed) {
    bookHeat(sum(heat));
    stirFor(layer, CONDUCTING, changed);
  }
  return false;
}
