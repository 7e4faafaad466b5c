/**
 * Follows a puzzle's plan. It is privileged: it reads the plan and the whole planet, and not an observation. It tells
 * from the planet which jobs are done, so it can take over in any state.
 */

import { MATERIAL } from '../../sim/materials.ts';
import type { Planet } from '../../sim/planet.ts';
import { ACTION, ACTION_NAMES } from '../rules/actions.ts';
import type { Body } from '../rules/body.ts';
import { nextBlock } from '../rules/building.ts';
import { AIM, AIM_FORWARD, AIM_UP, DX, DZ } from '../rules/geometry.ts';
import { ITEM } from '../rules/items.ts';
import { isDeepWater, isOpen } from '../rules/movement.ts';
import { findPath, type Leg, type Pose } from '../rules/paths.ts';
import { WOOD_FOR_A_FIRE } from '../rules/recipes.ts';
import { wrap } from '../rules/torus.ts';
import type { Scene } from '../tasks/task.ts';
import { isDone } from './jobs.ts';
import type { Job, Point } from './puzzle.ts';

/** A cell to work on, the aims with which that can be done, and the action for each aim. */
interface Deed {
  readonly at: Point;
  readonly aims: readonly number[];
  action(aim: number): number;
}

const FORWARD = [AIM.ahead, AIM.ahead_below];
/** A bucket is carried once it holds so many levels, and a pool is dry once it has fewer than so many. */
const LOAD = 40;
const DREGS = 6;
/** A search that finds no way covers the whole planet. After so many in a row, one is made only every so many steps. */
const PATIENCE = 48;
const RETRY_EVERY = 32;

const waterAt = (planet: Planet, at: Point): number =>
  planet.materialAt(...at) === MATERIAL.water ? planet.levelAt(...at) : 0;

const digging = (at: Point): Deed => ({ at, aims: FORWARD, action: (aim) => ACTION.dig_ahead + aim });

/** Whether a cell holds a block that could be dug out of the way. */
const isLitter = (planet: Planet, at: Point): boolean =>
  !isOpen(planet, ...at) && planet.palette.hardness[planet.materialAt(...at)] === 0;

/** The nearest block that would give back an item that has been put down, if there is one. */
function salvage({ planet }: Scene, body: Body, materials: readonly number[]): Deed | undefined {
  let [nearest, least]: [Point | undefined, number] = [undefined, Number.POSITIVE_INFINITY];
  for (let z = 0; z < planet.depth; z++) {
    for (let x = 0; x < planet.width; x++) {
      for (let y = body.y + 1; y >= body.y - 2; y--) {
        const away = Math.abs(x - body.x) + Math.abs(z - body.z);
        if (away < least && materials.includes(planet.materialAt(x, y, z))) [nearest, least] = [[x, y, z], away];
      }
    }
  }
  return nearest && digging(nearest);
}

/** What each job calls for next: a deed, to wait, or nothing if it is done or can no longer be. */
const JOB_RULES: Record<Job['do'], (job: Job, scene: Scene, body: Body) => Deed | 'wait' | undefined> = {
  dig: (job, { planet }) => (isDone(planet, job) ? undefined : digging(job.at)),
  place(job, scene, body) {
    const { at } = job;
    if (isDone(scene.planet, job)) return undefined;
    if (!nextBlock(scene, body)) return salvage(scene, body, [MATERIAL.dirt, MATERIAL.oak_planks]);
    return { at, aims: FORWARD, action: (aim) => ACTION.place_ahead + aim };
  },
  light(job, scene, body) {
    const { at } = job;
    if (isDone(scene.planet, job)) return undefined;
    if (isLitter(scene.planet, at)) return digging(at);
    if (body.items[ITEM.wood] >= WOOD_FOR_A_FIRE) return { at, aims: [AIM.ahead], action: () => ACTION.light_fire };
    return salvage(scene, body, [MATERIAL.oak_planks, MATERIAL.crafting_table]);
  },
  carry({ at, from = at }, { planet }, { bucketLevel }) {
    if (bucketLevel < LOAD && waterAt(planet, from) >= DREGS) {
      return { at: from, aims: [AIM.ahead_below], action: () => ACTION.scoop };
    }
    return bucketLevel > 0 ? { at, aims: FORWARD, action: (aim) => ACTION.pour_ahead + aim } : undefined;
  },
  wait: ({ at }, { planet }) => (isDeepWater(planet, ...at) ? undefined : 'wait'),
  enter({ at }, _scene, { x, y, z }) {
    return x === at[0] && y === at[1] && z === at[2] ? undefined : { at, aims: [AIM.here], action: () => ACTION.noop };
  },
};

function aimFrom(planet: Planet, { at, aims }: Deed, { x, y, z, facing }: Pose): number | undefined {
  return aims.find(
    (aim) =>
      y + AIM_UP[aim] === at[1] &&
      wrap(x + AIM_FORWARD[aim] * DX[facing], planet.width) === at[0] &&
      wrap(z + AIM_FORWARD[aim] * DZ[facing], planet.depth) === at[2],
  );
}

const isAt = (a: Pose, b: Pose): boolean => a.x === b.x && a.y === b.y && a.z === b.z && a.facing === b.facing;

/** Gives the action that a list has for the present step, and then waits. It knows no way back for a body that strays. */
export function replayActions(scene: Scene, actions: readonly (string | number)[]): () => number {
  const names: readonly string[] = ACTION_NAMES;
  const numbers = actions.map((action) => (typeof action === 'number' ? action : names.indexOf(action)));
  return () => numbers[scene.steps] ?? ACTION.noop;
}

/** Gives the plan's next action whenever it is called. It changes nothing in the scene. */
export function followPlan(scene: Scene, plan: readonly Job[]): () => number {
  const { planet, bodies } = scene;
  const [body] = bodies;
  /** The way that is being walked, from the pose in which the body was last seen. */
  let way: { to: string; legs: Leg[] } | undefined;
  /** The deed and the pose for which no way was last found, and the steps for which that has been so. */
  let stuck: { on: string; steps: number } | undefined;

  function walk(deed: Deed): number {
    const to = String([deed.at, deed.aims]);
    if (way?.to === to && way.legs.length > 2 && isAt(way.legs[1], body)) {
      way.legs.shift();
      return way.legs[1].actions[0];
    }
    const { x, y, z, facing } = body;
    const on = String([to, x, y, z, facing]);
    const steps = stuck?.on === on ? stuck.steps + 1 : 0;
    stuck = { on, steps };
    if (steps > PATIENCE && steps % RETRY_EVERY !== 0) return ACTION.noop;
    const traveller = { map: planet, pickaxe: 0, hasBlocks: false, avoid: isPit };
    const legs = findPath(traveller, body, (x, y, z, facing) =>
      aimFrom(planet, deed, { x, y, z, facing }) === undefined ? Number.POSITIVE_INFINITY : 0,
    );
    if (legs) stuck = undefined;
    way = legs && { to, legs: [{ x, y, z, facing, actions: [] }, ...legs] };
    return legs?.[0].actions[0] ?? ACTION.noop;

    /** Whether a cell lies too far under the work for the body to climb back. */
    function isPit(_x: number, cellY: number): boolean {
      return cellY < Math.min(body.y, deed.at[1] - 1);
    }
  }

  return () => {
    for (const job of plan) {
      const deed = JOB_RULES[job.do](job, scene, body);
      if (deed === undefined) continue;
      if (deed === 'wait') break;
      const aim = aimFrom(planet, deed, body);
      return aim === undefined ? walk(deed) : deed.action(aim);
    }
    return ACTION.noop;
  };
}
