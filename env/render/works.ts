/** The part of a puzzle's planet that a picture of the puzzle should hold. */
import { PuzzleLand } from '../puzzles/land.ts';
import type { Puzzle } from '../puzzles/puzzle.ts';
import type { Body } from '../rules/body.ts';
import { offset, wrap } from '../rules/torus.ts';
import { surfaceOf } from '../tasks/landscape.ts';
import type { Scene } from '../tasks/task.ts';
import type { Point } from './caster.ts';

/** Its lowest north-west cell and its highest south-east one. They may lie past the planet's edge. */
export interface Works {
  readonly from: Point;
  readonly to: Point;
  /** The y at which the body starts. */
  readonly ground: number;
}

/** Columns of plain round the works, in which the body walks as it goes about them. */
const MARGIN = 1;
/** A smaller picture would be all body. */
const LEAST_SIDE = 8;

/** Cells of all that a puzzle has built: its blocks, and each column that is neither plain nor a lone boulder. */
function builtCells({ rows, columns, blocks = [], fill = Object.keys(columns)[0] }: Puzzle): Point[] {
  const isBuilt = (x: number, z: number): boolean => (rows[z]?.[x] ?? fill) !== fill;
  const cells: Point[] = blocks.flatMap(({ from, to }) => [from, to]);
  for (const [z, row] of rows.entries()) {
    for (let x = 0; x < row.length; x++) {
      if (!isBuilt(x, z)) continue;
      const kind = columns[row[x]];
      const isAlone = !(isBuilt(x - 1, z) || isBuilt(x + 1, z) || isBuilt(x, z - 1) || isBuilt(x, z + 1));
      if (isAlone && !kind.water && kind.top > columns[fill].top) continue;
      cells.push([x, kind.top, z], [x, Math.max(surfaceOf(kind), columns[fill].top), z]);
    }
  }
  return cells;
}

function boxRound(cells: readonly Point[]): Omit<Works, 'ground'> {
  const extreme = (pick: (a: number, b: number) => number): Point =>
    cells.reduce((a, b) => [pick(a[0], b[0]), pick(a[1], b[1]), pick(a[2], b[2])]);
  return { from: extreme(Math.min), to: extreme(Math.max) };
}

/**
 * It stays the same throughout an episode, so a video stands still, unless the body leaves it: then it is the whole
 * planet. There is none for a task without an objective.
 */
export function worksOf({ objective, terrain, planet }: Scene, body: Body): Works | undefined {
  if (!objective || !(terrain instanceof PuzzleLand)) return undefined;
  const { puzzle } = terrain.board;
  const built = boxRound([...builtCells(puzzle), ...objective.parts.flatMap(({ from, to }) => [from, to])]);
  const sides = [planet.width, planet.height, planet.depth];
  const nearest = (axis: number, at: number): number => {
    const middle = (built.from[axis] + built.to[axis]) >> 1;
    return middle + offset(middle, at, sides[axis]);
  };
  const [x, y, z] = puzzle.start.at;
  const { from, to } = boxRound([built.from, built.to, [nearest(0, x), y, nearest(2, z)]]);
  const range = (axis: number, least: number): [number, number] => {
    const length = to[axis] + 1 - from[axis];
    const side = Math.min(sides[axis], Math.max(least, length + 2 * MARGIN));
    const first = from[axis] - ((side - length) >> 1);
    return [first, first + side - 1];
  };
  const holds = (axis: number, at: number): boolean => {
    const [first, last] = range(axis, LEAST_SIDE);
    return wrap(at - first, sides[axis]) <= last - first;
  };
  const least = holds(0, body.x) && holds(2, body.z) ? LEAST_SIDE : Number.POSITIVE_INFINITY;
  const [[west, east], [north, south]] = [range(0, least), range(2, least)];
  return { from: [west, Math.min(from[1], body.y), north], to: [east, Math.max(to[1], body.y - 1), south], ground: y };
}
