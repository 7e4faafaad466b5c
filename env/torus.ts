/** Coordinates on an axis that wraps. */

export const wrap = (value: number, size: number): number => ((value % size) + size) % size;

/** The signed distance from one coordinate to another, the shorter way round. */
export function offset(from: number, to: number, size: number): number {
  const forward = wrap(to - from, size);
  return forward > size >> 1 ? forward - size : forward;
}
