/** What a body sees: level, the way it faces, and a right angle wide. */

import type { Body } from '../rules/body.ts';
import { DX, DZ } from '../rules/geometry.ts';
import { offset } from '../rules/torus.ts';
import type { Scene } from '../tasks/task.ts';
import { Canvas } from './canvas.ts';
import { caster, type Point, type Shot } from './caster.ts';
import { DAMPENING, type Overlay } from './looks.ts';
import { drawEdges, drawSign, type Lens, marksNear, shifted, signPlace } from './marks.ts';
import { dotFor } from './panel.ts';
import { drawBody } from './sprites.ts';

/** Blocks ahead at which fog ends the view. */
export const SIGHT = 32;
/** Above the floor of the body's cell. */
const EYE_HEIGHT = 0.85;
/** The eye is at the back of the cell, so that the ground just ahead is in view. */
const EYE_SETBACK = 0.4;

/** The side of a goal's sign: in blocks, and at least and at most as shares of the picture's side. */
const SIGN_SIZE = { blocks: 0.7, least: 1 / 20, most: 1 / 6 };

/** A small planet is seen several times over. Each copy has its signs, and the nearest its whole marks, even behind walls. */
function markGoal(canvas: Canvas, depths: Float32Array, scene: Scene, body: Body): void {
  const marks = marksNear(scene, body.x, body.z);
  if (marks.length === 0) return;
  const { width, height } = canvas;
  const { planet } = scene;
  const [aheadX, aheadZ] = [DX[body.facing], DZ[body.facing]];
  const side = Math.max(width, height);
  const lens: Lens = {
    turn([x, y, z]): Point {
      const [dx, dz] = [x - body.x - 0.5, z - body.z - 0.5];
      return [dz * aheadX - dx * aheadZ, body.y + EYE_HEIGHT - y, dx * aheadX + dz * aheadZ + EYE_SETBACK];
    },
    project: ([right, down, ahead]) => [(width + (right * side) / ahead) / 2, (height + (down * side) / ahead) / 2],
    nearest: 0.1,
    // Far ground is seen so nearly edge on that a pixel spans several blocks of it.
    isHidden: (pixel, ahead) => depths[pixel] < ahead - 0.1 - (ahead * ahead) / (side / 2),
  };
  const turns = (length: number) => Math.ceil(SIGHT / length);
  for (let east = -turns(planet.width); east <= turns(planet.width); east++) {
    for (let south = -turns(planet.depth); south <= turns(planet.depth); south++) {
      const isNearest = east === 0 && south === 0;
      for (const nearest of marks) {
        const mark = shifted(nearest, east * planet.width, south * planet.depth);
        const sign = lens.turn(signPlace(mark));
        const [right, , ahead] = sign;
        if (isNearest) drawEdges(canvas, lens, mark, dotFor(side));
        if (ahead < 1 || ahead >= SIGHT || Math.abs(right) > ahead + 1) continue;
        const [x, y] = lens.project(sign);
        const share = Math.min(SIGN_SIZE.most, Math.max(isNearest ? SIGN_SIZE.least : 0, SIGN_SIZE.blocks / 2 / ahead));
        const isHidden = (pixel: number) => !isNearest && depths[pixel] < ahead;
        drawSign(canvas, mark, { x, y, size: Math.max(1, Math.round(share * side)), isHidden });
      }
    }
  }
}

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
  const canvas = new Canvas(width, height, shot.pixels);
  markGoal(canvas, shot.depths, scene, body);

  for (const other of bodies) {
    if (other === body || other.terminated) continue;
    const [dx, dz] = [offset(body.x, other.x, planet.width), offset(body.z, other.z, planet.depth)];
    const depth = dx * aheadX + dz * aheadZ + EYE_SETBACK;
    if (depth < 1) continue;
    const pixelsPerBlock = Math.max(width, height) / 2 / depth;
    drawBody(canvas, other, {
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
