/** Walks round the moat until it finds the narrow side, and quenches a straight way over it, a bucket at a time. */
import { ACTION } from '../../env/rules/actions.ts';
import { AIM, DX, DZ } from '../../env/rules/geometry.ts';
import { SELF } from '../../env/rules/self-fields.ts';
import type { Plot } from '../../env/tasks/task.ts';
import { FULL_LEVEL } from '../../sim/blocks/word.ts';
import { MATERIAL } from '../../sim/materials.ts';
import { type Explorer, type Script, script } from './explorer.ts';
import { cellsInSight } from './sightings.ts';

/** A bank is on the narrow side if it is at most this far from the goal. */
const NARROW_BANK = 8;
/** With less in the bucket, it goes for more. */
const WORTH_POURING = 12;

/** A place on the outer bank, in line with the goal. `inward` is the facing toward it. */
export interface Bank {
  readonly x: number;
  readonly z: number;
  readonly inward: number;
  readonly distance: number;
}

/** Goes to the bank on one side of the goal. */
function* visitBank(me: Explorer, goal: Plot, side: number): Script<Bank> {
  const at = (distance: number) => [goal.x + distance * DX[side], goal.z + distance * DZ[side]] as const;
  const inward = (side + 2) & 3;
  const isBank = (x: number, _: number, z: number) =>
    me.distance(...at(me.distance(goal.x, goal.z, x, z)), x, z) === 0 &&
    me.map.material(x + DX[inward], goal.y, z + DZ[inward]) === MATERIAL.lava;
  // Where a way over is already open, there is no bank.
  yield* me.approach(...at(NARROW_BANK), (x, y, z) => isBank(x, y, z) || me.distance(goal.x, goal.z, x, z) === 0);
  return { x: me.x, z: me.z, inward, distance: me.distance(goal.x, goal.z) };
}

/** Starts with the nearest side, and settles for the first bank that is within `closeEnough` of the goal. */
export function* findBank(me: Explorer, closeEnough = NARROW_BANK): Script<Bank> {
  const goal = me.plot(0) as Plot;
  const [dx, dz] = [me.offsetX(goal.x), me.offsetZ(goal.z)];
  const nearest = Math.abs(dx) > Math.abs(dz) ? (dx < 0 ? 1 : 3) : dz < 0 ? 2 : 0;
  let bank = yield* visitBank(me, goal, nearest);
  for (let turn = 1; turn < 4 && bank.distance > closeEnough; turn++) {
    bank = yield* visitBank(me, goal, (nearest + turn) & 3);
  }
  return bank;
}

/** Water that is sunk in the plain. What has been poured out lies on top of it. */
function poolInSight(me: Explorer): Plot | undefined {
  const ground = (me.plot(0) as Plot).y;
  return cellsInSight(me, (x, y, z) => y === ground && me.map.material(x, y, z) === MATERIAL.water)[0];
}

/** An episode starts beside the pool, so only a script that is begun later has to look for it. */
function* findPool(me: Explorer): Script<Plot | undefined> {
  while (!poolInSight(me) && me.strays > 0 && (yield* me.explore()));
  return poolInSight(me);
}

function* fillBucket(me: Explorer, pool: Plot | undefined): Script {
  if (!pool) return;
  yield* me.aimAt(pool.x, pool.y, pool.z, { aims: [AIM.ahead_below] });
  for (let tries = 0; tries < 4 && me.self[SELF.bucket_level] < FULL_LEVEL; tries++) yield ACTION.scoop;
}

function* quenchAcross(me: Explorer, bank: Bank, knownPool: Plot | undefined): Script {
  let pool = knownPool;
  const goal = me.plot(0) as Plot;
  const { inward } = bank;
  const lavaAhead = () => me.map.material(me.x + DX[inward], goal.y, me.z + DZ[inward]) === MATERIAL.lava;
  for (;;) {
    if (!lavaAhead()) {
      yield ACTION.north + inward;
      continue;
    }
    yield* me.face(inward);
    if (me.self[SELF.bucket_level] < WORTH_POURING) {
      const { x, z } = me;
      pool ??= yield* findPool(me);
      yield* fillBucket(me, pool);
      yield* me.goTo(x, z);
      yield* me.face(inward);
    }
    yield ACTION.pour_ahead;
    yield ACTION.noop;
  }
}

export const crossLava = script(function* (me) {
  const pool = poolInSight(me);
  yield* fillBucket(me, pool);
  yield* quenchAcross(me, yield* findBank(me), pool);
});
