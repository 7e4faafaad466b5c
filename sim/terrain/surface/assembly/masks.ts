/**
 * Sets of cells as bit masks. Level 0 is the rock that no rule has claimed; level n + 1 is the part of level n
 * that passed a condition. Tests and painting work on the selected level, and skip its empty layers.
 */
import { BAND_COUNT, BANDS, BLOCKS, COLUMNS, MASK_BYTES, MASK_LAYER_BYTES, MASKS, PASSED, SPANS } from '../addresses';

let selected = 0;
export let low = 0;
export let high = 0;

export function lowestLayer(): i32 {
  return low;
}

export function highestLayer(): i32 {
  return high;
}

export function setSpan(level: i32, lowest: i32, highest: i32): void {
  store<i32>(level * 8, lowest, SPANS);
  store<i32>(level * 8, highest, SPANS + 4);
}

/** The selected cells that are still unclaimed, for half a layer. `at` is a byte offset into a mask. */
function liveCells(at: i32): v128 {
  return v128.and(v128.load(selected * MASK_BYTES + at, MASKS), v128.load(at, MASKS));
}

export function hasCells(y: i32): bool {
  return v128.any_true(v128.or(liveCells(y * MASK_LAYER_BYTES), liveCells(y * MASK_LAYER_BYTES + 16)));
}

/** Selects a level. Returns whether it has any unclaimed cell. */
export function select(level: i32): bool {
  selected = level;
  low = load<i32>(level * 8, SPANS);
  high = load<i32>(level * 8, SPANS + 4);
  while (low <= high && !hasCells(low)) low++;
  while (low <= high && !hasCells(high)) high--;
  setSpan(level, low, high);
  return low <= high;
}

/** Makes the next level the selected cells that passed the latest test, or those that failed it. */
export function narrow(inverted: bool): void {
  const flip = i8x16.splat(inverted ? -1 : 0);
  const next = (selected + 1) * MASK_BYTES;
  for (let at = low * MASK_LAYER_BYTES; at < (high + 1) * MASK_LAYER_BYTES; at += 16) {
    v128.store(next + at, v128.and(liveCells(at), v128.xor(v128.load(at, PASSED), flip)), MASKS);
  }
  setSpan(selected + 1, low, high);
}

/** Takes the selected cells among 64 out of level 0, and returns them. */
function claim(at: i32): u64 {
  const unclaimed = load<u64>(at, MASKS);
  const cells = unclaimed & load<u64>(selected * MASK_BYTES + at, MASKS);
  store<u64>(at, unclaimed ^ cells, MASKS);
  return cells;
}

export function paint(material: i32): void {
  const materials = i8x16.splat(i8(material));
  const byteOfLane = i8x16(0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1);
  const bitOfLane = i8x16(1, 2, 4, 8, 16, 32, 64, -128, 1, 2, 4, 8, 16, 32, 64, -128);
  for (let at = low * MASK_LAYER_BYTES; at < (high + 1) * MASK_LAYER_BYTES; at += 8) {
    for (let cells = claim(at), cell = at * 8; cells !== 0; cells >>= 16, cell += 16) {
      const bits = v128.and(i8x16.swizzle(i32x4.splat(i32(cells)), byteOfLane), bitOfLane);
      v128.store(cell, v128.bitselect(materials, v128.load(cell, BLOCKS), i8x16.eq(bits, bitOfLane)), BLOCKS);
    }
  }
}

/** Paints the badlands bands, which the noise in `offsets` bends. */
export function paintBands(offsets: i32): void {
  for (let at = low * MASK_LAYER_BYTES; at < (high + 1) * MASK_LAYER_BYTES; at += 8) {
    for (let cells = claim(at); cells !== 0; cells &= cells - 1) {
      const cell = at * 8 + i32(ctz(cells));
      const offset = i32(floor(4 * f64(load<f32>(offsets + (cell % COLUMNS) * 4)) + 0.5));
      const band = (((cell / COLUMNS + offset) % BAND_COUNT) + BAND_COUNT) % BAND_COUNT;
      store<u8>(cell, load<u8>(band, BANDS), BLOCKS);
    }
  }
}
