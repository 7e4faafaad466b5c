/** One octave of gradient noise at one point. The four lanes are the corners of its lattice cell in x and z. */
import { mix32x4 } from '../surface/assembly/hash';

// Odd constants that spread lattice coordinates over 32 bits.
const SPREAD_X: i32 = 0x9e3779b1;
const SPREAD_Y: i32 = 0x85ebca77;
const SPREAD_Z: i32 = 0xc2b2ae3d;

/** Lattice coordinates of the corners along one axis, which wraps after `cells`. */
function corners(place: f64, side: v128, cells: i32): v128 {
  const first = i32(place) < cells ? i32(place) : 0;
  const cell = i32x4.add(i32x4.splat(first), side);
  return v128.and(cell, i32x4.ne(cell, i32x4.splat(cells)));
}

/** The offsets from each corner to the point, along one axis. */
function offsets(place: f64, side: v128): v128 {
  return f32x4.sub(f32x4.splat(f32(place - floor(place))), side);
}

function weights(offset: v128): v128 {
  const t = f32x4.sub(f32x4.splat(1), f32x4.abs(offset));
  return f32x4.mul(f32x4.mul(t, t), f32x4.sub(f32x4.splat(3), f32x4.add(t, t)));
}

/** The gradient at a lattice point is three signed bytes of its hash. */
function slope(points: v128, x: v128, y: v128, z: v128): v128 {
  const bits = mix32x4(points);
  const alongX = f32x4.mul(f32x4.convert_i32x4_s(i32x4.shr_s(bits, 24)), x);
  const alongY = f32x4.mul(f32x4.convert_i32x4_s(i32x4.shr_s(i32x4.shl(bits, 8), 24)), y);
  const alongZ = f32x4.mul(f32x4.convert_i32x4_s(i32x4.shr_s(i32x4.shl(bits, 16), 24)), z);
  return f32x4.add(f32x4.add(alongX, alongY), alongZ);
}

function latticePoints(key: i32, x: f64, z: f64, cellsX: i32, cellsZ: i32): v128 {
  const alongX = i32x4.mul(corners(x, i32x4(0, 1, 0, 1), cellsX), i32x4.splat(SPREAD_X));
  const alongZ = i32x4.mul(corners(z, i32x4(0, 0, 1, 1), cellsZ), i32x4.splat(SPREAD_Z));
  return i32x4.add(alongX, v128.xor(alongZ, i32x4.splat(key)));
}

function blend(values: v128, x: v128, z: v128): f32 {
  const parts = f32x4.mul(values, f32x4.mul(weights(x), weights(z)));
  const pairs = f32x4.add(parts, v128.shuffle<f32>(parts, parts, 2, 3, 0, 1));
  return f32x4.extract_lane(pairs, 0) + f32x4.extract_lane(pairs, 1);
}

/** Coordinates are in lattice cells, from 0 to one past the number of cells. */
export function planeNoise(key: i32, x: f64, z: f64, cellsX: i32, cellsZ: i32): f32 {
  const toX = offsets(x, f32x4(0, 1, 0, 1));
  const toZ = offsets(z, f32x4(0, 0, 1, 1));
  return blend(slope(latticePoints(key, x, z, cellsX, cellsZ), toX, f32x4.splat(0), toZ), toX, toZ);
}

export function solidNoise(key: i32, x: f64, y: f64, z: f64, cellsX: i32, cellsZ: i32): f32 {
  const toX = offsets(x, f32x4(0, 1, 0, 1));
  const toZ = offsets(z, f32x4(0, 0, 1, 1));
  const fromUnder = offsets(y, f32x4.splat(0));
  const fromOver = offsets(y, f32x4.splat(1));
  const under = i32x4.add(latticePoints(key, x, z, cellsX, cellsZ), i32x4.splat(i32(y) * SPREAD_Y));
  const over = i32x4.add(under, i32x4.splat(SPREAD_Y));
  const values = f32x4.add(
    f32x4.mul(weights(fromUnder), slope(under, toX, fromUnder, toZ)),
    f32x4.mul(weights(fromOver), slope(over, toX, fromOver, toZ)),
  );
  return blend(values, toX, toZ);
}
