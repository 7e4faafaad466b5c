/** Finds the block under the mouse. */
import { isGas } from '../../../sim/blocks/word.ts';
import { MATERIAL } from '../../../sim/materials.ts';
import type { Planet } from '../../../sim/planet.ts';
import type { Box, Point, Ray } from '../messages.ts';

export interface Hit {
  readonly cell: Point;
  /** The cell from which the ray entered it. */
  readonly before: Point;
}

/** Walks the ray cell by cell for `reach` blocks. It passes through air, cloud and whatever is outside `shown`. */
export function castRay(planet: Planet, { origin, direction }: Ray, shown: Box, reach: number): Hit | undefined {
  const cell = origin.map(Math.floor) as Point;
  // How far along the ray it next crosses a face of each axis.
  const crossings = direction.map((slope, axis) =>
    slope === 0 ? Infinity : (cell[axis] + Number(slope > 0) - origin[axis]) / slope,
  );
  while (Math.min(...crossings) <= reach) {
    const axis = crossings.indexOf(Math.min(...crossings));
    const before: Point = [...cell];
    cell[axis] += Math.sign(direction[axis]);
    crossings[axis] += 1 / Math.abs(direction[axis]);
    if (cell.some((value, along) => value < shown.low[along] || value >= shown.high[along])) continue;
    const material = planet.materialAt(...cell);
    if (!isGas(material) && material !== MATERIAL.barrier) return { cell, before };
  }
  return undefined;
}
