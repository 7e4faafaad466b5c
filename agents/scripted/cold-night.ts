/** Searches round the place where it begins, and makes use of the first refuge that comes in sight. */
import { ACTION } from '../../env/rules/actions.ts';
import { AIM, DX, DZ } from '../../env/rules/geometry.ts';
import { isOpen } from '../../env/rules/movement.ts';
import { WOOD_FOR_A_FIRE } from '../../env/rules/recipes.ts';
import { SELF } from '../../env/rules/self-fields.ts';
import type { Plot } from '../../env/tasks/task.ts';
import { temperatureStep } from '../../sim/blocks/temperature.ts';
import { MATERIAL } from '../../sim/materials.ts';
import { type Explorer, type Script, type ScriptedPolicy, script } from './explorer.ts';
import { cellsInSight, nearestInSight } from './sightings.ts';

/** Out from that place, and round it in a square. */
// biome-ignore format: one line
const SEARCH = [[0, -9], [9, -9], [9, 0], [9, 9], [0, 9], [-9, 9], [-9, 0], [-9, -9], [0, -9]];
const WARM_SOIL = temperatureStep(-4);

export interface Refuge {
  /** Where one is, if it is in sight. */
  spot(me: Explorer): Plot | undefined;
  use(me: Explorer, place: Plot): Script;
}

/** Goes to the edge of a patch, from where all of it is in sight, and then to its middle. */
function* centreOn(me: Explorer, { x, y, z }: Plot, isPart: (x: number, y: number, z: number) => boolean): Script {
  yield* me.goTo(x, z);
  const cells = cellsInSight(me, (atX, atY, atZ) => atY === y && isPart(atX, y, atZ));
  const mean = (axis: 'x' | 'z') => Math.round(cells.reduce((sum, cell) => sum + cell[axis], 0) / cells.length);
  if (cells.length > 0) yield* me.goTo(mean('x'), mean('z'));
}

/** Warm, and with earth above it: the ground beside the spring is warm too, but only on one side. */
const isWarmSoil = ({ map }: Explorer, x: number, y: number, z: number): boolean =>
  map.temperature(x, y, z) >= WARM_SOIL && [y, y + 1].every((atY) => map.material(x, atY, z) === MATERIAL.dirt);

/** The spring's floor boils, which can lower the surface for a tick. A body then sinks onto the magma, and must swim up. */
function* bathe(me: Explorer, place: Plot): Script {
  const isWater = (x: number, y: number, z: number): boolean => me.map.material(x, y, z) === MATERIAL.water;
  yield* centreOn(me, place, isWater);
  while (isWater(me.x, me.y, me.z)) yield me.mask[ACTION.swim_up] ? ACTION.swim_up : ACTION.noop;
}

/** Digs down to the rock, and roofs the hole. */
export function* burrow(): Script {
  yield* [ACTION.dig_below, ACTION.dig_below, ACTION.dig_below, ACTION.place_above];
}

/** Takes the two lowest logs, and ends up standing where the trunk was. */
export function* cutWood(me: Explorer, { x, y, z }: Plot): Script {
  yield* me.aimAt(x, y, z, { aims: [AIM.ahead] });
  yield* [ACTION.dig_ahead, ACTION.north + me.facing, ACTION.dig_above];
}

export const REFUGES = {
  spring: {
    spot: (me) => nearestInSight(me, MATERIAL.water),
    use: bathe,
  },
  shelter: {
    spot: (me) => cellsInSight(me, (x, y, z) => isWarmSoil(me, x, y, z))[0],
    *use(me, place) {
      yield* centreOn(me, place, (x, y, z) => isWarmSoil(me, x, y, z));
      yield* burrow();
    },
  },
  fire: {
    spot: (me) => nearestInSight(me, MATERIAL.spruce_log),
    *use(me, place) {
      const { x, y, z } = place;
      if (!isOpen(me.map, x, y - 1, z)) yield* cutWood(me, place);
      else if ((yield* me.aimAt(x, y, z, { aims: [AIM.above] })) !== undefined) yield ACTION.dig_above;
      yield ACTION.light_fire;
    },
  },
} satisfies Record<string, Refuge>;

/** Follows the search, a block at a time, until one of the refuges given is in sight. */
function* search(me: Explorer, refuges: readonly Refuge[]): Script {
  for (const [x, z] of SEARCH) {
    for (let left = me.distance(x, z); left >= 0; left--) {
      for (const { spot, use } of refuges) {
        const place = spot(me);
        if (place) return yield* use(me, place);
      }
      if (left > 0) yield* me.approach(x, z, (atX, _, atZ) => me.distance(x, z, atX, atZ) < left);
    }
  }
}

export const seekRefuge = (refuges: readonly Refuge[]): ScriptedPolicy => script((me) => search(me, refuges));

const isInWarmHole = ({ map, x, y, z }: Explorer): boolean =>
  map.temperature(x, y - 1, z) >= WARM_SOIL &&
  DX.some((dx, way) => map.material(x + dx, y, z + DZ[way]) === MATERIAL.dirt);

export const coldNight = script(function* (me) {
  // A refuge that is made, or half made, comes before any other.
  const fire = nearestInSight(me, MATERIAL.campfire);
  if (fire) {
    const isBeside = (x: number, y: number, z: number): boolean =>
      me.distance(fire.x, fire.z, x, z) === 1 && Math.abs(y - fire.y) <= 1;
    yield* me.travel(isBeside);
  } else if (isInWarmHole(me)) {
    while (me.mask[ACTION.dig_below]) yield ACTION.dig_below;
    if (me.mask[ACTION.place_above]) yield ACTION.place_above;
  } else if (me.self[SELF.wood] >= WOOD_FOR_A_FIRE) {
    yield* me.travel((x, y, z, way) => me.map.material(x + DX[way], y, z + DZ[way]) === MATERIAL.air);
    yield ACTION.light_fire;
  } else {
    yield* search(me, Object.values(REFUGES));
  }
});
