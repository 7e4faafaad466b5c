import { expect, test } from 'vitest';
import type { Figure, Target } from '../../../experiments/bench/measure.ts';
import { markdownTable, summarise } from '../../../experiments/bench/table.ts';

const figure = (key: string, value: number, target: Target = {}): Figure => ({
  key,
  label: key,
  value,
  unit: 'steps/s',
  ...target,
});

test('a ratio is the median of the ratios within rounds, not the ratio of the medians', () => {
  const rounds = [
    [10, 100],
    [20, 40],
    [1000, 3000],
  ].map(([peer, ours]) => [figure('peer', peer), figure('ours', ours, { per: 'peer' })]);
  expect(summarise(rounds)[1]).toMatchObject({
    median: 100,
    min: 40,
    max: 3000,
    ratio: { median: 3, min: 2, max: 10 },
  });
});

test.each([
  [4, { atLeast: 5, goal: 12 }, 'missed'],
  [5, { atLeast: 5, goal: 12 }, 'met'],
  [12, { atLeast: 5, goal: 12 }, 'goal met'],
  [6, { atMost: 5, goal: 2 }, 'missed'],
  [3, { atMost: 5, goal: 2 }, 'met'],
  [1, { atMost: 5, goal: 2 }, 'goal met'],
  [1, {}, undefined],
])('%d against %o is %s', (value, target, verdict) => {
  expect(summarise([[figure('ours', value, target)]])[0].verdict).toBe(verdict);
});

test('the table names a missed target', () => {
  const rounds = [8000, 12000].map((peer) => [
    figure('peer', peer),
    figure('ours', 4 * peer, { per: 'peer', atLeast: 5, goal: 12 }),
  ]);
  expect(markdownTable(summarise(rounds))).toContain(
    '| ours | 40,000 steps/s | 32,000 to 48,000 | 4 × peer | ≥ 5 (goal 12) | missed |',
  );
});

test('a figure whose peer is missing is not judged', () => {
  const [row] = summarise([[figure('ours', 40_000, { per: 'peer', atLeast: 5 })]]);
  expect([row.median, row.ratio, row.verdict]).toEqual([40_000, undefined, undefined]);
});
