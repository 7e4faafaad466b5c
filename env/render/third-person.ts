/** A block of the planet, cut out and seen from above and from the south-south-east, in parallel projection. */
import { KIND, MATERIAL } from '../../sim/materials.ts';
import type { Planet } from '../../sim/planet.ts';
import type { Body } from '../rules/body.ts';
import { DX, DZ } from '../rules/geometry.ts';
import { offset } from '../rules/torus.ts';
import type { Scene } from '../tasks/task.ts';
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

/** Angles are given as a sine and a cosine, from whole-sided right triangles, which every engine works out alike. */
interface Camera {
  /** How far the camera is turned, from north toward west. */
  readonly turn: readonly [number, number];
  readonly dip: readonly [number, number];
  /** As shares of the span: the ground shown under the centre, and the air that the picture leaves room for. */
  readonly depth: number;
  readonly headroom: number;
  readonly showsClouds: boolean;
}

export const CAMERAS = {
  'third-person': { turn: [8 / 17, 15 / 17], dip: [8 / 17, 15 / 17], depth: 0.2, headroom: 0.58, showsClouds: true },
  above: { turn: [9 / 41, 40 / 41], dip: [4 / 5, 3 / 5], depth: 0.2, headroom: 0.4, showsClouds: false },
} satisfies Record<string, Camera>;

/** The layers up to a planet's cloud top in which cloud forms. */
const CLOUD_LAYERS = 3;
/** How much of a body shows through what hides it. */
const GHOST = 0.6;

const dot = (a: Point, b: Point): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** In a shaft or a cave: earth stands over its head on all four sides. */
function isUnderground(planet: Planet, body: Body): boolean {
  const isEarth = (material: number) =>
    material !== MATERIAL.barrier && [KIND.soil, KIND.rock, KIND.ore].includes(planet.palette.kinds[material]);
  return DX.every((dx, facing) =>
    [2, 3, 4, 6, 9].some((up) => isEarth(planet.materialAt(body.x + dx, body.y + up, body.z + DZ[facing]))),
  );
}

/** Most of the air is left out, which brings the clouds down into the picture. */
function slabsRound(planet: Planet, y: number, under: number, over: number, showsSky: boolean): Box['slabs'] {
  const within = (layer: number) => Math.max(0, Math.min(planet.height - 1, layer));
  const bottom = within(y - under);
  const top = within(y + over);
  const cloudBase = within(planet.shape.cloudTop) + 1 - CLOUD_LAYERS;
  if (!showsSky || cloudBase <= top) return [{ y: bottom, layers: within(top + CLOUD_LAYERS - 1) + 1 - bottom }];
  return [
    { y: bottom, layers: top - bottom },
    { y: cloudBase, layers: CLOUD_LAYERS },
  ];
}

export function drawThirdPerson(canvas: Canvas, scene: Scene, subject: Body, framing: Framing, camera: Camera): void {
  const { planet, bodies } = scene;
  const { width, height } = canvas;
  const { centre, span, overlay } = framing;
  const [x, z] = [centre[0] - (span >> 1), centre[2] - (span >> 1)];
  const [[sinTurn, cosTurn], [sinDip, cosDip]] = [camera.turn, camera.dip];
  const right: Point = [cosTurn, 0, -sinTurn];
  const up: Point = [-sinTurn * sinDip, cosDip, -cosTurn * sinDip];
  const ahead: Point = [-sinTurn * cosDip, -sinDip, -cosTurn * cosDip];
  const [under, over] = [Math.ceil(camera.depth * span), Math.ceil(camera.headroom * span)];
  const isCut = isUnderground(planet, subject);
  const showsSky = camera.showsClouds && !isCut;
  const slabs = slabsRound(planet, centre[1], under, over, showsSky);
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
    weatherUnder:
      overlay || !showsSky ? 0 : Math.min(slabs[0].layers, planet.shape.cloudTop - CLOUD_LAYERS - 1 - bottom),
  });

  const footprint = span * (sinTurn + cosTurn);
  const below = under * cosDip + (footprint * sinDip) / 2 + 0.5;
  // The far corner of the clouds may be lost.
  const above = camera.showsClouds ? (over + CLOUD_LAYERS) * cosDip + footprint * sinDip * 0.45 : below;
  const pitch = Math.max((footprint + 1) / width, (below + above) / height);
  const rise = (height * pitch + above - below) / 2;
  const middle: Point = [x + span / 2, centre[1] - bottom, z + span / 2];
  const along = (axis: number) =>
    middle[axis] - (right[axis] * width * pitch) / 2 + up[axis] * rise - ahead[axis] * 4 * span;
  const corner: Point = [along(0), along(1), along(2)];
  const { pixels, depths } = rays.parallel(width, height, corner, ahead, pitch);
  canvas.data.set(pixels);

  const standing = bodies
    .filter((body) => body === subject || body.success || !body.terminated)
    .map((body) => ({ body, place: placeOf(body) }))
    .filter(({ place }) => place[0] >= x && place[0] < x + span && place[2] >= z && place[2] < z + span)
    .sort((a, b) => dot(b.place, ahead) - dot(a.place, ahead));
  for (const { body, place } of standing) {
    const feet: Point = [place[0] + 0.5 - corner[0], place[1] - corner[1], place[2] + 0.5 - corner[2]];
    const nearSide = dot(feet, ahead) - 2;
    drawBody(canvas, body, {
      x: dot(feet, right) / pitch,
      y: (0.15 - dot(feet, up)) / pitch,
      height: heightAtScale(1 / pitch),
      cameraFacing: 0,
      opacityAt: (pixel) => (depths[pixel] < nearSide ? GHOST : 1),
    });
  }
}
