/** The sun and the sky draw whatever is open to them toward the climate of its place and hour. */
import { DAY_LENGTH, LAYER, MATERIAL, SUN_SIXTEENTHS, TEMPERATURE } from '../layout';
import { AIR_SKY_CHANCE, MIDNIGHT_STEPS, NOON_STEPS, SNOW_NOON_STEPS, WATER_SKY_CHANCE } from '../tuning';
import { ICE, MAX_STEP, SNOW, WATER } from './cells';
import { misses } from './chance';
import { all, both, choose, either, equals, isGas, row, setRow, unless } from './lanes';
import { setting } from './slots';

/** A half day in the units of `setHour`. */
const HALF_DAY = 512;

export let isDay = false;
// Temperature steps above the climate at this hour.
let clearSteps = 0;
let cloudySteps = 0;
let snowSteps = 0;

/** Day and night are each a parabola. Tick 0 is dawn. */
export function setHour(time: u32): void {
  const day = setting(DAY_LENGTH) as u32;
  const hour = (((time % day) * 2 * HALF_DAY) / day) as i32;
  const part = hour % HALF_DAY;
  isDay = hour < HALF_DAY;
  const size =
    (part * (HALF_DAY - part) * (isDay ? NOON_STEPS : MIDNIGHT_STEPS) * setting(SUN_SIXTEENTHS) + (1 << 19)) >> 20;
  clearSteps = isDay ? size : -size;
  cloudySteps = clearSteps / 2;
  snowSteps = (SNOW_NOON_STEPS * setting(SUN_SIXTEENTHS) + 8) >> 4;
}

/** Moves the lanes in `moves` one step toward `target`, and returns the change. */
function approach(cells: i32, target: v128, moves: v128): v128 {
  const temperatures = row(cells, TEMPERATURE);
  const change = both(moves, i8x16.sub(i8x16.gt_s(temperatures, target), i8x16.gt_s(target, temperatures)));
  setRow(cells, TEMPERATURE, i8x16.add(temperatures, change));
  return change;
}

/** Air that lies on something is mixed from the sky's air and air at the temperature of that ground. */
export function shineOnAir(cells: i32, open: v128, ambient: v128, noise: v128): v128 {
  const below = cells - LAYER;
  const target = choose(isGas(row(below, MATERIAL)), ambient, i8x16.avgr_u(ambient, row(below, TEMPERATURE)));
  return approach(cells, target, unless(open, misses(noise, all(AIR_SKY_CHANCE))));
}

/** `surface` marks the cells that stop the light, and `clouded` the columns with cloud above. */
export function shineOnSurface(
  cells: i32,
  materials: v128,
  surface: v128,
  clouded: v128,
  ambient: v128,
  noise: v128,
): v128 {
  const steps = choose(clouded, all(cloudySteps), all(clearSteps));
  const isWhite = either(equals(materials, SNOW), equals(materials, ICE));
  const target = i8x16.add(ambient, choose(isWhite, i8x16.min_s(steps, all(snowSteps)), steps));
  const waits = both(equals(materials, WATER), misses(noise, all(WATER_SKY_CHANCE)));
  return approach(cells, i8x16.max_s(all(0), i8x16.min_s(all(MAX_STEP), target)), unless(surface, waits));
}
