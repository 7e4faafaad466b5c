/** Looking for things in the window. */
import type { Plot } from '../../env/tasks/task.ts';
import type { Explorer } from './explorer.ts';

/** The cells now in the window that pass a test, nearest column first. x and z are not wrapped. */
export function cellsInSight(me: Explorer, isWanted: (x: number, y: number, z: number) => boolean): Plot[] {
  const [reachX, reachY, reachZ] = me.description.window.map((side) => side >> 1);
  const cells: Plot[] = [];
  for (let y = me.y - reachY; y <= me.y + reachY; y++) {
    for (let z = me.z - reachZ; z <= me.z + reachZ; z++) {
      for (let x = me.x - reachX; x <= me.x + reachX; x++) if (isWanted(x, y, z)) cells.push({ x, y, z });
    }
  }
  return cells.sort((a, b) => me.distance(a.x, a.z) - me.distance(b.x, b.z));
}

export const nearestInSight = (me: Explorer, material: number): Plot | undefined =>
  cellsInSight(me, (x, y, z) => me.map.material(x, y, z) === material)[0];
