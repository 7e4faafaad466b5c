/** Remembers the cells that a body has worked on, so that it is credited with what the physics does to those. */
import { MATERIAL } from '../../../sim/materials.ts';
import type { Planet } from '../../../sim/planet.ts';
import { ACTION } from '../../rules/actions.ts';
import type { Body } from '../../rules/body.ts';
import { roomFor } from '../../rules/fluids.ts';
import { DEEP_LEVEL } from '../../rules/movement.ts';
import { wrap } from '../../rules/torus.ts';
import { type Surroundings, UP } from './surroundings.ts';

/** So many places of each kind are kept, and older ones are forgotten. */
const MAX_MARKS = 64;

export type Mark = 'dug' | 'placed' | 'poured' | 'planted' | 'rainedOn';
/** Numbers of cells, the latest last. */
export type Marks = Record<Mark, number[]>;

export const noMarks = (): Marks => ({ dug: [], placed: [], poured: [], planted: [], rainedOn: [] });

export const cellNumber = ({ width, depth }: Planet, x: number, y: number, z: number): number =>
  (y * depth + wrap(z, depth)) * width + wrap(x, width);

function addMark(cells: number[], cell: number): void {
  if (cells.includes(cell)) return;
  if (cells.push(cell) > MAX_MARKS) cells.shift();
}

/** The mark that the last action leaves on its target. */
export function markOf({ action, target }: Body): Mark | undefined {
  if (target < 0) return undefined;
  if (action === ACTION.plant) return 'planted';
  if (action < ACTION.place_ahead) return 'dug';
  if (action < ACTION.pour_ahead) return 'placed';
  return action < ACTION.scoop ? 'poured' : undefined;
}

/** Poured water is marked where it will come to rest. */
export function markLastAction(planet: Planet, body: Body, marks: Marks): void {
  const mark = markOf(body);
  if (mark === undefined) return;
  const { targetX: x, targetZ: z } = body;
  let y = body.targetY;
  while (mark === 'poured' && roomFor(planet, MATERIAL.water, x, y - 1, z) > 0) y--;
  addMark(marks[mark], cellNumber(planet, x, y, z));
}

const isAirOrWater = (material: number): boolean => material === MATERIAL.air || material === MATERIAL.water;

function isUnderCloud(planet: Planet, x: number, y: number, z: number): boolean {
  let above = y + 1;
  while (above < planet.height && isAirOrWater(planet.materialAt(x, above, z))) above++;
  return planet.materialAt(x, above, z) === MATERIAL.cloud;
}

/** Marks the puddles in reach in which a drop has just landed, if nothing solid is between them and a cloud. */
export function markRain(planet: Planet, around: Surroundings, marks: Marks): void {
  const { before, after } = around;
  for (const cell of around.changed) {
    const hasFallen = before.material[cell + UP] === MATERIAL.water && after.level[cell] > before.level[cell];
    if (!hasFallen || after.level[cell] >= DEEP_LEVEL || after.material[cell - UP] <= MATERIAL.water) continue;
    const place = around.place(cell);
    if (isUnderCloud(planet, ...place)) addMark(marks.rainedOn, cellNumber(planet, ...place));
  }
}
