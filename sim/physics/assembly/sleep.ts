/**
 * Who must look again after a change. Sleep never alters a result: whatever sleeps would have done nothing, which
 * the tests check against a reference in which nothing sleeps.
 */
import {
  CONDUCTING,
  DRIFTING,
  DUE_LAYERS,
  FALL_LAYERS,
  FALL_ROWS,
  LAYER,
  LEVEL,
  LEVEL_LAYERS,
  SPREAD_LAYERS,
  UNSWEPT,
} from '../addresses';
import { QUENCH_LEVELS } from '../tuning';
import { heightOf, layerOf } from './slots';

export const ALL_ROWS = 0xffff;
export const EVEN_ROWS = 0x5555;
/** Less water than this, in mid-air, is a drop: it can do nothing to the water or lava around it. */
export const DROP_LEVELS = QUENCH_LEVELS;
const BOTH_PARITIES = 3;
/** The masks of the three kinds of flow lie side by side, and this is a bit in each. */
const EACH_FLOW: u64 = 0x100010001;
const MAX_HEIGHT = 256;

export function rowBit(cell: i32): i32 {
  return 1 << ((cell >> 4) & 15);
}

/** The address of the byte that says for which parities an exchange has rows due at a height. */
export function dueFlags(y: i32, due: i32): i32 {
  return DUE_LAYERS + 4 * y + ((due - CONDUCTING) >> 2);
}

/** The address of the byte that says whether a film may lie at a height. */
export function filmFlag(y: i32): i32 {
  return DUE_LAYERS + 4 * y + 3;
}

/** Must follow a change, in these rows, to the field of one exchange between pairs, which `due` names. */
export function stirFor(layer: i32, due: i32, rows: i32): void {
  if (rows === 0) return;
  store<u8>(dueFlags(heightOf(layer), due), BOTH_PARITIES);
  store<u32>(layer + due, load<u32>(layer + due) | (rows * 0x10001));
  store<u16>(layer, load<u16>(layer, UNSWEPT) | rows, UNSWEPT);
}

/** Wakes all the slow rules for a cell's row. In the row above it wakes those that ask what a cell lies on. */
export function stir(cell: i32): void {
  const layer = layerOf(cell);
  const bit = i16x8.splat(rowBit(cell) as i16);
  v128.store(layer, v128.or(v128.load(layer, CONDUCTING), bit), CONDUCTING);
  store<u64>(layer, load<u64>(layer, LAYER + DRIFTING) | i64x2.extract_lane(bit, 0), LAYER + DRIFTING);
  const flags = dueFlags(heightOf(cell), CONDUCTING);
  store<u32>(flags, BOTH_PARITIES * 0x01010101);
  store<u16>(flags, BOTH_PARITIES * 0x0101, 6);
}

/** Wakes a cell's row, and the row above, for one kind of flow. */
export function wakeFor(cell: i32, rows: i32, layers: i32): void {
  const header = layerOf(cell) + rows;
  const bit = rowBit(cell);
  store<u16>(header, load<u16>(header) | bit);
  store<u16>(header + LAYER, load<u16>(header + LAYER) | bit);
  store<u16>(layers + heightOf(cell), 0x101);
}

/** Wakes a cell's row for falling, and no other. */
export function keepFalling(cell: i32): void {
  store<u16>(layerOf(cell), load<u16>(layerOf(cell), FALL_ROWS) | rowBit(cell), FALL_ROWS);
  store<u8>(heightOf(cell), 1, FALL_LAYERS);
}

/** Must follow every change to a cell's material or level. */
export function wake(cell: i32): void {
  const layer = layerOf(cell);
  const y = heightOf(cell);
  const bits = (rowBit(cell) as u64) * EACH_FLOW;
  stir(cell);
  store<u64>(layer, load<u64>(layer, FALL_ROWS) | bits, FALL_ROWS);
  store<u64>(layer, load<u64>(layer, LAYER + FALL_ROWS) | bits, LAYER + FALL_ROWS);
  store<u16>(y, 0x101, FALL_LAYERS);
  store<u16>(y, 0x101, SPREAD_LAYERS);
  store<u16>(y, 0x101, LEVEL_LAYERS);
  // A drop falls without stirring the air that it passes, and this change may have stopped one.
  if ((load<u8>(cell, LAYER + LEVEL) as u32) - 1 < ((DROP_LEVELS - 1) as u32)) stir(cell + LAYER);
}

/** Does for `wake` where water or snow has come or gone in a cell that was not full and still is not. */
export function wakeShallow(cell: i32): void {
  if (load<u8>(cell, LAYER + LEVEL) > 0) {
    wake(cell);
    return;
  }
  const layer = layerOf(cell);
  const y = heightOf(cell);
  stir(cell);
  store<u64>(layer, load<u64>(layer, FALL_ROWS) | ((rowBit(cell) as u64) * EACH_FLOW), FALL_ROWS);
  store<u8>(y, 1, FALL_LAYERS);
  store<u8>(y, 1, SPREAD_LAYERS);
  store<u8>(y, 1, LEVEL_LAYERS);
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
