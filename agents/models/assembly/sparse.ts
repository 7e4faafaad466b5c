/**
 * Products of one band of sparse rows and a dense matrix. Row r's entries lie between the addresses `starts[r]` and
 * `starts[r + 1]`, and each is the index of a feature and its value.
 * Dense rows take `stride` bytes, which is a whole number of tiles.
 */

/** The bytes of 32 columns, whose sums fit in the registers. */
const TILE: usize = 128;
const ENTRY: usize = 8;

/** Adds to row r of `sums` the product of sparse row r and `matrix`. */
export function multiply(starts: usize, rows: usize, matrix: usize, stride: usize, sums: usize): void {
  for (let row: usize = 0; row < rows; row++) {
    const end = load<usize>(starts + 4 * row, 4);
    for (let tile: usize = 0; tile < stride; tile += TILE) {
      const to = sums + tile + stride * row;
      let sum0 = v128.load(to, 0);
      let sum1 = v128.load(to, 16);
      let sum2 = v128.load(to, 32);
      let sum3 = v128.load(to, 48);
      let sum4 = v128.load(to, 64);
      let sum5 = v128.load(to, 80);
      let sum6 = v128.load(to, 96);
      let sum7 = v128.load(to, 112);
      for (let entry = load<usize>(starts + 4 * row); entry < end; entry += ENTRY) {
        const at = matrix + tile + stride * load<usize>(entry);
        const value = v128.load32_splat(entry, 4);
        sum0 = f32x4.add(sum0, f32x4.mul(value, v128.load(at, 0)));
        sum1 = f32x4.add(sum1, f32x4.mul(value, v128.load(at, 16)));
        sum2 = f32x4.add(sum2, f32x4.mul(value, v128.load(at, 32)));
        sum3 = f32x4.add(sum3, f32x4.mul(value, v128.load(at, 48)));
        sum4 = f32x4.add(sum4, f32x4.mul(value, v128.load(at, 64)));
        sum5 = f32x4.add(sum5, f32x4.mul(value, v128.load(at, 80)));
        sum6 = f32x4.add(sum6, f32x4.mul(value, v128.load(at, 96)));
        sum7 = f32x4.add(sum7, f32x4.mul(value, v128.load(at, 112)));
      }
      v128.store(to, sum0, 0);
      v128.store(to, sum1, 16);
      v128.store(to, sum2, 32);
      v128.store(to, sum3, 48);
      v128.store(to, sum4, 64);
      v128.store(to, sum5, 80);
      v128.store(to, sum6, 96);
      v128.store(to, sum7, 112);
    }
  }
}

/** Adds to `matrix` its gradient, given that of the sums in `slopes`. */
export function accumulate(starts: usize, rows: usize, matrix: usize, stride: usize, slopes: usize): void {
  for (let row: usize = 0; row < rows; row++) {
    const end = load<usize>(starts + 4 * row, 4);
    for (let tile: usize = 0; tile < stride; tile += TILE) {
      const from = slopes + tile + stride * row;
      const slope0 = v128.load(from, 0);
      const slope1 = v128.load(from, 16);
      const slope2 = v128.load(from, 32);
      const slope3 = v128.load(from, 48);
      const slope4 = v128.load(from, 64);
      const slope5 = v128.load(from, 80);
      const slope6 = v128.load(from, 96);
      const slope7 = v128.load(from, 112);
      for (let entry = load<usize>(starts + 4 * row); entry < end; entry += ENTRY) {
        const at = matrix + tile + stride * load<usize>(entry);
        const value = v128.load32_splat(entry, 4);
        v128.store(at, f32x4.add(v128.load(at, 0), f32x4.mul(value, slope0)), 0);
        v128.store(at, f32x4.add(v128.load(at, 16), f32x4.mul(value, slope1)), 16);
        v128.store(at, f32x4.add(v128.load(at, 32), f32x4.mul(value, slope2)), 32);
        v128.store(at, f32x4.add(v128.load(at, 48), f32x4.mul(value, slope3)), 48);
        v128.store(at, f32x4.add(v128.load(at, 64), f32x4.mul(value, slope4)), 64);
        v128.store(at, f32x4.add(v128.load(at, 80), f32x4.mul(value, slope5)), 80);
        v128.store(at, f32x4.add(v128.load(at, 96), f32x4.mul(value, slope6)), 96);
        v128.store(at, f32x4.add(v128.load(at, 112), f32x4.mul(value, slope7)), 112);
      }
    }
  }
}

/** Adds `rows` dense rows to as many others. A step of 0 bytes stays on one row. */
export function addRows(from: usize, fromStep: usize, to: usize, toStep: usize, rows: usize, stride: usize): void {
  for (let row: usize = 0; row < rows; row++) {
    for (let i: usize = 0; i < stride; i += 16) {
      const at = to + toStep * row + i;
      v128.store(at, f32x4.add(v128.load(at), v128.load(from + fromStep * row + i)));
    }
  }
}

/**
 * Writes the entry of a feature at `end`. `scales` has four floats for each feature: its mean, its gain, the size at
 * which it is clipped, and its value in the usual row.
 */
function writeEntry(end: usize, feature: usize, value: f32, scales: usize): void {
  const scale = scales + 16 * feature;
  const deviations = f32x4.splat((value - load<f32>(scale)) * load<f32>(scale, 4));
  // Unlike the scalar ones, these minima and maxima do not branch.
  const limit = v128.load32_splat(scale, 8);
  const clipped = f32x4.pmin(f32x4.pmax(deviations, f32x4.neg(limit)), limit);
  store<usize>(end, feature);
  store<f32>(end, f32x4.extract_lane(clipped, 0) - load<f32>(scale, 12), 4);
}

/** A bit for each of the first `left` places, of 16 at most. */
function firstBits(left: usize): i32 {
  return (1 << i32(min<usize>(left, 16))) - 1;
}

/**
 * Writes an entry for each of `length` bytes that differs from the usual one, and returns the new end. Byte i is
 * feature `first + i`, and reads as one of 256 `codes`.
 */
export function addBytes(
  row: usize,
  usual: usize,
  length: usize,
  first: usize,
  scales: usize,
  end: usize,
  codes: usize,
): usize {
  for (let run: usize = 0; run < length; run += 16) {
    let changes = i8x16.bitmask(i8x16.ne(v128.load(row + run), v128.load(usual + run))) & firstBits(length - run);
    for (; changes !== 0; changes &= changes - 1) {
      const i = run + ctz(changes);
      writeEntry(end, first + i, load<f32>(codes + 4 * usize(load<u8>(row + i))), scales);
      end += ENTRY;
    }
  }
  return end;
}

/** The same for floats, which read as they are. */
export function addFloats(row: usize, usual: usize, length: usize, first: usize, scales: usize, end: usize): usize {
  for (let run: usize = 0; run < length; run += 16) {
    let changes = 0;
    for (let i: usize = 0; i < 16; i += 4) {
      const at = 4 * (run + i);
      changes |= i32x4.bitmask(f32x4.ne(v128.load(row + at), v128.load(usual + at))) << i32(i);
    }
    for (changes &= firstBits(length - run); changes !== 0; changes &= changes - 1) {
      const i = run + ctz(changes);
      writeEntry(end, first + i, load<f32>(row + 4 * i), scales);
      end += ENTRY;
    }
  }
  return end;
}
