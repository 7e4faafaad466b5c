/** Gradient noise on a lattice that wraps in x and z, for the 256 columns of a chunk at once. */
import { NOISE_ROWS } from '../addresses';
import { mix32, mix32x4 } from './hash';

// For each z of the chunk: its lattice row, its place between that row and the next, and that place eased.
const ROWS = NOISE_ROWS;
const PLACES = ROWS + 64;
const EASED = PLACES + 64;
// For each lattice row that the chunk touches: the keys of the lattice lines under and over the layer.
const ROW_KEYS = EASED + 64;

// Gradients are looked up as the top byte of a float, which can spell a half but not 1.
const P: i8 = 0x3f;
const N: i8 = -0x41;

/** How the noise changes along z at the lattice row that `sampleRow` last saw. */
let slope = f32x4.splat(0);

function ease(t: v128): v128 {
  const inner = f32x4.add(f32x4.mul(t, f32x4.sub(f32x4.mul(t, f32x4.splat(6)), f32x4.splat(15))), f32x4.splat(10));
  return f32x4.mul(f32x4.mul(f32x4.mul(t, t), t), inner);
}

function lerp(t: v128, from: v128, to: v128): v128 {
  return f32x4.add(from, f32x4.mul(t, f32x4.sub(to, from)));
}

/** A swizzle index that picks one of the 16 gradients into each lane's top byte. */
function pickGradient(lineKey: v128, cell: v128): v128 {
  return v128.or(i32x4.shr_u(mix32x4(i32x4.add(lineKey, cell)), 4), i32x4.splat(0x808080));
}

function gradientZ(pick: v128): v128 {
  return i8x16.swizzle(i8x16(0, 0, 0, 0, P, P, N, N, P, P, N, N, 0, P, 0, N), pick);
}

function dotXY(pick: v128, x: v128, y: v128): v128 {
  const gradientX = i8x16.swizzle(i8x16(P, N, P, N, P, N, P, N, 0, 0, 0, 0, P, 0, N, 0), pick);
  const gradientY = i8x16.swizzle(i8x16(P, P, N, N, 0, 0, 0, 0, P, N, P, N, P, N, P, N), pick);
  return f32x4.add(f32x4.mul(gradientX, x), f32x4.mul(gradientY, y));
}

/** The noise on a lattice row, for four x that lie between the lattice cells `west` and `east`. Sets `slope`. */
function sampleRow(row: i32, west: v128, east: v128, x: v128, easedX: v128, y: v128, easedY: v128): v128 {
  const under = v128.load32_splat(ROW_KEYS + row * 8);
  const over = v128.load32_splat(ROW_KEYS + row * 8, 4);
  const underWest = pickGradient(under, west);
  const underEast = pickGradient(under, east);
  const overWest = pickGradient(over, west);
  const overEast = pickGradient(over, east);
  const fromEast = f32x4.sub(x, f32x4.splat(1));
  const fromOver = f32x4.sub(y, f32x4.splat(1));
  slope = lerp(
    easedY,
    lerp(easedX, gradientZ(underWest), gradientZ(underEast)),
    lerp(easedX, gradientZ(overWest), gradientZ(overEast)),
  );
  return lerp(
    easedY,
    lerp(easedX, dotXY(underWest, x, y), dotXY(underEast, fromEast, y)),
    lerp(easedX, dotXY(overWest, x, fromOver), dotXY(overEast, fromEast, fromOver)),
  );
}

function wrap(cell: v128, cells: i32): v128 {
  return i32x4.min_u(cell, i32x4.sub(cell, i32x4.splat(cells)));
}

/** Lattice coordinates of four blocks in a row, counted from the lattice cell in which the chunk starts. */
function positions(start: f64, step: f64, firstBlock: i32): v128 {
  const blocks = f32x4.add(f32x4.splat(f32(firstBlock)), f32x4(0, 1, 2, 3));
  return f32x4.add(f32x4.splat(f32(start - floor(start))), f32x4.mul(blocks, f32x4.splat(f32(step))));
}

/** In [0, 1): moves the lattice off the blocks, as the noise is 0 at every lattice point. */
function latticeShift(key: i32, axis: i32): f64 {
  return f64(mix32(key + axis) >>> 8) / 0x1000000;
}

/**
 * Adds one octave to a plane. `cellsX` by `cellsZ` lattice cells, each wider than a block, cover the planet.
 * `stepX` and `stepZ` are lattice cells per block, and `latticeY` is already in lattice cells.
 */
export function addOctave(
  plane: i32,
  noiseKey: i32,
  octave: i32,
  amplitude: f32,
  cellsX: i32,
  cellsZ: i32,
  stepX: f64,
  stepZ: f64,
  blockX: i32,
  blockZ: i32,
  latticeY: f64,
): void {
  const key = mix32(mix32(noiseKey) + octave);
  const startX = blockX * stepX + latticeShift(key, 1);
  const startY = latticeY + latticeShift(key, 2);
  const startZ = blockZ * stepZ + latticeShift(key, 3);

  for (let z = 0; z < 16; z += 4) {
    const position = positions(startZ, stepZ, z);
    const place = f32x4.sub(position, f32x4.floor(position));
    v128.store(ROWS + z * 4, i32x4.trunc_sat_f32x4_s(position));
    v128.store(PLACES + z * 4, place);
    v128.store(EASED + z * 4, ease(place));
  }
  const underKey = mix32(key ^ i32(floor(startY)));
  const overKey = mix32(key ^ (i32(floor(startY)) + 1));
  for (let row = load<i32>(ROWS, 60) + 1; row >= 0; row--) {
    const cell = (i32(startZ) + row) % cellsZ;
    store<i32>(ROW_KEYS + row * 8, mix32(underKey + cell));
    store<i32>(ROW_KEYS + row * 8, mix32(overKey + cell), 4);
  }

  const y = f32x4.splat(f32(startY - floor(startY)));
  const easedY = ease(y);
  const scale = f32x4.splat(2 * amplitude);
  for (let firstX = 0; firstX < 16; firstX += 4) {
    const position = positions(startX, stepX, firstX);
    const x = f32x4.sub(position, f32x4.floor(position));
    const easedX = ease(x);
    const west = wrap(i32x4.add(i32x4.trunc_sat_f32x4_s(position), i32x4.splat(i32(startX))), cellsX);
    const east = wrap(i32x4.add(west, i32x4.splat(1)), cellsX);
    let north = f32x4.splat(0);
    let northSlope = north;
    for (let row = 0, z = 0; z < 16; row++) {
      const south = f32x4.mul(scale, sampleRow(row, west, east, x, easedX, y, easedY));
      const southSlope = f32x4.mul(scale, slope);
      // Between two rows, the noise is a blend of two straight lines in z.
      const gap = f32x4.sub(f32x4.sub(south, southSlope), north);
      const gapSlope = f32x4.sub(southSlope, northSlope);
      for (; z < 16 && load<i32>(ROWS + z * 4) < row; z++) {
        const place = v128.load32_splat(PLACES + z * 4);
        const blend = f32x4.mul(v128.load32_splat(EASED + z * 4), f32x4.add(gap, f32x4.mul(gapSlope, place)));
        const value = f32x4.add(f32x4.add(north, f32x4.mul(northSlope, place)), blend);
        const at = plane + z * 64 + firstX * 4;
        v128.store(at, f32x4.add(v128.load(at), value));
      }
      north = south;
      northSlope = southSlope;
    }
  }
}
