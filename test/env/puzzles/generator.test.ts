import { expect, test } from 'vitest';
import { isHeldOut } from '../../../env/puzzles/generator/chain.ts';
import { MODULES } from '../../../env/puzzles/modules/index.ts';
import { layoutKey, puzzleKey } from '../../../experiments/puzzles/likeness.ts';
import { certifyPuzzle, mutatePuzzle, type Puzzle, samplePuzzle } from '../../../index.ts';
import { begin } from './support.ts';

const sample = (count: number, options: object) =>
  Array.from({ length: count }, (_, seed) => samplePuzzle({ seed, ...options }));
const worksOf = ({ plan = [] }: Puzzle) => [...new Set(plan.map((job) => job.module as string))];
const pairsOf = (puzzle: Puzzle) =>
  worksOf(puzzle).flatMap((a) => worksOf(puzzle).flatMap((b) => (a < b ? [`${a} ${b}`] : [])));

test.each([1, 2, 3, 4])('a puzzle of depth %i has so many modules that take work', (depth) => {
  const puzzles = sample(30, { depth });
  expect(new Set(puzzles.map((puzzle) => worksOf(puzzle).length))).toEqual(new Set([depth]));
  expect(new Set(puzzles.map(({ rows }) => rows.length))).toEqual(new Set([depth <= 2 ? 16 : 32]));
});

test('every module comes up in training, and no pair that `pairs` tests does', () => {
  const training = [...sample(600, {}), ...sample(100, { depth: 4 })];
  expect(new Set(training.flatMap(({ modules }) => modules))).toEqual(new Set(MODULES.map(({ name }) => name)));
  const seen = new Set(training.flatMap(pairsOf));
  const tested = [...new Set(sample(100, { split: 'pairs' }).flatMap(pairsOf))];
  expect(tested.length).toBeGreaterThan(8);
  expect(tested.filter((pair) => seen.has(pair) || !isHeldOut(...(pair.split(' ') as [string, string])))).toEqual([]);
});

test('a turned or mirrored puzzle counts as the same, and one with another start only as the same layout', () => {
  for (const puzzle of sample(10, {})) {
    const [turned, mirrored, moved] = (['turn', 'mirror', 'move_start'] as const).map((edit) =>
      mutatePuzzle(puzzle, { seed: 0, edits: [edit] }),
    );
    expect([turned, mirrored].map(puzzleKey)).toEqual([puzzleKey(puzzle), puzzleKey(puzzle)]);
    expect([puzzleKey(moved) === puzzleKey(puzzle), layoutKey(moved)]).toEqual([false, layoutKey(puzzle)]);
  }
});

test('the window shows the first job at the start, and each job and the block under it before it is done', () => {
  for (const puzzle of sample(60, { split: 'test' })) {
    const env = begin(puzzle);
    const [body] = env.engine.bodies;
    const shows = ([x, y, z]: number[]) =>
      Math.abs(y - body.y) <= 3 && [x - body.x, z - body.z].every((gap) => ((gap + 20) & 15) <= 8);
    const { plan = [] } = puzzle;
    expect(shows(plan[0].from ?? plan[0].at)).toBe(true);
    let unseen = plan.map(({ at: [x, y, z] }) => [x, y - 1, z]);
    for (const action of certifyPuzzle(puzzle).actions) {
      unseen = unseen.filter((cell) => !shows(cell));
      env.step(action);
    }
    expect(unseen).toEqual([]);
  }
});

test('a sample is the same each time, whatever was done to the last', () => {
  const first = samplePuzzle({ seed: 3 });
  const kept = structuredClone(first);
  for (const kind of Object.values(first.columns)) Object.assign(kind, { top: 1 });
  Object.assign(first.laws ?? {}, { sun: true });
  expect(samplePuzzle({ seed: 3 })).toEqual(kept);
});
