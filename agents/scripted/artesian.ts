/** Walks round the court until it sees water whose pressure would lift it above the floor, and drills there. */
import { ACTION } from '../../env/rules/actions.ts';
import { isDeepWater } from '../../env/rules/movement.ts';
import type { Plot } from '../../env/tasks/task.ts';
import { MATERIAL } from '../../sim/materials.ts';
import { type Explorer, type Script, script } from './explorer.ts';
import { cellsInSight } from './sightings.ts';

/** Columns, from the cistern, between which the default window passes over the whole court. */
const ROUND = [
  [0, -5],
  [5, -5],
  [5, 5],
  [-5, 5],
  [-5, -5],
];

function* walkRound(me: Explorer, cistern: Plot): Script {
  for (const [x, z] of ROUND) yield* me.goTo(cistern.x + x, cistern.z + z);
}

/** Digs down to a cell of water, and stays afloat as it rises. */
function* drill(me: Explorer, { x, y, z }: Plot): Script {
  yield* me.goTo(x, z);
  for (;;) {
    if (me.y > y && me.mask[ACTION.dig_below]) yield ACTION.dig_below;
    else yield isDeepWater(me.map, me.x, me.y + 1, me.z) ? ACTION.swim_up : ACTION.noop;
  }
}

export const artesian = script(function* (me) {
  const cistern = me.plot(0) as Plot;
  const floor = cistern.y;
  const wouldOverflow = (x: number, y: number, z: number): boolean =>
    me.map.material(x, y, z) === MATERIAL.water && y < floor - 1 && y + me.map.pressure(x, y, z) > floor + 1;
  for (const action of walkRound(me, cistern)) {
    const [source] = cellsInSight(me, wouldOverflow);
    if (source) return yield* drill(me, source);
    yield action;
  }
});
