import { expect, test } from 'vitest';
import { make } from '../../../env/env.ts';
import { ACTION } from '../../../env/rules/actions.ts';
import { ITEM } from '../../../env/rules/items.ts';
import { yard } from '../support.ts';

test('text tells the body, why an action failed, the cells within reach and a map', () => {
  const { env, fill, body } = yard({ observation: 'text', window: [5, 5, 3] });
  fill([8, 4, 7], [9, 4, 7], { material: 'water', level: 48, celsius: 60 });
  body.items[ITEM.wood] = 2;
  body.thirst = 0.5;
  const lines = env.step(ACTION.dig_below).observation.split('\n');
  expect(lines).toEqual([
    'Last action: dig_below failed (needs_tool): you lack the tool for it.',
    expect.stringMatching(/^Step 1 of \d+, \d+ C. You: \(0,5,0\) facing north, holding 2 wood, thirst 50%.$/),
    'ahead: air, ahead_below: water 48/64, below: stone.',
    'water: (0..1,4,-1) depth 48 60 C',
    'Map, floor y=4: ~ water, . stone (needs wooden pickaxe)',
    'z\\x -2 -1 0 1 2',
    '-1: . . ~- ~- .',
    '0: . . @ . .',
    '1: . . . . .',
  ]);
});

test('a film of water is no wall, and bricks, stone and clay each say whether they can be dug', () => {
  const { env, planet } = yard({ observation: 'text', window: [5, 5, 3] });
  planet.set(6, 5, 7, { material: 'water', level: 1 });
  planet.set(7, 5, 7, { material: 'bricks' });
  planet.set(8, 4, 7, { material: 'clay' });
  const { observation } = env.observe();
  expect(observation).toContain('water: (-2,5,-1) depth 1\n');
  expect(observation).toContain('. stone (needs wooden pickaxe), c clay (diggable), b bricks (undiggable)');
  expect(observation).toContain('\n-1: ~ b+ c . .\n');
});

test('text tells what lies under the ground: water with its pressure, hollows, ores and their traces', () => {
  const { env, planet } = yard({ observation: 'text' });
  planet.set(10, 3, 8, { material: 'gold_ore' });
  planet.set(6, 3, 8, { material: 'water', pressure: 7 });
  planet.set(8, 3, 10, { material: 'air' });
  for (const z of [5, 6]) planet.set(7, 2, z, { material: 'stone', impurity: 'iron', amount: 12 - z });
  expect(env.observe().observation.split('\n')).toEqual(
    expect.arrayContaining([
      'water under stone: (-2,3,0) depth 64 pressure 7',
      'gold_ore (needs iron pickaxe): (2,3,0)',
      'air under stone: (0,3,2)',
      'trace of iron 0..7, highest at (-1,2,-3)',
    ]),
  );
});

test("water in mid-air is not told to have the air's pressure", () => {
  const { env, planet } = yard({ observation: 'text' });
  planet.set(6, 3, 8, { material: 'water', pressure: 53 });
  planet.set(6, 2, 8, { material: 'air' });
  expect(env.observe().observation).toContain('water under stone: (-2,3,0) depth 64\n');
});

test('a test that loses the episode says so', () => {
  const { observation } = make('HiddenLaws-v0', { observation: 'text' }).reset({ seed: 0 });
  expect(observation).toContain('\nLost if: no clay in "gates"');
});

test('text does not give away where on the planet the body is', () => {
  const [first, second] = [8, 11].map((x) => {
    const { env, planet, body } = yard({ observation: 'text' });
    body.x = x;
    planet.set(x + 1, 4, 8, { material: 'clay' });
    return env.observe().observation;
  });
  expect(first).toContain('clay (diggable): (1,4,0)');
  expect(second).toBe(first);
});

test('text tells how each part of a goal stands, and is the same after a restore', () => {
  const [env, other] = [0, 1].map(() => make('Puzzle-v0', { puzzle: 'first_plug', observation: 'text' }));
  expect(env.reset({ seed: 0 }).observation).toContain(
    'Goal: at least 24 levels of water in "basin" (1,7..8,-1): now 0.',
  );
  let { observation, terminated } = env.step(ACTION.dig_ahead_below);
  expect(other.restore(env.snapshot()).observation).toBe(observation);
  while (!terminated) ({ observation, terminated } = env.step(ACTION.noop));
  expect(observation).toMatch(/"basin" \(1,7..8,-1\): now \d+, met./);
});
