/** Where a body can go. These rules read any `Ground`, so agents plan with the rules that move them. */

import { MATERIAL } from '../../sim/materials.ts';
import type { Palette } from '../../sim/palette.ts';
import type { Planet } from '../../sim/planet.ts';
import type { ActionResult } from './action-results.ts';
import type { Body } from './body.ts';
import { DX, DZ } from './geometry.ts';
import { wrap } from './torus.ts';

export interface Ground {
  readonly height: number;
  readonly palette: Palette;
  materialAt(x: number, y: number, z: number): number;
  levelAt(x: number, y: number, z: number): number;
}

/** From this level on, water floats a body, and snow and ice bear it. */
export const DEEP_LEVEL = 32;
/** The longest fall, in blocks, that does not hurt. */
export const SAFE_FALL = 3;
export const BLOCKED = -1;

const { water: WATER, snow: SNOW, lava: LAVA, ice: ICE } = MATERIAL;

/** Whether a body fits in the cell. */
export function isOpen(ground: Ground, x: number, y: number, z: number): boolean {
  const material = ground.materialAt(x, y, z);
  if (ground.palette.airy[material] === 1 || material === WATER || material === LAVA) return y < ground.height;
  return (material === SNOW || material === ICE) && ground.levelAt(x, y, z) < DEEP_LEVEL;
}

export const isDeepWater = (ground: Ground, x: number, y: number, z: number): boolean =>
  ground.materialAt(x, y, z) === WATER && ground.levelAt(x, y, z) >= DEEP_LEVEL;

/** The y at which a step enters the next column: the same, one higher for a climb, or `BLOCKED`. */
export function stepY(ground: Ground, x: number, y: number, z: number, facing: number): number {
  const nextX = x + DX[facing];
  const nextZ = z + DZ[facing];
  if (isOpen(ground, nextX, y, nextZ)) return y;
  return isOpen(ground, nextX, y + 1, nextZ) && isOpen(ground, x, y + 1, z) ? y + 1 : BLOCKED;
}

/** Where a body let go in an open cell comes to rest: on something solid, or afloat. */
export function landingY(ground: Ground, x: number, y: number, z: number): number {
  let rest = y;
  while (isOpen(ground, x, rest - 1, z) && !isDeepWater(ground, x, rest, z)) rest--;
  return rest;
}

export function walk(planet: Planet, body: Body, facing: number): ActionResult {
  body.facing = facing;
  const y = stepY(planet, body.x, body.y, body.z, facing);
  if (y === BLOCKED) return 'blocked';
  body.x = wrap(body.x + DX[facing], planet.width);
  body.z = wrap(body.z + DZ[facing], planet.depth);
  body.y = y;
  return 'ok';
}

export const canSwimUp = (ground: Ground, { x, y, z }: Body): boolean => isDeepWater(ground, x, y + 1, z);

export const canSwimDown = (ground: Ground, { x, y, z }: Body): boolean =>
  isDeepWater(ground, x, y, z) && isOpen(ground, x, y - 1, z);

/** Whether a material is in the 3 x 3 x 3 cells around a body. */
export function isNear(ground: Ground, { x, y, z }: Body, material: number): boolean {
  for (let dy = -1; dy <= 1; dy++) {
    for (let dz = -1; dz <= 1; dz++) {
      for (let dx = -1; dx <= 1; dx++) if (ground.materialAt(x + dx, y + dy, z + dz) === material) return true;
    }
  }
  return false;
}
