/** Changes to single cells. The kernels find where something happens a row at a time, and then do it here. */
import {
  BOOKED_HEAT,
  CONDUCTING,
  HEAT_CAPACITY_ON,
  LAYER,
  LEVEL,
  MATERIAL,
  SKYLINE,
  TEMPERATURE,
  TRAITS,
  TRAITS_TABLE,
} from '../addresses';
import { divideByChance, draw, MIXING_DRAW, rankOf } from './chance';
import { rowBit, stirFor, wake, wakeShallow } from './sleep';
import { heightOf, layerOf, setting } from './slots';

export const AIR = 0;
export const CLOUD = 1;
export const WATER = 2;
export const SNOW = 3;
export const LAVA = 4;
export const ICE = 5;

export const FULL = 64;
export const MAX_AMOUNT = 15;
/** The last step of pressure and of temperature. */
export const MAX_STEP = 63;
/** Steps of vapour in a level of water, or in a step of moisture in soil. */
export const LEVEL_VAPOUR = 4;

export function get(cell: i32, plane: i32): i32 {
  return load<u8>(cell + plane);
}

export function set(cell: i32, plane: i32, value: i32): void {
  store<u8>(cell + plane, value);
}

export function add(cell: i32, plane: i32, change: i32): void {
  set(cell, plane, get(cell, plane) + change);
}

/** Whether water in the cell could fall. */
export function hangs(cell: i32): bool {
  return get(cell - LAYER, MATERIAL) <= SNOW && get(cell - LAYER, LEVEL) < FULL;
}

/** Must follow when a block, ice or lava appears higher than it was. */
export function raiseSkyline(cell: i32): void {
  store<i32>(SKYLINE, max(setting(SKYLINE), heightOf(cell)));
}

export function setMaterial(cell: i32, material: i32): void {
  set(cell, MATERIAL, material);
  set(cell, TRAITS, get(material, TRAITS_TABLE));
}

export function bookHeat(steps: i32): void {
  store<f64>(BOOKED_HEAT, load<f64>(BOOKED_HEAT) + steps);
}

export function setBookedTemperature(cell: i32, step: i32): void {
  bookHeat(step - get(cell, TEMPERATURE));
  set(cell, TEMPERATURE, step);
  stirFor(layerOf(cell), CONDUCTING, rowBit(cell));
}

export function drain(cell: i32, levels: i32): void {
  add(cell, LEVEL, -levels);
  if (get(cell, LEVEL) === 0) setMaterial(cell, AIR);
}

/** Gives `to` the mean temperature of the `held` levels in it and `levels` more from `from`. Returns the change. */
export function mixInto(from: i32, to: i32, levels: i32, held: i32): i32 {
  const difference = get(from, TEMPERATURE) - get(to, TEMPERATURE);
  const steps = divideByChance(abs(difference) * levels, held + levels, rankOf(to, draw(MIXING_DRAW)) >>> 16);
  const change = difference < 0 ? -steps : steps;
  add(to, TEMPERATURE, change);
  bookHeat(change);
  return change;
}

/** Moves levels, with their heat, and wakes nothing. Of water and snow, the greater part takes in the other. */
export function carry(from: i32, to: i32, levels: i32): void {
  const held = get(to, LEVEL);
  const difference = get(from, TEMPERATURE) - get(to, TEMPERATURE);
  if (difference !== 0) {
    // All of a cell that moves into air changes places with that air, whatever their capacities.
    if (setting(HEAT_CAPACITY_ON) && (held > 0 || levels < get(from, LEVEL))) mixInto(from, to, levels, held);
    else {
      // The share of the difference, rounded away from zero so that a trickle carries heat too.
      const total = held + levels;
      const heat = held === 0 ? difference : (difference * levels + (difference > 0 ? total - 1 : 1 - total)) / total;
      add(to, TEMPERATURE, heat);
      add(from, TEMPERATURE, -heat);
    }
  }
  if (levels > held) setMaterial(to, get(from, MATERIAL));
  set(to, LEVEL, held + levels);
  drain(from, levels);
}

export function wakeAfterFlow(cell: i32, isShallow: bool): void {
  if (isShallow) wakeShallow(cell);
  else wake(cell);
}

export function pour(from: i32, to: i32, levels: i32): void {
  const isWet = get(from, MATERIAL) !== LAVA;
  const wasShallow = get(from, LEVEL) < FULL;
  carry(from, to, levels);
  wakeAfterFlow(from, isWet && wasShallow);
  wakeAfterFlow(to, isWet && get(to, LEVEL) < FULL);
}
