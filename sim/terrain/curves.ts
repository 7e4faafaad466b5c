export const lerp = (share: number, from: number, to: number): number => from + share * (to - from);

export const clamp = (value: number, low: number, high: number): number => Math.min(Math.max(value, low), high);

/** Goes smoothly from 0 at `from` to 1 at `to`. */
export function ramp(value: number, from: number, to: number): number {
  const share = clamp((value - from) / (to - from), 0, 1);
  return share * share * (3 - 2 * share);
}
