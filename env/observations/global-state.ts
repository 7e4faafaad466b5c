/** What a centralised critic is told of a world, whatever its bodies see. Every number lies from 0 to 1. */
import { MAX_TEMPERATURE } from '../../sim/blocks/temperature.ts';
import { FULL_LEVEL } from '../../sim/blocks/word.ts';
import { MATERIAL } from '../../sim/materials.ts';
import { isOpen } from '../rules/movement.ts';
import { MAX_PLOTS } from '../rules/self-fields.ts';
import type { BoxSpace } from '../spaces.ts';
import type { Scene } from '../tasks/task.ts';
import { selfPart, writeSelf } from './self.ts';

/** Before a body's `self` fields: whether it is alive, and its x, y and z. */
const BODY_FIELDS = 4;
/** The cells round a plot, in the order [y, z, x]. */
const AROUND = [-1, 0, 1].flatMap((dy) => [-1, 0, 1].flatMap((dz) => [-1, 0, 1].map((dx) => [dx, dy, dz])));
/** For each of those: whether it is solid, how full of water it is, and its temperature. */
const CELL_FIELDS = 3;

export const globalStateLength = ({ bodies, rules }: Scene): number =>
  bodies.length * (BODY_FIELDS + rules.self.length) + MAX_PLOTS * AROUND.length * CELL_FIELDS;

export function globalState(scene: Scene): Float32Array {
  const { planet, bodies, plots, rules } = scene;
  const { low, high } = selfPart(rules, planet.shape).space as BoxSpace & Record<'low' | 'high', number[]>;
  const state = new Float32Array(globalStateLength(scene));
  const self = new Float32Array(rules.self.length);
  let at = 0;
  for (const body of bodies) {
    state[at++] = +!body.finished;
    state[at++] = body.x / planet.width;
    state[at++] = body.y / planet.height;
    state[at++] = body.z / planet.depth;
    writeSelf(scene, body, self, 0);
    for (const [i, value] of self.entries()) state[at++] = (value - low[i]) / (high[i] - low[i] || 1);
  }
  for (const plot of plots) {
    for (const [dx, dy, dz] of AROUND) {
      const cell = [plot.x + dx, plot.y + dy, plot.z + dz] as const;
      state[at++] = +!isOpen(planet, ...cell);
      state[at++] = planet.materialAt(...cell) === MATERIAL.water ? planet.levelAt(...cell) / FULL_LEVEL : 0;
      state[at++] = planet.temperatureAt(...cell) / MAX_TEMPERATURE;
    }
  }
  return state;
}
