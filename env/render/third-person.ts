/** A block of the planet, cut out and seen from above and from the south-south-east, in parallel projection. */
import { MATERIAL } from '../../sim/materials.ts';
import type { Planet } from '../../sim/planet.ts';
import { DX, DZ } from '../body/actions.ts';
import type { Body } from '../body/body.ts';
import { KIND, KIND_OF } from '../observations/kinds.ts';
import type { Scene } from '../tasks/task.ts';
import { offset } from '../torus.ts';
import type { Canvas } from './canvas.ts';
import { type Box, caster, type Point } from './caster.ts';
import { DAMPENING, type Overlay } from './looks.ts';
import { drawBody, heightAtScale } from './sprites.ts';

export interface Framing {
  readonly centre: Point;
  /** Blocks from one side to the other. */
  readonly span: number;
  readonly overlay?: Overlay;
}

// The camera's angles are those of whole-sided right triangles, which keeps its vectors exact.
const [SIN_TURN, COS_TURN] = [5 / 13, 12 / 13];
const [SIN_DIP, COS_DIP] = [3 / 5, 4 / 5];
const RIGHT: Point = [COS_TURN, 0, -SIN_TURN];
const UP: Point = [-SIN_TURN * SIN_DIP, COS_DIP, -COS_TURN * SIN_DIP];
const AHEAD: Point = [-SIN_TURN * COS_DIP, -SIN_DIP, -COS_TURN * COS_DIP];

/** The layers up to a planet's cloud top in which cloud forms. */
const CLOUD_LAYERS = 3;
/** As shares of the span: the ground shown under the centre, and the air between it and the clouds. */
const DEPTH = 0.24;
const HEADROOM = 0.5;
/** How much of a body shows through what hides it. */
const GHOST = 0.6;

const dot = (a: Point, b: Point): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** In a shaft or a cave: earth stands over its head on all four sides. */
function isUnderground(planet: Planet, body: Body): boolean {
  const isEarth = (material: number) =>
    material !== MATERIAL.barrier && [KIND.soil, KIND.rock, KIND.ore].includes(KIND_OF[material]);
  return DX.every((dx, facing) =>
    [2, 3, 4, 6, 9].some((up) => isEarth(planet.materialAt(body.x + dx, body.y + up, body.z + DZ[facing]))),
  );
}

/** Most of the air is left out, which brings the clouds down into the picture. */
function slabsRound(planet: Planet, y: number, span: number, showsSky: boolean): Box['slabs'] {
  const within = (layer: number) => Math.max(0, Math.min(planet.height - 1, layer));
  const bottom = within(y - Math.ceil(DEPTH * span));
  const top = within(y + Math.ceil(HEADROOM * span));
  const cloudBase = within(planet.shape.cloudTop) + 1 - CLOUD_LAYERS;
  if (!showsSky || cloudBase <= top) return [{ y: bottom, layers: within(top + CLOUD_LAYERS - 1) + 1 - bottom }];
  return [
    { y: bottom, layers: top - bottom },
    { y: cloudBase, layers: CLOUD_LAYERS },
  ];
}

export function drawThirdPerson(canvas: Canvas, scene: Scene, subject: Body, framing: Framing): void {
  const { planet, bodies } = scene;
  const { width, height } = canvas;
  const { centre, span, overlay } = framing;
  const [x, z] = [centre[0] - (span >> 1), centre[2] - (span >> 1)];
  const isCut = isUnderground(planet, subject);
  const slabs = slabsRound(planet, centre[1], span, !isCut);
  const bottom = slabs[0].y;
  const placeOf = (body: Body): Point => [
    centre[0] + offset(centre[0], body.x, planet.width),
    body.y - bottom,
    centre[2] + offset(centre[2], body.z, planet.depth),
  ];
  const [, subjectLayer, subjectZ] = placeOf(subject);
  const rays = caster();
  rays.light(scene, DAMPENING, overlay);
  rays.load(planet, {
    x,
    z,
    sizeX: span,
    sizeZ: span,
    slabs,
    cut: isCut ? { layer: Math.max(0, subjectLayer), z: Math.max(z, subjectZ + 1) } : undefined,
    vapourUnder: overlay ? 0 : Math.min(slabs[0].layers, planet.shape.cloudTop - CLOUD_LAYERS - 1 - bottom),
  });

  // The box's near corner is kept in the picture, and the far corner of its clouds may be lost.
  const footprint = span * (SIN_TURN + COS_TURN);
  const below = Math.ceil(DEPTH * span) * COS_DIP + (footprint * SIN_DIP) / 2 + 0.5;
  const above = (HEADROOM * span + CLOUD_LAYERS) * COS_DIP + footprint * SIN_DIP * 0.25;
  const pitch = Math.max((footprint + 1) / width, (below + above) / height);
  const rise = (height * pitch + above - below) / 2;
  const middle: Point = [x + span / 2, centre[1] - bottom, z + span / 2];
  const along = (axis: number) =>
    middle[axis] - (RIGHT[axis] * width * pitch) / 2 + UP[axis] * rise - AHEAD[axis] * 4 * span;
  const corner: Point = [along(0), along(1), along(2)];
  const { pixels, depths } = rays.parallel(width, height, corner, AHEAD, pitch);
  canvas.data.set(pixels);

  const standing = bodies
    .filter((body) => body === subject || !body.terminated)
    .map((body) => ({ body, place: placeOf(body) }))
    .filter(({ place }) => place[0] >= x && place[0] < x + span && place[2] >= z && place[2] < z + span)
    .sort((a, b) => dot(b.place, AHEAD) - dot(a.place, AHEAD));
  for (const { body, place } of standing) {
    const feet: Point = [place[0] + 0.5 - corner[0], place[1] - corner[1], place[2] + 0.5 - corner[2]];
    const nearSide = dot(feet, AHEAD) - 2;
    drawBody(canvas, body, {
      x: dot(feet, RIGHT) / pitch,
      y: (0.15 - dot(feet, UP)) / pitch,
      height: heightAtScale(1 / pitch),
      cameraFacing: 0,
      opacityAt: (pixel) => (depths[pixel] < nearSide ? GHOST : 1),
    });
  }
}
