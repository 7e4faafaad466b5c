/**
 * The `egocentric` encoder turns each observation until the body faces north, and turns the model's choice of a way
 * back again. What is learnt facing one way then holds for all four. `microplanet.torch` does the same.
 */
import { z } from 'zod';
import type { Description } from '../../env/core/description.ts';
import { ACTION } from '../../env/rules/actions.ts';
import { FACINGS } from '../../env/rules/geometry.ts';
import { InputError } from '../../sim/input/errors.ts';
import { EGOCENTRIC } from './encoder.ts';

const place = z.int().min(0);
const pairs = z.array(z.tuple([place, place]));

/** Places in `self`: that of `facing_north`, and those along x and z of each offset and of each size. */
export const turningSchema = z.object({ facing: place, offsets: pairs, sizes: pairs });
export type Turning = z.output<typeof turningSchema>;

export function turningOf({ options, window: [x, , z], self }: Description): Turning {
  if (options.observation !== 'blocks' || x !== z) {
    throw new InputError(`encoder: "${EGOCENTRIC}" turns a window; use "blocks", with equal sides along x and z`);
  }
  const pairsOf = (alongX: string, alongZ: string) =>
    self.flatMap((name, i): [number, number][] => {
      const other = name.endsWith(alongX) ? self.indexOf(name.slice(0, -alongX.length) + alongZ) : -1;
      return other < 0 ? [] : [[i, other]];
    });
  return { facing: self.indexOf('facing_north'), offsets: pairsOf('_dx', '_dz'), sizes: pairsOf('_size_x', '_size_z') };
}

/** The quarter turns, clockwise, from north to the way that the body faces. Turning leaves these fields as they are. */
export const facingIn = (vector: Float32Array, { facing }: Turning): number =>
  Math.max(0, vector.subarray(facing, facing + FACINGS.length).indexOf(1));

/** By the side of a window and then by facing, the cell of a layer that each cell of the turned layer shows. */
const sources: Uint16Array[][] = [];

function sourcesFor(side: number, facing: number): Uint16Array {
  sources[side] ??= FACINGS.map((_, turns) =>
    Uint16Array.from({ length: side * side }, (_, cell) => {
      let [x, z] = [cell % side, Math.floor(cell / side)];
      for (let turn = 0; turn < turns; turn++) [x, z] = [side - 1 - z, x];
      return z * side + x;
    }),
  );
  return sources[side][facing];
}

/** Turns one observation in place. `unturned` holds the same window. */
export function turnRow(
  window: Uint8Array,
  unturned: Uint8Array,
  side: number,
  vector: Float32Array,
  turning: Turning,
): void {
  const facing = facingIn(vector, turning);
  if (facing === 0) return;
  const from = sourcesFor(side, facing);
  for (let layer = 0; layer < window.length; layer += from.length) {
    for (let cell = 0; cell < from.length; cell++) window[layer + cell] = unturned[layer + from[cell]];
  }
  for (let turn = 0; turn < facing; turn++) {
    for (const [x, z] of turning.offsets) [vector[x], vector[z]] = [vector[z], -vector[x]];
    for (const [x, z] of turning.sizes) [vector[x], vector[z]] = [vector[z], vector[x]];
  }
}

/** Moves the values of the four walks, in a row of outputs that begins at `start`, round by so many quarter turns. */
export function turnWalks(outputs: Float32Array, start: number, turns: number): void {
  const first = start + ACTION.north;
  const walks = outputs.slice(first, first + FACINGS.length);
  for (let way = 0; way < walks.length; way++) outputs[first + ((way + turns) & 3)] = walks[way];
}
