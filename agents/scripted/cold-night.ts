/** Searches round the camp, and makes use of the first refuge that comes in sight. */
import { ACTION } from '../../env/rules/actions.ts';
import { AIM } from '../../env/rules/geometry.ts';
import type { Plot } from '../../env/tasks/task.ts';
import { temperatureStep } from '../../sim/blocks/temperature.ts';
import { MATERIAL } from '../../sim/materials.ts';
import { type Explorer, type Script, type ScriptedPolicy, script } from './explorer.ts';
import { cellsInSight, nearestInSight } from './sightings.ts';

/** Out from the camp, and round it in a square. */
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
    use: (me, place) => centreOn(me, place, (x, y, z) => me.map.material(x, y, z) === MATERIAL.water),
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
      yield* cutWood(me, place);
      yield ACTION.light_fire;
    },
  },
} satisfies Record<string, Refuge>;

/** Follows the search, a block at a time, until one of the refuges given is in sight. */
export function seekRefuge(refuges: readonly Refuge[]): ScriptedPolicy {
  return script(function* (me) {
    for (const [x, z] of SEARCH) {
      for (let left = me.distance(x, z); left >= 0; left--) {
        for (const { spot, use } of refuges) {
          const place = spot(me);
          if (place) return yield* use(me, place);
        }
        if (left > 0) yield* me.approach(x, z, (atX, _, atZ) => me.distance(x, z, atX, atZ) < left);
      }
    }
  });
}

export const coldNight = seekRefuge(Object.values(REFUGES));
