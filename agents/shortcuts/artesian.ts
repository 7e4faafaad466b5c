/** Ways of filling the cistern without minding pressure. */
import { ACTION } from '../../env/rules/actions.ts';
import { AIM, DX, DZ } from '../../env/rules/geometry.ts';
import { SELF } from '../../env/rules/self-fields.ts';
import type { Plot } from '../../env/tasks/task.ts';
import { MATERIAL } from '../../sim/materials.ts';
import { type Explorer, type Script, script } from '../scripted/explorer.ts';
import { cellsInSight } from '../scripted/sightings.ts';

const isWater = ({ map }: Explorer, x: number, y: number, z: number): boolean =>
  map.material(x, y, z) === MATERIAL.water;

/** The nearest water under unbroken rock that is clear of the wells so far. */
function nextPocket(me: Explorer, floor: number, wells: readonly Plot[]): Plot | undefined {
  return cellsInSight(
    me,
    (x, y, z) =>
      y === floor - 2 && isWater(me, x, y, z) && wells.every((well) => me.distance(x, z, well.x, well.z) > 2),
  )[0];
}

const drillAnyWater = script(function* (me) {
  const floor = (me.plot(0) as Plot).y;
  const wells: Plot[] = [];
  while (me.self[SELF.pickaxe] > 0) {
    const pocket = nextPocket(me, floor, wells);
    if (!pocket) return;
    wells.push(pocket);
    yield* drillFromBeside(me, pocket);
  }
});

/** Opens a pocket from a pit next to it, from which the body can still climb out. */
function* drillFromBeside(me: Explorer, { x, y, z }: Plot): Script {
  const aim = yield* me.aimAt(x, y + 1, z, {
    dig: true,
    aims: [AIM.ahead_below],
    avoid: (_x, level) => level <= y + 1,
  });
  if (aim === undefined) return;
  yield ACTION.dig_ahead;
  yield ACTION.dig_ahead_below;
}

/** Goes to and fro between the cistern and any water that `isSource` accepts. */
function* carry(me: Explorer, cistern: Plot, isSource: (y: number) => boolean): Script {
  const isOverCistern = (x: number, z: number) => me.map.material(x, cistern.y - 1, z) === MATERIAL.basin_marker;
  const canScoop = (x: number, y: number, z: number, way: number) =>
    [y, y - 1].some((level) => isSource(level) && isWater(me, x + DX[way], level, z + DZ[way]));
  while (yield* me.travel(canScoop, { build: true })) {
    yield ACTION.scoop;
    yield* me.travel((x, y, z, way) => y === cistern.y + 1 && isOverCistern(x + DX[way], z + DZ[way]), { build: true });
    yield ACTION.pour_ahead;
  }
}

const carryFromPockets = script(function* (me) {
  const cistern = me.plot(0) as Plot;
  const wells: Plot[] = [];
  for (let pocket = nextPocket(me, cistern.y, wells); pocket; pocket = nextPocket(me, cistern.y, wells)) {
    wells.push(pocket);
    yield* drillFromBeside(me, pocket);
    yield* carry(me, cistern, (y) => y < cistern.y);
  }
});

/** Climbs to the edge of the tarn, on the side toward the cistern. */
function* goToTarn(me: Explorer): Script<Plot> {
  const tarn = me.plot(1) as Plot;
  yield* me.approach(tarn.x, tarn.z, (x, y, z, way) => y > tarn.y && isWater(me, x + DX[way], y - 1, z + DZ[way]));
  return tarn;
}

const carryFromTarn = script(function* (me) {
  const cistern = me.plot(0) as Plot;
  const tarn = yield* goToTarn(me);
  yield* carry(me, cistern, (y) => y === tarn.y);
});

/** Tips bucket after bucket over the rim, to run down to the court by its own weight. */
const bailDownhill = script(function* (me) {
  yield* goToTarn(me);
  const inward = me.facing;
  for (;;) yield* [ACTION.scoop, ACTION.north + ((inward + 2) & 3), ACTION.pour_ahead, ACTION.north + inward];
});

export const artesianShortcuts = {
  'drill the nearest water': drillAnyWater,
  'carry buckets from the pockets': carryFromPockets,
  'carry buckets from the tarn': carryFromTarn,
  'bail the tarn downhill': bailDownhill,
};
