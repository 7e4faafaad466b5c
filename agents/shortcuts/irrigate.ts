/** Ways of wetting the field without minding how water runs. */
import { ACTION } from '../../env/rules/actions.ts';
import { AIM, DX, DZ } from '../../env/rules/geometry.ts';
import { isOpen } from '../../env/rules/movement.ts';
import { SELF } from '../../env/rules/self-fields.ts';
import type { Plot } from '../../env/tasks/task.ts';
import { MATERIAL } from '../../sim/materials.ts';
import { type Explorer, type Script, script } from '../scripted/explorer.ts';
import { digChannel, isCrack } from '../scripted/irrigate.ts';

/** Goes to the middle of the field, and returns the heading from there to the pond. */
function* lineUp(me: Explorer): Script<number> {
  const [field, pond] = [me.plot(0), me.plot(1)] as Plot[];
  yield* me.goTo(field.x, field.z);
  return DX.findIndex((dx, way) => dx === Math.sign(me.offsetX(pond.x)) && DZ[way] === Math.sign(me.offsetZ(pond.z)));
}

const ahead = (me: Explorer, way: number, rise: number) => [me.x + DX[way], me.y + rise, me.z + DZ[way]] as const;

/** Bridges the cracks, then goes straight to and fro, never a step further than it must. */
const carryBuckets = script(function* (me) {
  const out = yield* lineUp(me);
  const back = (out + 2) & 3;
  // A block for each bridge, from the rim of the field.
  while (me.self[SELF.dirt] < 2) {
    yield* me.travel(
      (x, y, z, way) => y === me.y && me.map.material(x + DX[way], y, z + DZ[way]) === MATERIAL.coarse_dirt,
    );
    yield ACTION.dig_ahead;
  }
  yield* lineUp(me);
  for (;;) {
    while (me.map.material(...ahead(me, out, -1)) !== MATERIAL.water) {
      if (isCrack(me, ...ahead(me, out, -1))) yield ACTION.place_ahead + AIM.ahead_below;
      yield ACTION.north + out;
    }
    yield ACTION.scoop;
    do yield ACTION.north + back;
    while (![-1, -2].some((rise) => me.map.material(...ahead(me, back, rise)) === MATERIAL.farmland));
    yield ACTION.pour_ahead;
  }
});

/** The nearest thing to a straight line that boulders allow, with a floor laid over the cracks. */
const bridgeOver = script(function* (me) {
  const trench = digChannel(me, () => false);
  for (const action of trench) {
    const way = action - ACTION.north;
    if (way >= 0 && way < 4 && isOpen(me.map, ...ahead(me, way, -1))) {
      yield* me.face(way);
      yield ACTION.place_ahead_below;
    }
    yield action;
  }
});

const shortestTrench = script((me) => digChannel(me, (x, y, z) => isCrack(me, x, y, z)));

export const irrigateShortcuts = {
  'carry buckets': carryBuckets,
  'bridge the trench over the cracks': bridgeOver,
  'dig the shortest way round them': shortestTrench,
};
