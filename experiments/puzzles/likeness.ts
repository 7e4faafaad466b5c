/** Keys that two generated puzzles share if a shift, a turn or a mirror makes one of the other. */

import type { Point, Puzzle } from '../../env/puzzles/puzzle.ts';
import { wrap } from '../../env/rules/torus.ts';
import type { ColumnKind } from '../../env/tasks/landscape.ts';

type Turn = (x: number, z: number) => [x: number, z: number];

const TURNS: Turn[] = [1, -1].flatMap((a) =>
  [1, -1].flatMap((b): Turn[] => [(x, z) => [a * x, b * z], (x, z) => [a * z, b * x]]),
);

/** The least of the 8 ways to list the columns that `describe` does not pass over, as seen from each origin. */
function keyOf(
  { rows, columns }: Puzzle,
  origins: Point[],
  describe: (kind: ColumnKind, letter: string) => string,
): string {
  const side = rows.length;
  const words = Object.fromEntries(Object.entries(columns).map(([letter, kind]) => [letter, describe(kind, letter)]));
  const cells = rows.flatMap((row, z) =>
    [...row].flatMap((letter, x) => (words[letter] ? [{ x, z, word: words[letter] }] : [])),
  );
  const keys = origins.flatMap(([x0, , z0]) =>
    TURNS.map((turn) => {
      const placed = cells.map(({ x, z, word }) => `${turn(x - x0, z - z0).map((along) => wrap(along, side))} ${word}`);
      return placed.sort().join(';');
    }),
  );
  return keys.sort()[0];
}

/** The plain and its boulders are scenery, and must not make two puzzles count as different. */
const isScenery = (letter: string): boolean => letter === '.' || letter === '^';

/** By the works, their water, where the body starts, and the goal. The way that the body faces does not count. */
export function puzzleKey(puzzle: Puzzle): string {
  const land = keyOf(puzzle, [puzzle.start.at], (kind, letter) => (isScenery(letter) ? '' : JSON.stringify(kind)));
  return `${land} ${JSON.stringify(puzzle.goal)}`;
}

/** By the works alone, whatever the water, the start and the goal's numbers. */
export function layoutKey(puzzle: Puzzle): string {
  const { at } = puzzle.plan?.[0] ?? puzzle.start;
  return keyOf(puzzle, [at], ({ top, cover }, letter) => (isScenery(letter) ? '' : `${top} ${cover}`));
}
