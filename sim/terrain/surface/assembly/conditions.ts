/** Each test fills `PASSED` for the selected level. What it leaves at other cells has no meaning. */
import {
  ABOVE,
  BIOMES,
  BOUNDS,
  COLUMNS,
  FLAGS,
  FLUID_TOP,
  GROUND,
  MASK_LAYER_BYTES,
  PASSED,
  PLANE_BYTES,
  SURFACE_DEPTH,
} from '../addresses';
import { draw24 } from './hash';
import { hasCells, high, low } from './masks';

/** Beyond any sum of a height and a depth, and far from overflowing 16 bits. */
const MAX_BOUND: f32 = 4096;

function passRow(cell: i32, passed: v128): void {
  store<u16>(cell >> 3, i8x16.bitmask(passed), PASSED);
}

/** One byte lane for each of sixteen 32-bit truth values. */
function packRow(a: v128, b: v128, c: v128, d: v128): v128 {
  return i8x16.narrow_i16x8_s(i16x8.narrow_i32x4_s(a, b), i16x8.narrow_i32x4_s(c, d));
}

function fillLayer(y: i32, north: v128, south: v128): void {
  v128.store(y * MASK_LAYER_BYTES, north, PASSED);
  v128.store(y * MASK_LAYER_BYTES, south, PASSED + 16);
}

/** Passes whole columns by `FLAGS`, in the layers `from` to `to`. */
export function testFlags(from: i32, to: i32): void {
  for (let row = 0; row < COLUMNS; row += 16) passRow(from * COLUMNS + row, v128.load(row, FLAGS));
  const north = v128.load(from * MASK_LAYER_BYTES, PASSED);
  const south = v128.load(from * MASK_LAYER_BYTES, PASSED + 16);
  for (let y = from + 1; y <= to; y++) fillLayer(y, north, south);
}

/** Adds the columns of one biome to `FLAGS`. */
export function flagBiome(biome: i32): void {
  const wanted = i8x16.splat(i8(biome));
  for (let row = 0; row < COLUMNS; row += 16) {
    v128.store(row, v128.or(v128.load(row, FLAGS), i8x16.eq(v128.load(row, BIOMES), wanted)), FLAGS);
  }
}

function within(at: i32, min: f32, max: f32): v128 {
  return v128.and(f32x4.ge(v128.load(at), f32x4.splat(min)), f32x4.le(v128.load(at), f32x4.splat(max)));
}

export function testRange(plane: i32, min: f32, max: f32, from: i32, to: i32): void {
  for (let row = 0; row < COLUMNS; row += 16) {
    const at = plane + row * 4;
    const flags = packRow(
      within(at, min, max),
      within(at + 16, min, max),
      within(at + 32, min, max),
      within(at + 48, min, max),
    );
    v128.store(row, flags, FLAGS);
  }
  testFlags(from, to);
}

export function testGradient(key: i32, trueTo: f64, falseFrom: f64): void {
  for (let y = low; y <= high; y++) {
    if (y <= trueTo || y >= falseFrom) {
      const all = i8x16.splat(y <= trueTo ? -1 : 0);
      fillLayer(y, all, all);
    } else if (hasCells(y)) {
      const chance = i32x4.splat(i32(ceil(((falseFrom - y) / (falseFrom - trueTo)) * 0x1000000)));
      for (let cell = y * COLUMNS; cell < (y + 1) * COLUMNS; cell += 16) {
        const passed = packRow(
          i32x4.lt_s(draw24(key, cell), chance),
          i32x4.lt_s(draw24(key, cell + 4), chance),
          i32x4.lt_s(draw24(key, cell + 8), chance),
          i32x4.lt_s(draw24(key, cell + 12), chance),
        );
        passRow(cell, passed);
      }
    }
  }
}

export function setSurfaceDepth(noise: i32, key: i32): void {
  for (let at = 0; at < PLANE_BYTES; at += 16) {
    const smooth = f32x4.add(f32x4.mul(v128.load(noise + at), f32x4.splat(2.75)), f32x4.splat(3));
    const jitter = f32x4.mul(f32x4.convert_i32x4_s(draw24(key, at >> 2)), f32x4.splat(0.25 / 0x1000000));
    v128.store(at, f32x4.trunc(f32x4.add(smooth, jitter)), SURFACE_DEPTH);
  }
}

/** Sets `BOUNDS` to offset + surface depth * multiplier + trunc((secondary + 1) / 2 * range). */
export function setBounds(offset: f32, multiplier: f32, secondary: i32, range: f32): void {
  for (let at = 0; at < PLANE_BYTES; at += 16) {
    let bound = f32x4.add(f32x4.splat(offset), f32x4.mul(v128.load(at, SURFACE_DEPTH), f32x4.splat(multiplier)));
    if (range !== 0) {
      const doubled = f32x4.add(v128.load(secondary + at), f32x4.splat(1));
      bound = f32x4.add(bound, f32x4.trunc(f32x4.mul(doubled, f32x4.splat(range / 2))));
    }
    const whole = i32x4.trunc_sat_f32x4_s(
      f32x4.pmin(f32x4.pmax(bound, f32x4.splat(-MAX_BOUND)), f32x4.splat(MAX_BOUND)),
    );
    v128.store64_lane(at >> 1, i16x8.narrow_i32x4_s(whole, whole), 0, BOUNDS);
  }
}

export function addGroundToBounds(): void {
  for (let column = 0; column < COLUMNS; column += 8) {
    v128.store(column * 2, i16x8.add(v128.load(column * 2, BOUNDS), v128.load8x8_u(column, GROUND)), BOUNDS);
  }
}

/** Passes where the byte in `depths`, which is `ABOVE` or `BELOW`, is at most the column's bound. */
export function testStoneDepth(depths: i32): void {
  for (let row = 0; row < COLUMNS; row += 16) {
    const west = v128.load(row * 2, BOUNDS);
    const east = v128.load(row * 2, BOUNDS + 16);
    const limit = i8x16.narrow_i16x8_u(west, east);
    const possible = ~i8x16.bitmask(i8x16.narrow_i16x8_s(west, east));
    const end = (high + 1) * COLUMNS;
    for (let cell = low * COLUMNS + row; cell < end; cell += COLUMNS) {
      store<u16>(cell >> 3, i8x16.bitmask(i8x16.le_u(v128.load(depths + cell), limit)) & possible, PASSED);
    }
  }
}

/** For eight cells. The masks are all ones where that term of `testHeight` counts. */
function reachesBound(cell: i32, y: v128, stoneMask: v128, fluidMask: v128): v128 {
  const height = i16x8.add(y, v128.and(v128.load8x8_u(cell, ABOVE), stoneMask));
  const fluidTop = v128.and(v128.load8x8_u(cell, FLUID_TOP), fluidMask);
  const dry = v128.and(i16x8.eq(fluidTop, i16x8.splat(0)), fluidMask);
  return v128.or(dry, i16x8.ge_s(height, i16x8.add(v128.load((cell & (COLUMNS - 1)) * 2, BOUNDS), fluidTop)));
}

/** Passes where y, plus the stone depth if asked, reaches the bound. `fromWater` adds the water height to the bound. */
export function testHeight(addStoneDepth: bool, fromWater: bool): void {
  const stoneMask = i16x8.splat(addStoneDepth ? -1 : 0);
  const fluidMask = i16x8.splat(fromWater ? -1 : 0);
  for (let y = low; y <= high; y++) {
    if (!hasCells(y)) continue;
    // Stone depths and water heights are both stored less 1.
    const height = i16x8.splat(i16(y + i32(addStoneDepth) - i32(fromWater)));
    for (let cell = y * COLUMNS; cell < (y + 1) * COLUMNS; cell += 16) {
      const west = reachesBound(cell, height, stoneMask, fluidMask);
      passRow(cell, i8x16.narrow_i16x8_s(west, reachesBound(cell + 8, height, stoneMask, fluidMask)));
    }
  }
}
