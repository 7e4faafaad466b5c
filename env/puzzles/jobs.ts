/** Tells from the land which jobs of a plan have been done. */

import { MATERIAL } from '../../sim/materials.ts';
import type { Planet } from '../../sim/planet.ts';
import { isOpen } from '../rules/movement.ts';
import type { Job } from './puzzle.ts';

/** Nothing for a job that leaves no lasting mark, such as carrying water. */
export function isDone(planet: Planet, job: Job): boolean | undefined {
  const [x, y, z] = job.at;
  if (job.do === 'place') return !isOpen(planet, x, y, z);
  if (job.do === 'light') return planet.materialAt(x, y, z) === MATERIAL.campfire;
  if (job.do !== 'dig') return undefined;
  // Sand that is only falling through the cell does not block it.
  const isFalling = planet.palette.get(planet.materialAt(x, y, z)).loose === true && isOpen(planet, x, y - 1, z);
  return isFalling || isOpen(planet, x, y, z);
}

/** The share of the jobs with a lasting mark that are done, if there are any. */
export function shareDone(planet: Planet, plan: readonly Job[] = []): number | undefined {
  let [done, count] = [0, 0];
  for (const job of plan) {
    const mark = isDone(planet, job);
    if (mark === undefined) continue;
    done += +mark;
    count++;
  }
  return count > 0 ? done / count : undefined;
}
