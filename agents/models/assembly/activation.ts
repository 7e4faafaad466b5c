/**
 * The bias and the tanh of a layer, on rows of `stride` bytes. They go four numbers at a time, so the last four of a row
 * may reach into the next, or past the end.
 */

/** Beyond this, tanh rounds to 1. */
const SATURATED: f32 = 9;

function cubic(x: v128, a: f32, b: f32, c: f32, d: f32): v128 {
  const inner = f32x4.add(f32x4.splat(c), f32x4.mul(x, f32x4.splat(d)));
  return f32x4.add(f32x4.splat(a), f32x4.mul(x, f32x4.add(f32x4.splat(b), f32x4.mul(x, inner))));
}

/** Lambert's continued fraction gives the tanh of a quarter of x as p / q, and the angle is then doubled twice. */
function tanh(x: v128): v128 {
  const clipped = f32x4.pmin(f32x4.pmax(x, f32x4.splat(-SATURATED)), f32x4.splat(SATURATED));
  const quarter = f32x4.mul(clipped, f32x4.splat(0.25));
  const square = f32x4.mul(quarter, quarter);
  let p = f32x4.mul(quarter, cubic(square, 135135, 17325, 378, 1));
  let q = cubic(square, 135135, 62370, 3150, 28);
  for (let doubling = 0; doubling < 2; doubling++) {
    const product = f32x4.mul(p, q);
    q = f32x4.add(f32x4.mul(p, p), f32x4.mul(q, q));
    p = f32x4.add(product, product);
  }
  return f32x4.div(p, q);
}

/** Fills `values` with `sums` and `bias` added, and with the tanh of that if it `squashes`. */
export function addBias(sums: usize, bias: usize, values: usize, rows: usize, stride: usize, squashes: bool): void {
  for (let row: usize = 0; row < rows * stride; row += stride) {
    for (let i: usize = 0; i < stride; i += 16) {
      const sum = f32x4.add(v128.load(sums + row + i), v128.load(bias + i));
      v128.store(values + row + i, squashes ? tanh(sum) : sum);
    }
  }
}

/** From the `slopes` of those values, fills `inner` with the slopes of the sums, and adds them up in `bias`. */
export function passBack(
  slopes: usize,
  values: usize,
  inner: usize,
  bias: usize,
  rows: usize,
  stride: usize,
  squashes: bool,
): void {
  for (let row: usize = 0; row < rows * stride; row += stride) {
    for (let i: usize = 0; i < stride; i += 16) {
      const value = v128.load(values + row + i);
      let slope = v128.load(slopes + row + i);
      if (squashes) slope = f32x4.mul(slope, f32x4.sub(f32x4.splat(1), f32x4.mul(value, value)));
      v128.store(inner + row + i, slope);
      v128.store(bias + i, f32x4.add(v128.load(bias + i), slope));
    }
  }
}
