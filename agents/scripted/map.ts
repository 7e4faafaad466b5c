/** Solves drawn levels from observations alone: leads water to the marked basin, then walks to the goal. */
import { ACTION } from '../../env/rules/actions.ts';
import { DX, DZ } from '../../env/rules/geometry.ts';
import { isDeepWater, isOpen } from '../../env/rules/movement.ts';
import { type PathOptions, UNKNOWN } from '../../env/rules/paths.ts';
import { wrap } from '../../env/rules/torus.ts';
import type { Plot } from '../../env/tasks/task.ts';
import { MATERIAL } from '../../sim/materials.ts';
import { type Explorer, type Script, script } from './explorer.ts';
import type { Memory } from './memory.ts';

/** The block under a cell, and under any water in it. */
function bedUnder(map: Memory, x: number, y: number, z: number): number {
  let bed = y - 1;
  while (map.material(x, bed, z) === MATERIAL.water) bed--;
  return map.material(x, bed, z);
}

const isHazard = ({ map }: Explorer, x: number, y: number, z: number): boolean =>
  bedUnder(map, x, y, z) === MATERIAL.hazard_marker;

/** Heads for a plot until `arrived` holds: on foot while that gets anywhere, then digging and building too. */
function* headFor(me: Explorer, plot: Plot, arrived: (x: number, y: number, z: number) => boolean): Script {
  for (const dig of [false, true]) {
    const options: PathOptions = { dig, build: dig, avoid: (x, y, z) => isHazard(me, x, y, z) };
    for (let before = -1; me.steps > before; ) {
      before = me.steps;
      if (yield* me.approach(plot.x, plot.z, arrived, options)) return;
    }
  }
}

interface Reach extends Plot {
  readonly downstream?: Reach;
}

/** Searches upstream from a basin for deep water. Returns the fewest blocks to dig on the way, the lowest first. */
function blocksInTheWay(map: Memory, basin: Plot): Plot[] | undefined {
  const seen = new Set<number>();
  for (let reached: Reach[] = [basin]; reached.length > 0; ) {
    const afterDigging: Reach[] = [];
    for (const cell of reached) {
      const { x, y, z } = cell;
      if (isDeepWater(map, x, y, z) && bedUnder(map, x, y, z) !== MATERIAL.basin_marker) {
        const blocks: Plot[] = [];
        for (let step: Reach | undefined = cell; step; step = step.downstream) {
          if (!isOpen(map, step.x, step.y, step.z)) blocks.unshift(step);
        }
        return blocks;
      }
      // Water comes from above, or from beside if it has something to lie on there.
      const beside = DX.map((dx, way) => ({ x: wrap(x + dx, map.width), y, z: wrap(z + DZ[way], map.depth) })).filter(
        (from) => !isOpen(map, from.x, y - 1, from.z) || isDeepWater(map, from.x, y - 1, from.z),
      );
      for (const from of [...beside, { x, y: y + 1, z }]) {
        const key = (from.y * map.depth + from.z) * map.width + from.x;
        const material = map.material(from.x, from.y, from.z);
        if (seen.has(key) || material === UNKNOWN) continue;
        seen.add(key);
        if (isOpen(map, from.x, from.y, from.z)) reached.push({ ...from, downstream: cell });
        else if (map.palette.hardness[material] === 0) afterDigging.push({ ...from, downstream: cell });
      }
    }
    reached = afterDigging;
  }
  return undefined;
}

function* fillBasin(me: Explorer, basin: Plot, groundY: number): Script {
  // A body cannot climb out of a pit two blocks deep.
  const avoid = (x: number, y: number, z: number): boolean => y < groundY - 1 || isHazard(me, x, y, z);
  let blocks = blocksInTheWay(me.map, basin);
  while (!blocks && (yield* me.explore({ avoid }))) blocks = blocksInTheWay(me.map, basin);
  for (const { x, y, z } of blocks ?? []) {
    const aim = yield* me.aimAt(x, y, z, { dig: true, avoid: (...cell) => isHazard(me, ...cell) });
    if (aim !== undefined) yield ACTION.dig_ahead + aim;
  }
}

export const map = script(function* (me) {
  const groundY = me.y;
  const [first, second] = [me.plot(0), me.plot(1)];
  // The basin is the last plot. Whether a lone plot is a basin or a goal shows once it is in sight.
  const last = second ?? (first as Plot);
  const marker = (): number => me.map.material(last.x, last.y - 1, last.z);
  yield* headFor(me, last, () => marker() !== UNKNOWN);
  const isBasin = marker() === MATERIAL.basin_marker;
  if (isBasin) yield* fillBasin(me, last, groundY);
  if (first && (second || !isBasin)) {
    yield* headFor(me, first, (x, y, z) => bedUnder(me.map, x, y, z) === MATERIAL.goal_marker);
  }
});
