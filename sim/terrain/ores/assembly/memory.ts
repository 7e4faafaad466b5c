/** What the kernel keeps for itself, and reading a chunk by rows: the 16 blocks along x are one vector. */
import { MATERIAL_SET, MAX_VEIN_SIZE, SCRATCH } from '../addresses';

/** One f32 for each sphere. */
export const COLUMN_BYTES = 4 * MAX_VEIN_SIZE;
export const RADII = SCRATCH;
/** One i32 for each sphere that is not inside another: its number. */
export const OUTER = RADII + COLUMN_BYTES;
/** A u32 for each of a chunk's 16 z in each of 16 layers round a vein's origin: which x the vein covers. */
export const COVER = OUTER + COLUMN_BYTES;
/** For each size, a column of 1 + sin(pi t). */
export const PROFILES = COVER + 16 * 16 * 4;
export const HALOS = PROFILES + (MAX_VEIN_SIZE + 1) * COLUMN_BYTES;

export function rowAt(y: i32, z: i32): i32 {
  return (y * 16 + z) * 16;
}

export function laneBits(): v128 {
  return i8x16(1, 2, 4, 8, 16, 32, 64, -128, 1, 2, 4, 8, 16, 32, 64, -128);
}

/** All ones in each lane whose material is in `MATERIAL_SET`. */
export function inSet(materials: v128): v128 {
  const byte = i8x16.shr_u(materials, 3);
  const low = i8x16.swizzle(v128.load(MATERIAL_SET), byte);
  const high = i8x16.swizzle(v128.load(MATERIAL_SET + 16), i8x16.sub(byte, i8x16.splat(16)));
  const bit = i8x16.swizzle(laneBits(), v128.and(materials, i8x16.splat(7)));
  return i8x16.eq(v128.and(v128.or(low, high), bit), bit);
}
