/** Patrols the yard, and dams each gate that water has a way to. */
import { ACTION } from '../../env/rules/actions.ts';
import { AIM, DX, DZ } from '../../env/rules/geometry.ts';
import { isOpen } from '../../env/rules/movement.ts';
import { SELF } from '../../env/rules/self-fields.ts';
import { wrap } from '../../env/rules/torus.ts';
import type { Plot } from '../../env/tasks/task.ts';
import { MATERIAL } from '../../sim/materials.ts';
import { type Explorer, type Script, script } from './explorer.ts';
import { cellsAround } from './sightings.ts';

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
  // All dirt in the polder was put there by the body.
  const isGap = (atX: number, atZ: number): boolean =>
    isOpen(me.map, atX, y, atZ) || me.map.material(atX, y, atZ) === MATERIAL.dirt;
  let reach = 1;
  while (reach < me.map.width / 2 && isGap(x + reach, z + reach)) reach++;
  const wall = DX.flatMap((dx, way) =>
    Array.from({ length: 2 * reach - 1 }, (_, i) => ({
      x: x + reach * dx + (i + 1 - reach) * DZ[way],
      y,
      z: z + reach * DZ[way] + (i + 1 - reach) * dx,
    })),
  );
  return { x, y, z, reach, gates: wall.filter((cell) => isGap(cell.x, cell.z)) };
}

export function* dam(me: Explorer, { x, y, z }: Plot): Script {
  const aim = yield* me.aimAt(x, y, z, { aims: [AIM.ahead, AIM.ahead_below], swim: false });
  if (aim !== undefined) yield ACTION.place_ahead + aim;
}

/** Whether the open ground behind a gate, dammed or not, leads to water, as far as it has been seen. */
function isThreatened(me: Explorer, yard: Yard, gate: Plot): boolean {
  const { map } = me;
  const { y } = yard;
  const inYard = (x: number, z: number) =>
    me.distance(x, 0, yard.x, 0) < yard.reach && me.distance(0, z, 0, yard.z) < yard.reach;
  const isGate = (x: number, z: number): boolean => x === gate.x && z === gate.z;
  const seen = new Set<number>();
  const queue = [[gate.x, gate.z]];
  for (const [x, z] of queue) {
    const key = wrap(z, map.depth) * map.width + wrap(x, map.width);
    if (seen.has(key) || inYard(x, z) || !(isOpen(map, x, y, z) || isGate(x, z))) continue;
    seen.add(key);
    if (map.material(x, y, z) === MATERIAL.water || map.material(x, y - 1, z) === MATERIAL.water) return true;
    queue.push(...DX.map((dx, way) => [x + dx, z + DZ[way]]));
  }
  return false;
}

/** The nearest block of dirt that it has seen in or round the yard, and that is in no gate. */
function looseBlock(me: Explorer, yard: Yard): Plot | undefined {
  const isLoose = (x: number, y: number, z: number): boolean =>
    me.map.material(x, y, z) === MATERIAL.dirt &&
    !yard.gates.some((gate) => gate.x === x && gate.y === y && gate.z === z);
  return cellsAround(me, yard, [2 * yard.reach, 2, 2 * yard.reach], isLoose)[0];
}

export const holdTheFlood = script(function* (me) {
  // The top of a pile is out of reach from the ground.
  const overOneBlock = (me.plot(0) as Plot).y + 2;
  while (me.y > overOneBlock && me.mask[ACTION.dig_below]) yield ACTION.dig_below;
  const yard = yield* surveyYard(me);
  const beat = Math.max(1, yard.reach - 2);
  const isDammed = ({ x, y, z }: Plot): boolean => !isOpen(me.map, x, y, z);
  // Its own dams are all in the right place, but where a learner has had a hand the watch goes on.
  for (let corner = 0; me.self[SELF.dirt] > 0 || me.strays > 0; ) {
    const [gate] = yard.gates
      .filter((each) => !isDammed(each) && isThreatened(me, yard, each))
      .sort((a, b) => me.distance(a.x, a.z) - me.distance(b.x, b.z));
    const needlessDam = gate && yard.gates.find((each) => isDammed(each) && !isThreatened(me, yard, each));
    const spare = looseBlock(me, yard) ?? needlessDam;
    const before = me.steps;
    if (gate && me.self[SELF.dirt] > 0) {
      yield* dam(me, gate);
    } else if (spare) {
      yield* me.digOut(spare);
    } else {
      corner = (corner + 1) & 3;
      const next = (corner + 1) & 3;
      yield* me.goTo(yard.x + beat * (DX[corner] + DX[next]), yard.z + beat * (DZ[corner] + DZ[next]));
    }
    if (me.steps === before) yield ACTION.noop;
  }
});
