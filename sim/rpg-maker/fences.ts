/**
 * A tile can close one of its sides, but a block fills its cell. So wherever a closed side parts two open cells,
 * one of them becomes a wall: if possible one that is no marking or ladder, and that paths can get round.
 */
import type { Cell } from './cells.ts';
import { type Grid, NO_CELL } from './grid.ts';

/** How many cells are searched for a way round. */
const DETOUR_CELLS = 48;

export interface Fences {
  readonly cells: Set<number>;
  /** Those that may cut a path which a character can take. */
  readonly inTheWay: number[];
}

/** `floors` holds the height of each cell that a body can walk through. */
export function placeFences(grid: Grid, cells: readonly Cell[], floors: readonly (number | undefined)[]): Fences {
  const fences: Fences = { cells: new Set(), inTheWay: [] };
  const isFree = (cell: number): boolean => floors[cell] !== undefined && !fences.cells.has(cell);
  const closes = (cell: number, side: number): boolean => (cells[cell].closedSides & (1 << side)) !== 0;
  const exits = (cell: number): number[] =>
    [0, 1, 2, 3]
      .map((side) => {
        const next = grid.neighbour(cell, side);
        const isStep = isFree(next) && Math.abs(Number(floors[next]) - Number(floors[cell])) <= 1;
        return isStep && !closes(cell, side) && !closes(next, 3 - side) ? next : NO_CELL;
      })
      .filter((next) => next !== NO_CELL);

  const hasWayRound = (cell: number): boolean => {
    const ends = exits(cell);
    const seen = new Set(ends.slice(0, 1));
    for (const from of seen) {
      if (seen.size > DETOUR_CELLS || ends.every((end) => seen.has(end))) break;
      for (const next of exits(from)) if (next !== cell) seen.add(next);
    }
    return ends.every((end) => seen.has(end));
  };
  const isPrecious = (cell: number): boolean | undefined => {
    const { spawn, goal, basin } = cells[cell].rule;
    return spawn || goal || basin || cells[cell].ladder;
  };

  for (const cell of grid.cellsWhere((cell) => cells[cell].closedSides !== 0)) {
    for (let side = 0; side < 4; side++) {
      const next = grid.neighbour(cell, side);
      if (!closes(cell, side) || !isFree(cell) || !isFree(next)) continue;
      const spare = [cell, next].filter((choice) => !isPrecious(choice));
      const harmless = spare.find(hasWayRound);
      const fence = harmless ?? spare[0] ?? cell;
      fences.cells.add(fence);
      if (harmless === undefined) fences.inTheWay.push(fence);
    }
  }
  return fences;
}
