export const lerp = (share: number, from: number, to: number): number => from + share * (to - from);

// biome-ignore-start lint/complexity/useMathMinMax: they are the slower way
/** Faster than Math.min and Math.max, which must mind NaN and -0. */
export function clamp(value: number, low: number, high: number): number {
  const raised = value < low ? low : value;
  return raised > high ? high : raised;
}
// biome-ignore-end lint/complexity/useMathMinMax: they are the slower way

/** Goes smoothly from 0 at `from` to 1 at `to`. */
export function ramp(value: number, from: number, to: number): number {
  const share = clamp((value - from) / (to - from), 0, 1);
  return share * share * (3 - 2 * share);
}
