/**
 * A Minecraft 1.12.2 vein: a line of spheres, thickest in the middle. Coordinates are relative to its origin,
 * so that it has the same blocks seen from any chunk, and whole numbers are the centres of blocks.
 */
import { BLOCKS, CORE, MAX_VEIN_SIZE, SWELLS, VEIN_OFFSET } from '../addresses';
import { COLUMN_BYTES, COVER, inSet, laneBits, OUTER, PROFILES, RADII, rowAt } from './memory';

/** The bit of a `COVER` row that stands for x = 0, and the layer that stands for y = 0. */
const COVER_X = 6;
const COVER_Y = 8;

let fromX: f32 = 0;
let fromY: f32 = 0;
let fromZ: f32 = 0;
/** The move from one sphere's centre to the next. */
let stepX: f32 = 0;
let stepY: f32 = 0;
let stepZ: f32 = 0;
let outerCount = 0;

/** The game's table of 65,536 sines. `NativeMath` is compiled into the kernel, so every engine agrees. */
function tableSine(radians: f32, shift: f32): f32 {
  const entry = i32(radians * f32(10430.378) + shift) & 65535;
  return f32(NativeMath.sin((f64(entry) * NativeMath.PI) / 32768));
}

export function prepareProfiles(): void {
  for (let size = 1; size <= MAX_VEIN_SIZE; size++) {
    for (let k = 0; k < size; k++) {
      store<f32>(PROFILES + size * COLUMN_BYTES + 4 * k, 1 + tableSine(NativeMathf.PI * (f32(k) / f32(size)), 0));
    }
  }
}

/** `turn` is in [0, 1), the lifts are 0 to 2, and `SWELLS` holds the rest of the draws. */
export function shapeVein(size: i32, turn: f32, firstLift: i32, lastLift: i32): void {
  const angle = turn * NativeMathf.PI;
  const sine = tableSine(angle, 0);
  const cosine = tableSine(angle, 16384);
  fromX = f32(VEIN_OFFSET) + (sine * f32(size)) / 8 - 0.5;
  fromZ = f32(VEIN_OFFSET) + (cosine * f32(size)) / 8 - 0.5;
  fromY = f32(firstLift) - 2.5;
  stepX = -sine / 4;
  stepZ = -cosine / 4;
  stepY = f32(lastLift - firstLift) / f32(size);
  for (let at = 0; at < 4 * size; at += 16) {
    const swell = f32x4.mul(v128.load(PROFILES + size * COLUMN_BYTES + at), v128.load(SWELLS + at));
    v128.store(RADII + at, f32x4.add(f32x4.mul(swell, f32x4.splat(f32(size) / 32)), f32x4.splat(0.5)));
  }
  listOuterSpheres(size);
}

/** Just the block at the origin, as for emeralds. */
export function shapeSingle(): void {
  fromX = fromY = fromZ = 0;
  store<f32>(RADII, 0.5);
  listOuterSpheres(1);
}

/** In a large vein most spheres lie inside a near one, and add no block. */
function listOuterSpheres(size: i32): void {
  // Lengths are in 2^-20 blocks. The gap is rounded up, so that a sphere is kept when in doubt.
  const unit: f32 = 1048576;
  const gap = i32(sqrt(stepX * stepX + stepY * stepY + stepZ * stepZ) * unit) + 2;
  for (let k = size - 1, covered = 0; k >= 0; k--) {
    const radius = i32(load<f32>(RADII + 4 * k) * unit);
    store<i32>(OUTER + 4 * k, select(0, radius, radius < covered));
    covered = max(covered, radius) - gap;
  }
  let count = 0;
  for (let k = 0, covered = 1; k < size; k++) {
    const radius = load<i32>(OUTER + 4 * k);
    store<i32>(OUTER + 4 * count, k);
    count += i32(radius >= max(covered, 1));
    covered = max(covered, radius) - gap;
  }
  outerCount = count;
}

/** Writes to `CORE` the block that lies deepest in a sphere. False if the vein covers no block at all. */
export function findCore(): bool {
  let deepest: f32 = 0;
  for (let i = 0; i < outerCount; i++) {
    const k = load<i32>(OUTER + 4 * i);
    const radius = load<f32>(RADII + 4 * k);
    const centre = f32x4(fromX + stepX * f32(k), fromY + stepY * f32(k), fromZ + stepZ * f32(k), 0);
    const block = f32x4.nearest(centre);
    const apart = f32x4.sub(block, centre);
    const squares = f32x4.mul(apart, apart);
    const distance = f32x4.extract_lane(squares, 0) + f32x4.extract_lane(squares, 1) + f32x4.extract_lane(squares, 2);
    if (radius * radius - distance <= deepest) continue;
    deepest = radius * radius - distance;
    v128.store(CORE, i32x4.trunc_sat_f32x4_s(block));
  }
  return deepest > 0;
}

/** Two to the power of each whole number in the lanes, as floats. */
function powersOfTwo(n: v128): v128 {
  // Adding 2^23 leaves an integer in a float's low bits; from there it moves into the exponent.
  return i32x4.shl(f32x4.add(n, f32x4.splat(8388608 + 127)), 23);
}

/** Adds a sphere to `COVER`, four z at a time. Returns a bit for each layer that it touched. */
function coverSphere(k: i32, originX: i32, originZ: i32): i32 {
  const radius = load<f32>(RADII + 4 * k);
  if (abs(fromX + stepX * f32(k) + f32(originX) - 7.5) > radius + 8) return 0;
  const centreY = fromY + stepY * f32(k);
  const centreZ = fromZ + stepZ * f32(k);
  const centreX = f32x4.splat(fromX + stepX * f32(k) + f32(COVER_X));
  const firstY = i32(ceil(centreY - radius));
  const lastY = i32(floor(centreY + radius));
  const lastZ = min(i32(floor(centreZ + radius)) + originZ, 15);
  let layers = 0;
  for (let z = max(i32(ceil(centreZ - radius)) + originZ, 0) & ~3; z <= lastZ; z += 4) {
    const apartZ = f32x4.sub(f32x4.add(f32x4.splat(f32(z - originZ)), f32x4(0, 1, 2, 3)), f32x4.splat(centreZ));
    const left = f32x4.sub(f32x4.splat(radius * radius), f32x4.mul(apartZ, apartZ));
    for (let y = firstY; y <= lastY; y++) {
      const apartY = f32(y) - centreY;
      const half = f32x4.sqrt(f32x4.pmax(f32x4.sub(left, f32x4.splat(apartY * apartY)), f32x4.splat(0)));
      const start = f32x4.add(f32x4.floor(f32x4.sub(centreX, half)), f32x4.splat(1));
      const end = f32x4.ceil(f32x4.add(centreX, half));
      const at = COVER + ((y + COVER_Y) * 16 + z) * 4;
      const run = f32x4.pmax(f32x4.sub(powersOfTwo(end), powersOfTwo(start)), f32x4.splat(0));
      v128.store(at, v128.or(v128.load(at), i32x4.trunc_sat_f32x4_s(run)));
    }
    layers = (2 << (lastY + COVER_Y)) - (1 << (firstY + COVER_Y));
  }
  return layers;
}

/** Turns what the vein covers of `MATERIAL_SET` into `ore`. The origin is relative to the chunk, and may lie outside. */
export function fillVein(originX: i32, originY: i32, originZ: i32, height: i32, ore: i32): void {
  let layers = 0;
  for (let i = 0; i < outerCount; i++) layers |= coverSphere(load<i32>(OUTER + 4 * i), originX, originZ);
  for (; layers !== 0; layers &= layers - 1) {
    const y = originY + ctz(layers) - COVER_Y;
    const cover = COVER + ctz(layers) * 64;
    let rows = 0;
    for (let z = 0; z < 16; z += 4) rows |= i32x4.bitmask(i32x4.ne(v128.load(cover + 4 * z), i32x4.splat(0))) << z;
    for (; rows !== 0; rows &= rows - 1) {
      const z = ctz(rows);
      const bits = i16x8.splat(i16((u64(load<u32>(cover + 4 * z)) << 32) >> (32 + COVER_X - originX)));
      store<u32>(cover + 4 * z, 0);
      if (u32(y) >= u32(height)) continue;
      const spread = i8x16.shuffle(bits, bits, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1);
      const covered = i8x16.eq(v128.and(spread, laneBits()), laneBits());
      const blocks = v128.load(BLOCKS + rowAt(y, z));
      v128.store(BLOCKS + rowAt(y, z), v128.bitselect(i8x16.splat(i8(ore)), blocks, v128.and(covered, inSet(blocks))));
    }
  }
}
