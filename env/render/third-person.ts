/** A block of the planet, cut out and seen from above and from the south-south-east, in parallel projection. */
import { KIND, MATERIAL } from '../../sim/materials.ts';
import type { Planet } from '../../sim/planet.ts';
import type { Body } from '../rules/body.ts';
import { DX, DZ } from '../rules/geometry.ts';
import { offset, wrap } from '../rules/torus.ts';
import type { Scene } from '../tasks/task.ts';
import type { Canvas } from './canvas.ts';
import { type Box, caster, type Point } from './caster.ts';
import { DAMPENING, type Overlay } from './looks.ts';
import { drawMarks, type Lens, marksNear, POST } from './marks.ts';
import { dotFor } from './panel.ts';
import { drawBody, heightAtScale } from './sprites.ts';
import type { Works } from './works.ts';

export interface Framing {
  readonly centre: Point;
  /** Blocks from one side to the other. */
  readonly span: number;
  readonly overlay?: Overlay;
  /** If given, the picture is fitted to this in place of the centre and the span. */
  readonly works?: Works;
}

/** Angles are given as a sine and a cosine, from whole-sided right triangles, which every engine works out alike. */
interface Angles {
  /** How far the camera is turned, from north toward west. */
  readonly turn: readonly [number, number];
  readonly dip: readonly [number, number];
}

interface Camera extends Angles {
  /** As shares of the span: the ground shown under the centre, and the air that the picture leaves room for. */
  readonly depth: number;
  readonly headroom: number;
  readonly showsClouds: boolean;
}

const CAMERAS = {
  'third-person': { turn: [8 / 17, 15 / 17], dip: [8 / 17, 15 / 17], depth: 0.2, headroom: 0.58, showsClouds: true },
  above: { turn: [9 / 41, 40 / 41], dip: [4 / 5, 3 / 5], depth: 0.2, headroom: 0.4, showsClouds: false },
} satisfies Record<string, Camera>;

/** Most of a puzzle lies in narrow channels, into which only a steep view can see. */
const WORKS_CAMERAS = {
  'third-person': { turn: [5 / 13, 12 / 13], dip: [4 / 5, 3 / 5] },
  above: { turn: [11 / 61, 60 / 61], dip: [24 / 25, 7 / 25] },
} satisfies Record<keyof typeof CAMERAS, Angles>;

/** The layers up to a planet's cloud top in which cloud forms. */
const CLOUD_LAYERS = 3;
/** The layers under a puzzle's ground for which its picture leaves room. */
const SHOWN_GROUND = 3;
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

/** The block that is shown, and the room that it needs in the picture, in blocks. */
interface Cutout extends Omit<Box, 'cut'>, Angles {
  /** The layer of the block's middle, and the room across, under and over that point. */
  readonly layer: number;
  readonly across: number;
  readonly below: number;
  readonly above: number;
}

function cutoutRound(planet: Planet, { centre, span, overlay }: Framing, camera: Camera, isCut: boolean): Cutout {
  const { turn, dip } = camera;
  const [[sinTurn, cosTurn], [sinDip, cosDip]] = [turn, dip];
  const [under, over] = [Math.ceil(camera.depth * span), Math.ceil(camera.headroom * span)];
  const showsSky = camera.showsClouds && !isCut;
  const slabs = slabsRound(planet, centre[1], under, over, showsSky);
  const bottom = slabs[0].y;
  const footprint = span * (sinTurn + cosTurn);
  const below = under * cosDip + (footprint * sinDip) / 2 + 0.5;
  return {
    x: centre[0] - (span >> 1),
    z: centre[2] - (span >> 1),
    sizeX: span,
    sizeZ: span,
    slabs,
    weatherUnder:
      overlay || !showsSky ? 0 : Math.min(slabs[0].layers, planet.shape.cloudTop - CLOUD_LAYERS - 1 - bottom),
    turn,
    dip,
    layer: centre[1] - bottom,
    across: footprint + 1,
    below,
    // The far corner of the clouds may be lost.
    above: camera.showsClouds ? (over + CLOUD_LAYERS) * cosDip + footprint * sinDip * 0.45 : below,
  };
}

/** The sky over the works is left out, since its clouds would hide them. */
function cutoutOf(planet: Planet, { from, to, ground }: Works, { turn, dip }: Angles): Cutout {
  const [[sinTurn, cosTurn], [sinDip, cosDip]] = [turn, dip];
  const [sizeX, sizeZ] = [to[0] + 1 - from[0], to[2] + 1 - from[2]];
  const bottom = Math.max(0, from[1] - 1);
  const layers = Math.min(planet.height, to[1] + 3) - bottom;
  // Where a shaft goes deep, the rock round it may be lost off the foot of the picture.
  const lowest = Math.max(bottom, ground - SHOWN_GROUND);
  const below = ((sizeX * sinTurn + sizeZ * cosTurn) * sinDip) / 2 + 0.25;
  return {
    x: from[0],
    z: from[2],
    sizeX,
    sizeZ,
    slabs: [{ y: bottom, layers }],
    turn,
    dip,
    layer: lowest - bottom,
    across: sizeX * cosTurn + sizeZ * sinTurn + 0.5,
    below,
    above: below + (to[1] + 1 - lowest) * cosDip + POST,
  };
}

export function drawThirdPerson(
  canvas: Canvas,
  scene: Scene,
  subject: Body,
  framing: Framing,
  view: keyof typeof CAMERAS,
): void {
  const { planet, bodies } = scene;
  const { width, height } = canvas;
  const { works, overlay } = framing;
  const isCut = isUnderground(planet, subject);
  const cutout = works
    ? cutoutOf(planet, works, WORKS_CAMERAS[view])
    : cutoutRound(planet, framing, CAMERAS[view], isCut);
  const { x, z, sizeX, sizeZ, below, above } = cutout;
  const [[sinTurn, cosTurn], [sinDip, cosDip]] = [cutout.turn, cutout.dip];
  const right: Point = [cosTurn, 0, -sinTurn];
  const up: Point = [-sinTurn * sinDip, cosDip, -cosTurn * sinDip];
  const ahead: Point = [-sinTurn * cosDip, -sinDip, -cosTurn * cosDip];
  const bottom = cutout.slabs[0].y;
  const [centreX, centreZ] = [x + (sizeX >> 1), z + (sizeZ >> 1)];
  // Works may be the whole planet, and the far side of that is their first row, not one past their last.
  const copy = (at: number, first: number, centre: number, size: number): number =>
    works ? first + wrap(at - first, size) : centre + offset(centre, at, size);
  const placeOf = (body: Body): Point => [
    copy(body.x, x, centreX, planet.width),
    body.y - bottom,
    copy(body.z, z, centreZ, planet.depth),
  ];
  const [, subjectLayer, subjectZ] = placeOf(subject);
  const rays = caster();
  rays.light(scene, DAMPENING, overlay);
  rays.load(planet, {
    ...cutout,
    cut: isCut ? { layer: Math.max(0, subjectLayer), z: Math.max(z, subjectZ + 1) } : undefined,
  });

  const pitch = Math.max(cutout.across / width, (below + above) / height);
  const rise = (height * pitch + above - below) / 2;
  const middle: Point = [x + sizeX / 2, cutout.layer, z + sizeZ / 2];
  const setback = works ? sizeX + sizeZ + planet.height : 4 * framing.span;
  const along = (axis: number) =>
    middle[axis] - (right[axis] * width * pitch) / 2 + up[axis] * rise - ahead[axis] * setback;
  const corner: Point = [along(0), along(1), along(2)];
  const { pixels, depths } = rays.parallel(width, height, corner, ahead, pitch);
  canvas.data.set(pixels);

  const lens: Lens = {
    turn(point) {
      const away: Point = [point[0] - corner[0], point[1] - bottom - corner[1], point[2] - corner[2]];
      return [dot(away, right), -dot(away, up), dot(away, ahead)];
    },
    project: (seen) => [seen[0] / pitch + 0.5, seen[1] / pitch + 0.5],
    nearest: 0,
    isHidden: (pixel, distance) => depths[pixel] < distance - 0.2 - 2 * pitch,
  };
  // The steeper the view, the taller a post must be for its sign to leave the region in sight.
  const marks = marksNear(scene, centreX, centreZ, POST / cosDip).filter(
    ({ low, high }) => high[0] > x && low[0] < x + sizeX && high[2] > z && low[2] < z + sizeZ,
  );
  drawMarks(canvas, lens, marks, dotFor(width));

  const standing = bodies
    .filter((body) => body === subject || body.success || !body.terminated)
    .map((body) => ({ body, place: placeOf(body) }))
    .filter(({ place }) => place[0] >= x && place[0] < x + sizeX && place[2] >= z && place[2] < z + sizeZ)
    .sort((a, b) => dot(b.place, ahead) - dot(a.place, ahead));
  for (const { body, place } of standing) {
    const feet: Point = [place[0] + 0.5 - corner[0], place[1] - corner[1], place[2] + 0.5 - corner[2]];
    const nearSide = dot(feet, ahead) - 2;
    drawBody(canvas, body, {
      x: dot(feet, right) / pitch,
      y: (0.15 - dot(feet, up)) / pitch,
      // At its usual size it would hide the block that it works on.
      height: heightAtScale((works ? 0.6 : 1) / pitch),
      cameraFacing: 0,
      opacityAt: (pixel) => (depths[pixel] < nearSide ? GHOST : 1),
    });
  }
}
