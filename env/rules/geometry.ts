/** The ways that a body can face, and the cells that it can reach. */
import { numbered } from './table.ts';

export const FACINGS = ['north', 'east', 'south', 'west'] as const;
/** The step along x and along z, by facing. */
export const DX: readonly number[] = [0, 1, 0, -1];
export const DZ: readonly number[] = [-1, 0, 1, 0];

/** The cells within reach. The dig, place and pour actions come in this order. */
export const AIMS = ['ahead', 'ahead_below', 'below', 'above', 'here'] as const;
export const AIM = numbered(AIMS);
/** The blocks forward and up from the body, by aim. */
export const AIM_FORWARD: readonly number[] = [1, 1, 0, 0, 0];
export const AIM_UP: readonly number[] = [0, -1, -1, 1, 0];
