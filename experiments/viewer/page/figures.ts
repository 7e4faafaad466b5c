/** The things that are not land: bodies, and the outlines of a window or a block. */
import {
  BoxGeometry,
  BufferAttribute,
  Color,
  EdgesGeometry,
  GreaterDepth,
  Group,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshBasicMaterial,
} from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import type { Point } from '../messages.ts';

const HELMET = 0xffffff;
const VISOR = 0x1d4f91;
/** The brightness of a box's faces: east, west, up, down, south, north. */
const SHADES = [0.75, 0.75, 1, 0.6, 0.88, 0.88];
/** How much of a body shows through what hides it. */
const GHOST = 0.45;

function part(size: Point, centre: Point, colour: number): BoxGeometry {
  const corners = SHADES.flatMap((shade) => Array(4).fill(new Color(colour).multiplyScalar(shade).toArray()).flat());
  return new BoxGeometry(...size)
    .translate(...centre)
    .setAttribute('color', new BufferAttribute(new Float32Array(corners), 3));
}

const solid = new MeshBasicMaterial({ vertexColors: true, transparent: true });
const ghost = new MeshBasicMaterial({
  vertexColors: true,
  transparent: true,
  opacity: GHOST,
  depthFunc: GreaterDepth,
  depthWrite: false,
});

/** It stands on its origin and faces north. It is taller than its cell, so that it is found at once. */
export function figure(suit: number): Group {
  const geometry = mergeGeometries([
    ...[-1, 1].flatMap((side) => [
      part([0.26, 0.4, 0.3], [0.17 * side, 0.2, 0], suit),
      part([0.16, 0.44, 0.22], [0.41 * side, 0.68, 0], suit),
    ]),
    part([0.66, 0.55, 0.42], [0, 0.67, 0], suit),
    part([0.36, 0.34, 0.14], [0, 0.7, 0.28], HELMET),
    part([0.62, 0.52, 0.58], [0, 1.2, 0], HELMET),
    part([0.46, 0.26, 0.08], [0, 1.2, -0.3], VISOR),
  ]);
  // Both come before water, which then tints a swimmer. The ghost is first, or a body would show through itself.
  const meshes = [ghost, solid].map((material, order) =>
    Object.assign(new Mesh(geometry, material), { renderOrder: order - 2 }),
  );
  return new Group().add(...meshes);
}

/** The edges of a unit cube round its origin, drawn over everything. */
export function outline(color: number): LineSegments {
  const material = new LineBasicMaterial({ color, depthTest: false, transparent: true });
  return Object.assign(new LineSegments(new EdgesGeometry(new BoxGeometry()), material), {
    visible: false,
    renderOrder: 1,
  });
}
