/** Randomness that depends on seed, tick and position alone. A hash picks where a layer starts in a table of bytes. */
import { CHANCE_KEY, NOISE, NOISE_BYTES, PLANE, POSITION, SINK } from '../addresses';
import { all } from './lanes';
import { layerOf, setting } from './slots';

// Each use draws numbers of its own. A process of pairs has three: one for each axis.
export const ORDER_DRAW = 0;
export const LEVELLING_DRAW = 1;
export const SKY_DRAW = 2;
export const PHASE_DRAW = 3;
export const RAIN_DRAW = 4;
export const SURFACE_DRAW = 5;
export const CONDUCTION_DRAW = 6;
export const SEEPAGE_DRAW = 9;
export const DRIFT_DRAW = 12;
export const MIXING_DRAW = 15;
export const GROWTH_DRAW = 16;

let tickKey: u32 = 0;

export function mix(value: u32): u32 {
  let h = (value ^ (value >>> 16)) * 0x7feb352d;
  h = (h ^ (h >>> 15)) * 0x846ca68b;
  return h ^ (h >>> 16);
}

export function fillNoise(): void {
  for (let i = 0; i < NOISE_BYTES + PLANE; i++) store<u8>(NOISE + i, mix(i + 1) >>> 24);
}

export function beginDraws(time: u32): void {
  tickKey = mix(mix(setting(CHANCE_KEY)) + time);
}

export function draw(use: i32): u32 {
  return mix(tickKey + use);
}

/** What to add to the address of a cell in `layer` to find its random byte. */
export function noiseOffset(layer: i32, use: i32): i32 {
  const offset = NOISE + (mix(tickKey ^ load<u32>(layer, POSITION) ^ (use << 24)) & (NOISE_BYTES - 1)) - layer;
  // Otherwise V8 moves the hash into the branch of the caller's loop that uses it, and repeats it for each row.
  store<i32>(SINK, offset);
  return offset;
}

/** A random number that no other cell shares. */
export function rankOf(cell: i32, key: u32): u32 {
  return mix(key ^ (load<u32>(layerOf(cell), POSITION) << 8) ^ (cell & (PLANE - 1)));
}

/** Divides, and rounds up as often as makes the mean exact. `luck` is a random number of 16 bits. */
export function divideByChance(dividend: u32, divisor: u32, luck: u32): i32 {
  return (dividend + ((luck * divisor) >>> 16)) / divisor;
}

/** The lanes that miss their chance, which is in 256. */
export function misses(noise: v128, chances: v128): v128 {
  return i8x16.eq(i8x16.sub_sat_u(chances, noise), all(0));
}
