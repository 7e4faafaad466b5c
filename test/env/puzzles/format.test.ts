import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parsePuzzle } from '../../../env/puzzles/parse.ts';
import { ACTION, InputError, make, makeVec, puzzleId, samplePuzzle } from '../../../index.ts';
import { begin, example, playOut, widened } from './support.ts';

const { goal: FULL, columns, start } = example();
const nested = (depth: number): object => (depth === 0 ? FULL : { all: [nested(depth - 1)] });

const FAULTS: [object, RegExp][] = [
  [{ rows: ['#####', '#~db'] }, /puzzle\.rows\[1\]: it has 4 letters, and the first row has 5/],
  [{ rows: ['#####', '#~dq#'] }, /puzzle\.rows\[1\]: unknown letter "q" at x = 3/],
  [
    { columns: { ...columns, d: { top: 8, cover: ['cley'] } } },
    /puzzle\.columns\.d\.cover\[0\]: unknown material "cley"/,
  ],
  [{ blocks: [{ from: [0, 1, 0], to: [0, 1, 0], material: 'body' }] }, /blocks\[0\]\.material: unknown material/],
  [
    { goal: { all: [FULL, { never: { ...FULL, region: 'cellar' } }] } },
    /goal\.all\[1\]\.never\.region: unknown region/,
  ],
  [{ goal: { ...FULL, region: 'constructor' } }, /unknown region "constructor"/],
  [{ start: { ...start, at: [2, 8, 2] } }, /puzzle\.start\.at: \[2, 8, 2\] is inside bricks/],
  [{ start: { ...start, at: [16, 9, 2] } }, /puzzle\.start\.at: .* is off the planet/],
  [{ start: { ...start, items: { rope: 1 } } }, /puzzle\.start\.items: unknown key "rope"/],
  [{ goal: { region: 'basin', measure: 'water', atMost: 3 } }, /puzzle\.goal: it already holds/],
  [{ goal: { all: [FULL, { never: { region: 'basin', measure: 'water', atMost: 3 } }] } }, /already true at the start/],
  [{ goal: { ...FULL, atMost: 90 } }, /give one of "atLeast" and "atMost"/],
  [{ goal: { ...FULL, measure: 'count' } }, /goal\.material: the measure "count" takes a material/],
  [
    { goal: { all: [{ all: [FULL, FULL, FULL] }, { all: [FULL, FULL] }] } },
    /all\[1\]\.all\[1\]: a goal has at most 4 tests/,
  ],
  [{ goal: nested(20) }, /goals may be nested 8 deep/],
  [{ rows: new Array(49).fill('#') }, /puzzle\.rows: expected a list of 1 to 48 rows/],
  [{ rows: ['#'.repeat(49)] }, /puzzle\.rows\[0\]: a row has at most 48 letters/],
  [{ blocks: new Array(1_000_000).fill(0) }, /puzzle\.blocks: expected a list of 0 to 256/],
  [{ columns: { ...columns, '~': { top: 29, water: 200 } } }, /columns\.~: its water stands above y = 30/],
  [{ columns: { ...columns, 1: { top: 3 } } }, /puzzle\.fill: with a digit among the kinds/],
  [{ regions: { '<b>': example().regions.basin } }, /regions.*a name has 1 to 40/],
  [{ blocks: [{ from: [0, 1, 0], to: [0, 1, 0], material: 'stone', level: 3 }] }, /level: stone has no level/],
  [{ laws: { gravity: 2 } }, /puzzle\.laws: unknown key "gravity"/],
  [{ maxSteps: 10_001 }, /puzzle\.maxSteps: must be a whole number from 1 to 10000/],
  [{ actions: ['dig_ahead', 27] }, /actions\[1\]: unknown action "27"/],
  [{ version: 2 }, /puzzle\.version: this release reads 1/],
];

test('each fault is named by its place, and leaves an env and a batch as they were', async () => {
  const env = begin(widened(20, 20));
  const envs = await makeVec('Puzzle-v0', { numEnvs: 2, threads: 0 });
  await envs.reset({ seed: 0 });
  const before = [env.hash(), await envs.hash()];
  for (const [changes, message] of FAULTS) {
    const puzzle = example(changes);
    expect(() => env.reset({ seed: 1, options: { puzzle } })).toThrow(message);
    await expect(envs.reset({ seed: 1, options: [{ puzzle: example() }, { puzzle }] })).rejects.toThrow(message);
  }
  expect([env.hash(), await envs.hash()]).toEqual(before);
  expect(playOut(env, [ACTION.dig_ahead_below]).won).toBe(true);
  await envs.close();
});

test('a key that is given twice is refused, and one that only looks so is not', () => {
  const text = JSON.stringify(example(), undefined, 1);
  for (const again of ['"d"', '"\\u0064"']) {
    const twice = text.replace('"b": {', `${again} : { "top": 3 },\n  "b": {`);
    for (const source of [twice, new TextEncoder().encode(`\uFEFF${twice}`)]) {
      expect(() => parsePuzzle(source)).toThrow(/^puzzle: line \d+, column 3: the key "d" is given twice/);
    }
  }
  const marks = Object.fromEntries([...'{}:"\\'].map((letter) => [letter, { top: 3 }]));
  const odd = example({ columns: { ...columns, ...marks }, rows: [...example().rows, '{}:"\\'] });
  expect(puzzleId(JSON.stringify(odd))).toBe(puzzleId(odd));
});

test('a puzzle as people type it is the same puzzle', () => {
  const text = JSON.stringify(example(), undefined, '\t');
  const { '#': wall, ...others } = columns;
  const relettered = JSON.parse(JSON.stringify(example()).replaceAll('~', 'w').replaceAll('"basin"', '"tub"'));
  const same = [
    `\uFEFF${text.replaceAll('\n', '\r\n')}`,
    text.replace('basin_marker', 'Basin Marker').replace('north', 'NORTH').replace('"water",', '"Water",'),
    Object.fromEntries(Object.entries(example()).reverse()),
    example({ columns: { ...others, '#': wall }, fill: '#', name: 'mine', actions: [9] }),
    example({ regions: { basin: { from: [3, 8, 1], to: [3, 7, 1] } } }),
    widened(16, 16),
    relettered,
  ];
  const [id, hash] = [puzzleId(example()), begin(example()).hash()];
  expect(same.map((puzzle) => [puzzleId(puzzle), begin(puzzle).hash()])).toEqual(same.map(() => [id, hash]));
});

test('whatever changes play changes the id', () => {
  const changes = [
    {},
    { rows: ['#####', '#~db#', '#..##', '#####'] },
    { blocks: [] },
    { regions: { basin: { from: [3, 7, 1], to: [3, 7, 1] } } },
    { start: { ...start, facing: 'east' } },
    { start: { ...start, items: { stone: 2 } } },
    { celsius: 30 },
    { laws: { weather: false, seepage: 0.5 } },
    { goal: { ...FULL, atLeast: 24.5 } },
    { goal: { hold: 2, of: FULL } },
    { goal: { hold: 3, of: FULL } },
    { maxSteps: 61 },
  ];
  expect(new Set(changes.map((each) => puzzleId(example(each)))).size).toBe(changes.length);
});

/** Every place in a JSON value, as its parent and key. */
function placesIn(value: unknown): [Record<string, unknown>, string][] {
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, part]) => [[value as Record<string, unknown>, key], ...placesIn(part)]);
}

test('a damaged puzzle is refused with a message, or else plays and conserves water', () => {
  const env = make('Puzzle-v0');
  const junk = fc.oneof(
    fc.integer({ min: -2, max: 50 }),
    fc.constantFrom<unknown>(
      'lava',
      'water',
      'air',
      'ice',
      'count',
      'basin',
      '__proto__',
      undefined,
      Number.NaN,
      1e300,
      FULL,
    ),
    fc.jsonValue({ maxDepth: 2 }),
  );
  const originals = [
    example(),
    samplePuzzle({ seed: 1, depth: 2 }),
    example({ goal: { hold: 3, of: { all: [FULL] } } }),
  ];
  const seen = { refused: 0, played: 0 };
  const damages = fc.array(fc.tuple(fc.nat(), junk), { minLength: 1, maxLength: 2 });
  const property = fc.property(fc.constantFrom(...originals), damages, (original, edits) => {
    const puzzle = structuredClone(original);
    for (const [where, value] of edits) {
      const places = placesIn(puzzle);
      const [parent, key] = places[where % places.length];
      parent[key] = structuredClone(value);
    }
    try {
      env.reset({ seed: 0, options: { puzzle } });
    } catch (error) {
      expect(error).toBeInstanceOf(InputError);
      expect((error as Error).message).toMatch(/^options: puzzle\.\w/);
      seen.refused++;
      return;
    }
    expect(parsePuzzle(JSON.stringify(parsePuzzle(puzzle)))).toEqual(JSON.parse(JSON.stringify(parsePuzzle(puzzle))));
    const { water } = env.planet.totals();
    playOut(env, [ACTION.dig_ahead_below]);
    expect(env.planet.totals().water).toBe(water);
    seen.played++;
  });
  fc.assert(property, { seed: 1, numRuns: 1500 });
  expect(Math.min(seen.refused, seen.played)).toBeGreaterThan(50);
});
