/** What a body sees: level, the way it faces, and a right angle wide. */

import type { Body } from '../rules/body.ts';
import { DX, DZ } from '../rules/geometry.ts';
import { offset } from '../rules/torus.ts';
import type { Scene } from '../tasks/task.ts';
import { Canvas } from './canvas.ts';
import { caster, type Shot } from './caster.ts';
import { DAMPENING, type Overlay } from './looks.ts';
import { drawBody } from './sprites.ts';

/** Blocks ahead at which fog ends the view. */
export const SIGHT = 32;
/** Above the floor of the body's cell. */
const EYE_HEIGHT = 0.85;
/** The eye is at the back of the cell, so that the ground just ahead is in view. */
const EYE_SETBACK = 0.4;

export function seeFirstPerson(scene: Scene, body: Body, width: number, height: number, overlay?: Overlay): Shot {
  const { planet, bodies, config } = scene;
  const [aheadX, aheadZ] = [DX[body.facing], DZ[body.facing]];
  const bottom = Math.max(0, body.y + 1 - SIGHT);
  // Clouds beyond sight still cast their shade.
  const top = Math.min(planet.height, Math.max(body.y + SIGHT, planet.shape.cloudTop) + 1);
  const rays = caster();
  rays.light(scene, config.hide.includes('amount') ? 0 : DAMPENING, overlay);
  rays.load(planet, {
    x: aheadX > 0 ? body.x : body.x - SIGHT,
    z: aheadZ > 0 ? body.z : body.z - SIGHT,
    sizeX: 1 + (aheadX === 0 ? 2 * SIGHT : SIGHT),
    sizeZ: 1 + (aheadZ === 0 ? 2 * SIGHT : SIGHT),
    slabs: [{ y: bottom, layers: top - bottom }],
  });
  const eye = [
    body.x + 0.5 - aheadX * EYE_SETBACK,
    body.y - bottom + EYE_HEIGHT,
    body.z + 0.5 - aheadZ * EYE_SETBACK,
  ] as const;
  const shot = rays.fromEye(width, height, eye, aheadX, aheadZ, SIGHT);

  for (const other of bodies) {
    if (other === body || other.terminated) continue;
    const [dx, dz] = [offset(body.x, other.x, planet.width), offset(body.z, other.z, planet.depth)];
    const depth = dx * aheadX + dz * aheadZ + EYE_SETBACK;
    if (depth < 1) continue;
    const pixelsPerBlock = Math.max(width, height) / 2 / depth;
    drawBody(new Canvas(width, height, shot.pixels), other, {
      x: width / 2 + (dz * aheadX - dx * aheadZ) * pixelsPerBlock,
      y: height / 2 + (body.y + EYE_HEIGHT - other.y) * pixelsPerBlock,
      height: pixelsPerBlock,
      cameraFacing: body.facing,
      opacityAt(pixel) {
        if (shot.depths[pixel] < depth) return 0;
        shot.depths[pixel] = depth;
        return 1;
      },
    });
  }
  return shot;
}
