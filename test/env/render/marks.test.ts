import { expect, test } from 'vitest';
import { FORBIDDEN, WANTED } from '../../../env/render/marks.ts';
import { SUITS } from '../../../env/render/sprites.ts';
import { ACTION } from '../../../env/rules/actions.ts';
import { make } from '../../../index.ts';

const VIEWS = ['third-person', 'above', 'first-person', 'section'] as const;
const SIZE = { width: 192, height: 192, panel: false };

/** A flat yard. Ahead of the body are a region that it must enter, to the left, and one that it must not. */
const yard = (side = 16, goal: object = { never: { region: 'trap', measure: 'bodies', atLeast: 1 } }) => ({
  version: 1,
  columns: { '.': { top: 8 } },
  rows: Array(side).fill('.'.repeat(side)),
  regions: { home: { from: [5, 9, 3], to: [6, 9, 4] }, trap: { from: [10, 9, 3], to: [11, 9, 4] } },
  start: { at: [8, 9, 9], facing: 'north' },
  goal: { all: [{ region: 'home', measure: 'bodies', atLeast: 1 }, goal] },
  maxSteps: 60,
});

/** The columns of the pixels of one colour. */
function columnsOf({ data, shape }: { data: Uint8Array; shape: number[] }, colour: number): number[] {
  const columns: number[] = [];
  for (let at = 0; at < data.length; at += 3) {
    if (((data[at] << 16) | (data[at + 1] << 8) | data[at + 2]) === colour) columns.push((at / 3) % shape[1]);
  }
  return columns;
}

const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1];

test.each(VIEWS)('%s marks a wanted and a forbidden region, each on its own side, at any size of planet', (view) => {
  const env = make('Puzzle-v0');
  for (const side of [16, 48, 32]) {
    env.reset({ seed: 0, options: { puzzle: yard(side) } });
    const picture = env.render({ view, ...SIZE });
    const [wanted, forbidden] = [columnsOf(picture, WANTED), columnsOf(picture, FORBIDDEN)];
    expect(Math.min(wanted.length, forbidden.length)).toBeGreaterThan(60);
    expect(median(wanted)).toBeLessThan(0.45 * SIZE.width);
    expect(median(forbidden)).toBeGreaterThan(0.55 * SIZE.width);
    const fresh = make('Puzzle-v0', { puzzle: yard(side) });
    fresh.reset({ seed: 0 });
    expect(Buffer.from(fresh.render({ view, ...SIZE }).data).equals(picture.data)).toBe(true);
  }
});

test('the pixels observation has the marks, and its depths are those of the land', () => {
  const see = (puzzle: object) =>
    make('Puzzle-v0', { puzzle, observation: 'pixels', pixels: { depth: true } }).reset({ seed: 0 }).observation;
  const both = see(yard());
  const one = see(yard(16, { region: 'home', measure: 'water', atMost: 0 }));
  expect(columnsOf(both.pixels, WANTED).length).toBeGreaterThan(10);
  expect(columnsOf(both.pixels, FORBIDDEN).length).toBeGreaterThan(10);
  expect(columnsOf(one.pixels, FORBIDDEN)).toEqual([]);
  expect(one.depth?.data).toEqual(both.depth?.data);
});

test.each([1, 2, 3, 4])(
  'the default view of a drawn puzzle of depth %i is fitted to it, and holds its marks',
  (depth) => {
    const env = make('Puzzle-v0', { depth });
    for (let seed = 0; seed < 5; seed++) {
      env.reset({ seed });
      const picture = env.render(SIZE);
      expect(columnsOf(picture, WANTED).length).toBeGreaterThan(30);
      expect(Buffer.from(picture.data).equals(env.render({ ...SIZE, span: 24 }).data)).toBe(false);
    }
  },
);

test('the frame stands still while the body is in it, and widens when the body leaves', () => {
  const env = make('Puzzle-v0', { puzzle: yard(32) });
  env.reset({ seed: 0 });
  const places = new Set<number>();
  for (let step = 0; step < 34; step++) {
    const picture = env.render(SIZE);
    places.add(Math.min(...columnsOf(picture, WANTED)));
    expect(columnsOf(picture, SUITS[0]).length).toBeGreaterThan(5);
    env.step(ACTION.south);
  }
  expect(places.size).toBe(2);
});

test("the panel gives a test's value as it changes, unless the picture is too small", () => {
  const env = make('Puzzle-v0', { puzzle: 'first_plug' });
  env.reset({ seed: 0 });
  // The panel is the lowest 36 rows, and the goal's one line the 18 above them.
  const strip = () => Buffer.from(env.render().data.subarray(3 * 384 * 330, 3 * 384 * 348));
  const before = strip();
  expect(columnsOf({ data: before, shape: [18, 384] }, 0xffffff).length).toBeGreaterThan(500);
  env.step(ACTION.noop);
  expect(strip().equals(before)).toBe(true);
  for (const action of [ACTION.dig_ahead_below, ACTION.noop]) if (!env.engine.done) env.step(action);
  expect(strip().equals(before)).toBe(false);
  expect(env.render({ width: 32, height: 40 }).shape).toEqual([40, 32, 3]);
});
