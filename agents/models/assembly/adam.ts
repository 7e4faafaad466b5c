/**
 * One step of Adam on `bytes` of weights, four at a time. `scale` shortens the gradient, and `correction` makes up for
 * the mean square's start at 0. Returns the sum of the new weights, which shows whether all are finite.
 */
export function descend(
  weights: usize,
  gradient: usize,
  means: usize,
  squares: usize,
  bytes: usize,
  scale: f32,
  meanDecay: f32,
  squareDecay: f32,
  rate: f32,
  correction: f32,
  epsilon: f32,
): f32 {
  let total = f32x4.splat(0);
  for (let i: usize = 0; i < bytes; i += 16) {
    const slope = f32x4.mul(f32x4.splat(scale), v128.load(gradient + i));
    const mean = decay(v128.load(means + i), slope, meanDecay);
    const square = decay(v128.load(squares + i), f32x4.mul(slope, slope), squareDecay);
    const spread = f32x4.add(f32x4.sqrt(f32x4.mul(square, f32x4.splat(correction))), f32x4.splat(epsilon));
    const weight = f32x4.sub(v128.load(weights + i), f32x4.div(f32x4.mul(f32x4.splat(rate), mean), spread));
    v128.store(means + i, mean);
    v128.store(squares + i, square);
    v128.store(weights + i, weight);
    total = f32x4.add(total, weight);
  }
  const halves = f32x4.add(total, f32x4.shuffle(total, total, 2, 3, 0, 1));
  return f32x4.extract_lane(halves, 0) + f32x4.extract_lane(halves, 1);
}

function decay(old: v128, fresh: v128, kept: f32): v128 {
  return f32x4.add(f32x4.mul(f32x4.splat(kept), old), f32x4.mul(f32x4.splat(1 - kept), fresh));
}
