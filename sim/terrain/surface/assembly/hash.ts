/** `mix32` of sim/random.ts, in four lanes. */
export function mix32x4(value: v128): v128 {
  let h = i32x4.mul(v128.xor(value, i32x4.shr_u(value, 16)), i32x4.splat(0x7feb352d));
  h = i32x4.mul(v128.xor(h, i32x4.shr_u(h, 15)), i32x4.splat(0x846ca68b));
  return v128.xor(h, i32x4.shr_u(h, 16));
}

export function mix32(value: i32): i32 {
  let h = (value ^ (value >>> 16)) * 0x7feb352d;
  h = (h ^ (h >>> 15)) * 0x846ca68b;
  return h ^ (h >>> 16);
}

/** Random integers below 2^24 for four cells in a row. */
export function draw24(key: i32, firstCell: i32): v128 {
  return i32x4.shr_u(mix32x4(i32x4.add(i32x4.splat(key + firstCell), i32x4(0, 1, 2, 3))), 8);
}
