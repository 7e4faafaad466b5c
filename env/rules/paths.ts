/** Cheapest paths over a planet or a remembered map, by the same rules that move a body. */

import { KIND, MATERIAL } from '../../sim/materials.ts';
import { ACTION } from './actions.ts';
import { DX, DZ } from './geometry.ts';
import { BLOCKED, type Ground, isDeepWater, isOpen, landingY, SAFE_FALL, stepY } from './movement.ts';
import { wrap } from './torus.ts';

/** The material of a cell that an agent has never seen. It counts as solid. */
export const UNKNOWN = 255;

export interface Pose {
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly facing: number;
}

export interface PathOptions {
  /** May tunnel and dig down. Default false. */
  readonly dig?: boolean;
  /** May climb on blocks placed underfoot. Default false. */
  readonly build?: boolean;
  /** May enter deep water. Default true. */
  readonly swim?: boolean;
  /** The most blocks that it may drop onto solid ground. Default `SAFE_FALL`. */
  readonly longestDrop?: number;
  /** Cells that it must neither enter nor dig. */
  avoid?(x: number, y: number, z: number): boolean;
}

export interface Traveller extends PathOptions {
  readonly map: Ground & { readonly width: number; readonly depth: number };
  readonly pickaxe: number;
  /** Whether it holds anything to place. */
  readonly hasBlocks: boolean;
}

/** A few actions that lead to a pose. */
export interface Leg extends Pose {
  readonly actions: readonly number[];
}

/** What it would still cost to finish from a pose: 0 at a goal, and Infinity where a path may not end. */
export type Remainder = (x: number, y: number, z: number, facing: number) => number;

/** Searches give up after so many poses. */
const MAX_POSES = 60_000;
const SWIM_COST = 2;

const TURN = [ACTION.turn];
const MOVES = DX.map((_, facing) => [ACTION.north + facing]);
const TUNNELS = DX.map((_, facing) => [ACTION.dig_ahead, ACTION.north + facing]);
const DIG_DOWN = [ACTION.dig_below];
const SWIM_UP = [ACTION.swim_up];
const PILLAR = [ACTION.place_below];
const SHAFT_UP = [ACTION.dig_above, ACTION.place_below];

/** Where a body that enters a cell ends up, or `BLOCKED` if that is unseen, harmful or not wanted. */
function safeLanding(traveller: Traveller, x: number, entry: number, z: number): number {
  const { map } = traveller;
  const y = landingY(map, x, entry, z);
  for (let passed = entry; passed >= y; passed--) {
    if (map.materialAt(x, passed, z) === MATERIAL.lava || traveller.avoid?.(x, passed, z)) return BLOCKED;
  }
  if (isDeepWater(map, x, y, z)) return traveller.swim === false || isDeepWater(map, x, y + 1, z) ? BLOCKED : y;
  const floor = map.materialAt(x, y - 1, z);
  const isTooFar = entry - y > (traveller.longestDrop ?? SAFE_FALL);
  return floor === UNKNOWN || map.palette.kinds[floor] === KIND.hot || isTooFar ? BLOCKED : y;
}

/** It never opens a cell that touches lava. */
function canDig(traveller: Traveller, x: number, y: number, z: number): boolean {
  const { map } = traveller;
  if (!traveller.dig || map.palette.hardness[map.materialAt(x, y, z)] > traveller.pickaxe || traveller.avoid?.(x, y, z))
    return false;
  if (map.materialAt(x, y, z) === UNKNOWN || map.materialAt(x, y + 1, z) === MATERIAL.lava) return false;
  return DX.every((dx, side) => map.materialAt(x + dx, y, z + DZ[side]) !== MATERIAL.lava);
}

/** Every leg that can be taken from a pose. */
export function legsFrom(traveller: Traveller, { x, y, z, facing }: Pose): Leg[] {
  const { map } = traveller;
  const legs: Leg[] = [{ x, y, z, facing: (facing + 1) & 3, actions: TURN }];
  const enter = (toX: number, entry: number, toZ: number, way: number, actions: readonly number[]): void => {
    const toY = safeLanding(traveller, toX, entry, toZ);
    if (toY !== BLOCKED) legs.push({ x: wrap(toX, map.width), y: toY, z: wrap(toZ, map.depth), facing: way, actions });
  };

  for (let way = 0; way < 4; way++) {
    const nextX = x + DX[way];
    const nextZ = z + DZ[way];
    if (map.materialAt(nextX, y, nextZ) === UNKNOWN) continue;
    const entry = stepY(map, x, y, z, way);
    if (entry !== BLOCKED) enter(nextX, entry, nextZ, way, MOVES[way]);
    else if (way !== facing) legs.push({ x, y, z, facing: way, actions: MOVES[way] });
    if (entry !== y && way === facing && canDig(traveller, nextX, y, nextZ)) enter(nextX, y, nextZ, way, TUNNELS[way]);
  }

  if (isDeepWater(map, x, y + 1, z)) legs.push({ x, y: y + 1, z, facing, actions: SWIM_UP });
  if (isDeepWater(map, x, y, z)) return legs;
  if (canDig(traveller, x, y - 1, z)) enter(x, y - 1, z, facing, DIG_DOWN);
  if (traveller.build && traveller.hasBlocks && !traveller.avoid?.(x, y + 1, z)) {
    const free = isOpen(map, x, y + 1, z) && map.materialAt(x, y + 1, z) !== MATERIAL.lava;
    if (free || canDig(traveller, x, y + 1, z))
      legs.push({ x, y: y + 1, z, facing, actions: free ? PILLAR : SHAFT_UP });
  }
  return legs;
}

interface Reached {
  readonly leg: Leg;
  readonly from: Reached | undefined;
}

/** The legs for which cost and remainder together are least, or undefined if no pose in reach has a remainder. */
export function findPath(traveller: Traveller, start: Pose, remainder: Remainder): Leg[] | undefined {
  const { map } = traveller;
  const { x, y, z, facing } = start;
  const settled = new Set<number>();
  // Costs are small whole numbers, so a list for each serves as the queue.
  const queue: (Reached[] | undefined)[] = [[{ leg: { x, y, z, facing, actions: [] }, from: undefined }]];
  // Counting from the start keeps keys small on a large planet.
  const keyOf = (pose: Pose): number =>
    (((((pose.x - x + map.width) % map.width) & 1023) << 20) |
      ((((pose.z - z + map.depth) % map.depth) & 1023) << 10) |
      (pose.y << 2)) +
    pose.facing;
  let best: Reached | undefined;
  let bestTotal = Number.POSITIVE_INFINITY;

  for (let cost = 0; cost < queue.length && cost < bestTotal && settled.size < MAX_POSES; cost++) {
    for (const reached of queue[cost] ?? []) {
      const { leg } = reached;
      if (settled.has(keyOf(leg))) continue;
      settled.add(keyOf(leg));
      const total = cost + remainder(leg.x, leg.y, leg.z, leg.facing);
      if (total < bestTotal) [best, bestTotal] = [reached, total];
      if (bestTotal <= cost) break;
      for (const next of legsFrom(traveller, leg)) {
        if (settled.has(keyOf(next))) continue;
        const nextCost = cost + next.actions.length + (isDeepWater(map, next.x, next.y, next.z) ? SWIM_COST : 0);
        queue[nextCost] ??= [];
        queue[nextCost].push({ leg: next, from: reached });
      }
    }
  }

  if (!best) return undefined;
  const legs: Leg[] = [];
  for (let reached = best; reached.from; reached = reached.from) legs.push(reached.leg);
  return legs.reverse();
}
