/** The small edits of which mutants are made. Each changes a copy in place, and may leave it invalid or as it was. */

import { CHUNK_SIDE, FULL_LEVEL } from '../../sim/blocks/word.ts';
import type { Random } from '../../sim/random.ts';
import { DX, DZ, FACINGS } from '../rules/geometry.ts';
import { wrap } from '../rules/torus.ts';
import { type ColumnKind, surfaceOf } from '../tasks/landscape.ts';
import { shapeFor } from './board.ts';
import type { Goal, Point, Puzzle, Test } from './puzzle.ts';

/** A number changes by up to this share of itself. */
const MOST_CHANGE = 0.25;
const LETTERS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz';

/** A whole number changes by at least 1. */
function nudge(value: number, random: Random): number {
  return value + random.pick([-1, 1]) * Math.max(1, Math.round(value * MOST_CHANGE * random.float()));
}

/** The rows of the whole planet, with the fill written out. */
function wholeRows(puzzle: Puzzle): string[] {
  const { chunksX, chunksZ } = shapeFor(puzzle);
  const { rows, fill } = puzzle;
  return Array.from({ length: chunksZ * CHUNK_SIDE }, (_, z) => (rows[z] ?? '').padEnd(chunksX * CHUNK_SIDE, fill));
}

/** `from` gives the column of the old land that a column of the new one has, and is its own inverse. */
function reflect(puzzle: Puzzle, rows: string[], from: (x: number, z: number) => number[], facings: number[]): void {
  const { blocks = [], regions, plan = [], start, actions } = puzzle;
  const boxes = [...blocks, ...Object.values(regions)];
  const points = [
    start.at,
    ...boxes.flatMap((box) => [box.from, box.to]),
    ...plan.flatMap((job) => [job.at, job.from]),
  ];
  for (const point of points) if (point) [point[0], point[2]] = from(point[0], point[2]);
  puzzle.rows = rows;
  const reflected = (way: string) => FACINGS[facings[(FACINGS as readonly string[]).indexOf(way)]];
  start.facing = reflected(start.facing);
  if (!actions) return;
  // In a mirror the body must turn the other way round, so one turn becomes three and three become one.
  const reversed = actions
    .join(' ')
    .replace(/(turn ?){1,4}/g, (run) => 'turn '.repeat(4 - run.trim().split(' ').length));
  puzzle.actions = reversed.split(' ').flatMap((action) => (action === '' ? [] : [reflected(action) ?? action]));
}

function mirror(puzzle: Puzzle): void {
  const rows = wholeRows(puzzle).map((row) => row.split('').reverse().join(''));
  reflect(puzzle, rows, (x, z) => [rows[0].length - 1 - x, z], [0, 3, 2, 1]);
}

function transpose(puzzle: Puzzle): void {
  const old = wholeRows(puzzle);
  const rows = old[0].split('').map((_, x) => old.map((row) => row[x]).join(''));
  reflect(puzzle, rows, (x, z) => [z, x], [3, 2, 1, 0]);
}

/** A column within a few blocks of the start, where an edit is likely to matter. */
function nearStart(puzzle: Puzzle, random: Random, reach: number): [x: number, z: number, kind: ColumnKind] {
  const rows = wholeRows(puzzle);
  const [x0, , z0] = puzzle.start.at;
  const x = wrap(x0 + random.between(-reach, reach), rows[0].length);
  const z = wrap(z0 + random.between(-reach, reach), rows.length);
  return [x, z, puzzle.columns[rows[z][x]]];
}

function setColumn(puzzle: Puzzle, x: number, z: number, kind: ColumnKind): void {
  const { columns } = puzzle;
  const same = Object.keys(columns).find((letter) => JSON.stringify(columns[letter]) === JSON.stringify(kind));
  const letter = same ?? [...LETTERS].find((each) => !Object.hasOwn(columns, each));
  if (letter === undefined) return;
  columns[letter] = kind;
  puzzle.rows = wholeRows(puzzle).map((row, at) => (at === z ? row.slice(0, x) + letter + row.slice(x + 1) : row));
}

function testsOf(goal: Goal): Test[] {
  if ('all' in goal) return goal.all.flatMap(testsOf);
  if ('hold' in goal) return testsOf(goal.of);
  return ['never' in goal ? goal.never : goal];
}

export const EDITS = {
  move_start(puzzle, random) {
    const [x, z, kind] = nearStart(puzzle, random, 3);
    const at: Point = [x, surfaceOf(kind) + 1, z];
    if (Math.abs(at[1] - puzzle.start.at[1]) <= 1) puzzle.start.at = at;
  },
  turn_start({ start }, random) {
    start.facing = random.pick(FACINGS);
  },
  change_water({ columns }, random) {
    const letter = random.pick(Object.keys(columns).filter((each) => columns[each].water));
    const water = columns[letter]?.water;
    if (!water) return;
    // Water in its top block, so that it stays within the same walls.
    const below = FULL_LEVEL * Math.floor((water - 1) / FULL_LEVEL);
    const inTop = Math.max(1, Math.min(FULL_LEVEL, nudge(water - below, random)));
    columns[letter] = { ...columns[letter], water: below + inTop };
  },
  change_target({ goal }, random) {
    const test = random.pick(testsOf(goal));
    const bound = test.atLeast === undefined ? 'atMost' : 'atLeast';
    const target = test[bound] ?? 0;
    if (Math.abs(target) > 1) test[bound] = nudge(target, random);
  },
  change_items({ start: { items = {} } }, random) {
    const name = random.pick(Object.keys(items));
    if (name) items[name] += random.pick([-1, 1]);
  },
  change_time(puzzle, random) {
    puzzle.maxSteps = nudge(puzzle.maxSteps, random);
  },
  add_boulder(puzzle, random) {
    const [x, z, { top, cover = [], water }] = nearStart(puzzle, random, 4);
    if (!water) setColumn(puzzle, x, z, { top: top + 2, cover: ['cobblestone', 'cobblestone', ...cover] });
  },
  copy_column(puzzle, random) {
    const [x, z, kind] = nearStart(puzzle, random, 4);
    const [way, rows] = [random.int(4), wholeRows(puzzle)];
    setColumn(puzzle, wrap(x + DX[way], rows[0].length), wrap(z + DZ[way], rows.length), kind);
  },
  mirror,
  turn(puzzle) {
    transpose(puzzle);
    mirror(puzzle);
  },
} satisfies Record<string, (puzzle: Puzzle, random: Random) => void>;

export type EditName = keyof typeof EDITS;
