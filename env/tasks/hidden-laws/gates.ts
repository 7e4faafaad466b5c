import { ACTION } from '../../rules/actions.ts';
import { DX, DZ } from '../../rules/geometry.ts';

/**
 * The next action on a shortest way to open a gate, for a body in the pen. `side` is the gate's, as a facing, and `dx`
 * and `dz` lead from the body to it.
 */
export function towardGate(side: number, dx: number, dz: number, facing: number): number {
  const [aside, out] = DX[side] === 0 ? [dx, dz * DZ[side]] : [dz, dx * DX[side]];
  if (aside !== 0 && DX[side] === 0) return aside > 0 ? ACTION.east : ACTION.west;
  if (aside !== 0) return aside > 0 ? ACTION.south : ACTION.north;
  // A step into the clay is blocked, and turns the body to face it.
  return out === 1 && facing === side ? ACTION.dig_ahead : ACTION.north + side;
}
