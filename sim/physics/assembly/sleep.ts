/**
 * Who must look again after a change. Sleep never alters a result: whatever sleeps would have done nothing, which
 * the tests check against a reference in which nothing sleeps.
 */
import {
  CONDUCTING,
  DUE_LAYERS,
  FALL_LAYERS,
  FALL_ROWS,
  LAYER,
  LEVEL_LAYERS,
  LEVEL_ROWS,
  SPREAD_LAYERS,
  SPREAD_ROWS,
  UNSWEPT,
} from '../addresses';
import { heightOf, layerOf } from './slots';

export const ALL_ROWS = 0xffff;
export const EVEN_ROWS = 0x5555;
const BOTH_PARITIES = 3;
/** `BOTH_PARITIES` for each exchange at a height. */
export const ALL_DUE = 0x03030303;
const MAX_HEIGHT = 256;

export function rowBit(cell: i32): i32 {
  return 1 << ((cell >> 4) & 15);
}

/** The address of the byte that says for which parities an exchange has rows due at a height. */
export function dueFlags(y: i32, due: i32): i32 {
  return DUE_LAYERS + 4 * y + ((due - CONDUCTING) >> 2);
}

/** Must follow a change, in these rows, to the field of one exchange between pairs, which `due` names. */
export function stirFor(layer: i32, due: i32, rows: i32): void {
  if (rows === 0) return;
  store<u8>(dueFlags(heightOf(layer), due), BOTH_PARITIES);
  store<u32>(layer + due, load<u32>(layer + due) | (rows * 0x10001));
  store<u16>(layer, load<u16>(layer, UNSWEPT) | rows, UNSWEPT);
}

/** Wakes all the slow rules for a cell's row, and for the row above, which lies on it. */
export function stir(cell: i32): void {
  const masks = layerOf(cell) + CONDUCTING;
  const bit = i16x8.splat(rowBit(cell) as i16);
  v128.store(masks, v128.or(v128.load(masks), bit));
  v128.store(masks, v128.or(v128.load(masks, LAYER), bit), LAYER);
  store<u64>(4 * heightOf(cell), ((ALL_DUE as u64) << 32) | ALL_DUE, DUE_LAYERS);
}

/** Wakes a cell's row, and the row above, for one kind of flow. */
export function wakeFor(cell: i32, rows: i32, layers: i32): void {
  const header = layerOf(cell) + rows;
  const bit = rowBit(cell);
  store<u16>(header, load<u16>(header) | bit);
  store<u16>(header + LAYER, load<u16>(header + LAYER) | bit);
  store<u16>(layers + heightOf(cell), 0x101);
}

/** Must follow every change to a cell's material or level. */
export function wake(cell: i32): void {
  stir(cell);
  wakeFor(cell, FALL_ROWS, FALL_LAYERS);
  wakeFor(cell, SPREAD_ROWS, SPREAD_LAYERS);
  wakeFor(cell, LEVEL_ROWS, LEVEL_LAYERS);
}

function awakeBits(flags: i32): i32 {
  return i8x16.bitmask(i8x16.gt_s(v128.load(flags), i8x16.splat(0)));
}

/** The first y from `from` up at which a row is awake, or one well above any planet. */
export function nextAwake(layers: i32, from: i32): i32 {
  for (let y = from; y <= MAX_HEIGHT; y += 16) {
    const bits = awakeBits(layers + y);
    if (bits) return y + ctz(bits);
  }
  return 2 * MAX_HEIGHT;
}

/** The first y from `from` down at which a row is awake, or -1. */
export function lastAwake(layers: i32, from: i32): i32 {
  for (let y = from; y >= 0; y -= 16) {
    const bits = awakeBits(layers + y - 15);
    if (bits) return y + 16 - clz(bits);
  }
  return -1;
}
