import {
  AMOUNT,
  BOILING_STEP,
  HEAT_ON,
  IMPURITY,
  LEVEL,
  MATERIAL,
  QUENCHED_FULL,
  QUENCHED_PART,
  VAPOUR_ON,
} from '../addresses';
import { QUENCH_LEVELS } from '../tuning';
import {
  add,
  drain,
  FULL,
  get,
  LEVEL_VAPOUR,
  MAX_AMOUNT,
  set,
  setBookedTemperature,
  setMaterial,
  WATER,
} from './cells';
import { wake } from './sleep';
import { setting } from './slots';

/** Turns as many levels to vapour as the cell has room for, and returns how many. */
export function boil(water: i32): i32 {
  const levels = min(get(water, LEVEL), (MAX_AMOUNT - get(water, AMOUNT)) / LEVEL_VAPOUR);
  add(water, AMOUNT, levels * LEVEL_VAPOUR);
  drain(water, levels);
  wake(water);
  return levels;
}

/** Sets lava to rock if the cell that touches it holds enough water. */
export function quench(lava: i32, other: i32): void {
  if (!setting(HEAT_ON) || get(other, MATERIAL) !== WATER || get(other, LEVEL) < QUENCH_LEVELS) return;
  setMaterial(lava, load<u8>(get(lava, LEVEL) === FULL ? QUENCHED_FULL : QUENCHED_PART));
  set(lava, LEVEL, 0);
  // Any vapour that was over the lava stays trapped in the rock.
  if (get(lava, AMOUNT) === 0) set(lava, IMPURITY, 0);
  setBookedTemperature(lava, setting(BOILING_STEP));
  setBookedTemperature(other, setting(BOILING_STEP));
  wake(lava);
  if (setting(VAPOUR_ON)) boil(other);
}
