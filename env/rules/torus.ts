/** Coordinates on an axis that wraps. */
import { wrap } from '../../sim/blocks/focus.ts';

export { wrap };

/** The signed distance from one coordinate to another, the shorter way round. */
export function offset(from: number, to: number, size: number): number {
  const forward = wrap(to < from ? to - from + size : to - from, size);
  return forward > size >> 1 ? forward - size : forward;
}
