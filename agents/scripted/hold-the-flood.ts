/** Patrols the yard, and dams each gate that water has a way to. */
import { ACTION } from '../../env/rules/actions.ts';
import { AIM, DX, DZ } from '../../env/rules/geometry.ts';
import { isOpen } from '../../env/rules/movement.ts';
import { SELF } from '../../env/rules/self-fields.ts';
import { wrap } from '../../env/rules/torus.ts';
import type { Plot } from '../../env/tasks/task.ts';
import { MATERIAL } from '../../sim/materials.ts';
import { type Explorer, type Script, script } from './explorer.ts';

/** The yard as the first look shows it. Its `y` is the layer that a body stands in. */
export interface Yard extends Plot {
  /** The blocks from its middle to its wall. */
  readonly reach: number;
  /** The gaps in its wall. */
  readonly gates: Plot[];
}

/** Walks to the plot, from where the whole wall is in sight. */
export function* surveyYard(me: Explorer): Script<Yard> {
  const { x, y: floor, z } = me.plot(0) as Plot;
  const y = floor + 1;
  yield* me.goTo(x, z);
  let reach = 1;
  while (isOpen(me.map, x + reach, y, z + reach)) reach++;
  const wall = DX.flatMap((dx, way) =>
    Array.from({ length: 2 * reach - 1 }, (_, i) => ({
      x: x + reach * dx + (i + 1 - reach) * DZ[way],
      y,
      z: z + reach * DZ[way] + (i + 1 - reach) * dx,
    })),
  );
  return { x, y, z, reach, gates: wall.filter((cell) => isOpen(me.map, cell.x, y, cell.z)) };
}

export function* dam(me: Explorer, { x, y, z }: Plot): Script {
  const aim = yield* me.aimAt(x, y, z, { aims: [AIM.ahead, AIM.ahead_below], swim: false });
  if (aim !== undefined) yield ACTION.place_ahead + aim;
}

/** Whether the open ground behind a gate leads to water, as far as it has been seen. */
function isThreatened(me: Explorer, yard: Yard, gate: Plot): boolean {
  const { map } = me;
  const { y } = yard;
  const inYard = (x: number, z: number) =>
    me.distance(x, 0, yard.x, 0) < yard.reach && me.distance(0, z, 0, yard.z) < yard.reach;
  const seen = new Set<number>();
  const queue = [[gate.x, gate.z]];
  for (const [x, z] of queue) {
    const key = wrap(z, map.depth) * map.width + wrap(x, map.width);
    if (seen.has(key) || inYard(x, z) || !isOpen(map, x, y, z)) continue;
    seen.add(key);
    if (map.material(x, y, z) === MATERIAL.water || map.material(x, y - 1, z) === MATERIAL.water) return true;
    queue.push(...DX.map((dx, way) => [x + dx, z + DZ[way]]));
  }
  return false;
}

export const holdTheFlood = script(function* (me) {
  const yard = yield* surveyYard(me);
  const beat = Math.max(1, yard.reach - 2);
  for (let corner = 0; me.self[SELF.dirt] > 0; ) {
    const [gate] = yard.gates
      .filter((each) => isThreatened(me, yard, each))
      .sort((a, b) => me.distance(a.x, a.z) - me.distance(b.x, b.z));
    const before = me.steps;
    if (gate) {
      yield* dam(me, gate);
    } else {
      corner = (corner + 1) & 3;
      const next = (corner + 1) & 3;
      yield* me.goTo(yard.x + beat * (DX[corner] + DX[next]), yard.z + beat * (DZ[corner] + DZ[next]));
    }
    if (me.steps === before) yield ACTION.noop;
  }
});
