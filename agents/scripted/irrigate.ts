/** Digs a level channel from the field to the pond, keeping a block of ground between it and any crack. */
import { ACTION } from '../../env/rules/actions.ts';
import { DX, DZ } from '../../env/rules/geometry.ts';
import { isOpen } from '../../env/rules/movement.ts';
import { UNKNOWN } from '../../env/rules/paths.ts';
import { wrap } from '../../env/rules/torus.ts';
import type { Plot } from '../../env/tasks/task.ts';
import { MATERIAL } from '../../sim/materials.ts';
import { type Explorer, type Script, script } from './explorer.ts';

export const isCrack = ({ map }: Explorer, x: number, y: number, z: number): boolean =>
  isOpen(map, x, y - 1, z) && isOpen(map, x, y - 2, z);

const BRIDGING_STEPS = 4;
const NO_WAY = -1;

/** Steps that it takes to get through a cell of the channel's layer. Unseen ground is hoped to be soil. */
function effort(me: Explorer, x: number, y: number, z: number): number {
  const material = me.map.material(x, y, z);
  if (isOpen(me.map, x, y, z)) return isCrack(me, x, y, z) ? BRIDGING_STEPS : 1;
  return material === UNKNOWN || me.map.palette.hardness[material] === 0 ? 2 : NO_WAY;
}

/** The first heading of the quickest channel to the pond. Turning on the spot goes clockwise only. */
function nextHeading(me: Explorer, pond: Plot, shun: (x: number, z: number) => boolean): number | undefined {
  const { map } = me;
  const efforts = new Int8Array(map.width * map.depth);
  const seen = new Uint8Array(4 * efforts.length);
  const queue: { x: number; z: number; facing: number; first?: number }[][] = [
    [{ x: me.x, z: me.z, facing: me.facing }],
  ];
  for (let cost = 0; cost < queue.length; cost++) {
    for (const { x, z, facing, first } of queue[cost] ?? []) {
      const key = (z * map.width + x) * 4 + facing;
      if (seen[key]) continue;
      seen[key] = 1;
      const isPond = map.material(x, pond.y, z) === MATERIAL.water || (x === pond.x && z === pond.z);
      if (isPond) return first;
      for (let way = 0; way < 4; way++) {
        const nextX = wrap(x + DX[way], map.width);
        const nextZ = wrap(z + DZ[way], map.depth);
        const column = nextZ * map.width + nextX;
        efforts[column] ||= shun(nextX, nextZ) ? NO_WAY : effort(me, nextX, pond.y, nextZ);
        const steps = efforts[column];
        if (steps === NO_WAY || seen[column * 4 + way]) continue;
        const total = cost + steps + (steps > 1 ? (way - facing) & 3 : 0);
        queue[total] ??= [];
        queue[total].push({ x: nextX, z: nextZ, facing: way, first: first ?? way });
      }
    }
  }
  return undefined;
}

/** Digs from where it stands until the pond is open, planning anew at each block. */
export function* digChannel(me: Explorer, shun: (x: number, y: number, z: number) => boolean): Script {
  const pond = me.plot(1) as Plot;
  for (;;) {
    const way = nextHeading(me, pond, (x, z) => shun(x, pond.y, z));
    if (way === undefined) return;
    if (!isOpen(me.map, me.x + DX[way], me.y, me.z + DZ[way])) {
      yield* me.face(way);
      yield ACTION.dig_ahead;
    }
    yield ACTION.north + way;
  }
}

export const irrigate = script(function* (me) {
  const field = me.plot(0) as Plot;
  const layer = field.y + 1;
  const touchesCrack = (x: number, y: number, z: number): boolean =>
    DX.some((dx, way) => isCrack(me, x + dx, y, z + DZ[way]));
  // A channel must start at the field. Whatever has been dug from there is then quick to walk along.
  const isOnField = (x: number, y: number, z: number): boolean =>
    y === layer && me.map.material(x, field.y, z) === MATERIAL.farmland;
  yield* me.approach(field.x, field.z, isOnField);
  for (const action of digChannel(me, touchesCrack)) {
    if (me.y === layer) yield action;
    else if (!(yield* me.travel((_, y) => y === layer))) return;
  }
});
