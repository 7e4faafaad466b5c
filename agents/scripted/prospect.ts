/** Sinks a shaft to the diamond's depth, drives a tunnel until the rock shows its trace, and follows that. */
import { ACTION } from '../../env/rules/actions.ts';
import { AIM, DX, DZ } from '../../env/rules/geometry.ts';
import { isOpen } from '../../env/rules/movement.ts';
import type { Plot } from '../../env/tasks/task.ts';
import { IMPURITY } from '../../sim/blocks/word.ts';
import { MATERIAL } from '../../sim/materials.ts';
import { type Explorer, type Script, script } from './explorer.ts';
import { cellsInSight, nearestInSight } from './sightings.ts';

/** From here the default window shows every height at which the diamond can lie. */
const SEARCH_Y = 6;
/** The trace shows from over a quarter of the way round, so four places half way round from each other cover the planet. */
const LEG_SHARE = 1 / 2;

function strongestTrace(me: Explorer): Plot | undefined {
  const { map } = me;
  const traces = cellsInSight(me, (x, y, z) => map.impurity(x, y, z) === IMPURITY.diamond);
  return traces.sort((a, b) => map.amount(b.x, b.y, b.z) - map.amount(a.x, a.y, a.z))[0];
}

function* tunnel(me: Explorer, way: number): Script {
  if (!isOpen(me.map, me.x + DX[way], me.y, me.z + DZ[way])) {
    yield* me.face(way);
    yield ACTION.dig_ahead;
  }
  yield ACTION.north + way;
}

/** The way toward a column, straight on if that leads nearer. */
function wayTo(me: Explorer, { x, z }: Plot): number | undefined {
  const ways = DX.map((_, turns) => (me.facing + turns) & 3);
  return ways.find((way) => DX[way] * me.offsetX(x) + DZ[way] * me.offsetZ(z) > 0);
}

export const prospect = script(function* (me) {
  const leg = me.map.width * LEG_SHARE;
  const firstWay = me.facing;
  let searched = 0;
  for (;;) {
    const lode = nearestInSight(me, MATERIAL.diamond_ore);
    if (lode) {
      const aims = [AIM.ahead, AIM.ahead_below, AIM.below];
      const aim = yield* me.aimAt(lode.x, lode.y, lode.z, { dig: true, aims });
      if (aim !== undefined) yield ACTION.dig_ahead + aim;
      return;
    }
    if (me.y > SEARCH_Y) {
      yield ACTION.dig_below;
      continue;
    }
    const trace = strongestTrace(me);
    yield* tunnel(me, (trace && wayTo(me, trace)) ?? (firstWay + Math.floor(searched++ / leg)) & 3);
  }
});
