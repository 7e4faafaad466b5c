import { describe, expect, test } from 'vitest';
import { playEpisodes } from '../../../agents/play.ts';
import { survive } from '../../../agents/scripted/survive.ts';
import { make } from '../../../env/env.ts';
import { RESULT } from '../../../env/rules/action-results.ts';
import { ACTION } from '../../../env/rules/actions.ts';
import { NORMAL_BODY_HEAT } from '../../../env/rules/body.ts';
import { ACHIEVEMENTS } from '../../../env/tasks/survive/achievements.ts';
import { PROVOCATIONS, platform, pourPit } from './survive-scenes.ts';

test('there are at least 22 achievements, half of them need a law, and an episode starts with none', () => {
  const { info } = make('Survive-v1').reset({ seed: 0 });
  expect(info.achievements).toEqual(Object.fromEntries(ACHIEVEMENTS.map(({ name }) => [name, false])));
  expect(Object.keys(info.achievements).length).toBeGreaterThanOrEqual(22);
  expect(2 * ACHIEVEMENTS.filter(({ law }) => law).length).toBeGreaterThanOrEqual(ACHIEVEMENTS.length);
});

describe.each(ACHIEVEMENTS)('$name', ({ name, law }) => {
  const { laws, prepare, finish } = PROVOCATIONS[name];

  test('is earned by its deed, and pays 1', () => {
    const on = platform(laws);
    prepare(on);
    expect(on.has(name)).toBe(false);
    finish(on, () => on.has(name));
    expect(on.has(name)).toBe(true);
    expect(on.earned()).toBe(on.achieved().length);
  });

  if (law === undefined) return;
  test(`is not earned by the same deed without ${law}`, () => {
    const on = platform({ ...laws, [law]: false });
    prepare(on);
    finish(on, () => on.has(name));
    expect(on.has(name)).toBe(false);
  });
});

test('water that the body did not pour freezes for nothing', () => {
  const on = platform({ warmth: -36 });
  on.set(0, -1, 1, { material: 'water', celsius: 2 });
  on.wait(1000, () => on.materialAt(0, -1, 1) === 'ice');
  expect(on.materialAt(0, -1, 1)).toBe('ice');
  expect(on.earned()).toBe(0);
});

test('freezing and melting the same water pays only the first time', () => {
  const on = platform({ warmth: -36 });
  pourPit(on, 2);
  on.give({ wood: 8 });
  const awaitPit = (material: string) => {
    on.wait(1200, () => on.materialAt(0, -1, 1) === material);
    expect(on.materialAt(0, -1, 1)).toBe(material);
  };
  const totals = [1, 2, 3].map(() => {
    awaitPit('ice');
    // Or the fire would earn warm_by_fire, on whichever turn the body is first chilled.
    on.body.heat = NORMAL_BODY_HEAT;
    on.act('light_fire');
    awaitPit('water');
    on.act('dig_ahead');
    return on.earned();
  });
  expect(on.achieved()).toEqual(expect.arrayContaining(['freeze_water', 'melt_ice']));
  expect(totals).toEqual([totals[0], totals[0], totals[0]]);
});

test.each([
  ['dig_ahead_below', 'place_ahead_below'],
  ['pour_ahead_below', 'scoop'],
  ['plant', 'dig_ahead'],
  ['place_table', 'dig_ahead'],
  ['light_fire', 'dig_ahead'],
] as const)('%s and %s in turn pay only the first time', (deed, undoing) => {
  const on = platform();
  on.give({ pickaxe: 1, stone: 1, wood: 40 });
  on.fillBucket();
  on.set(0, -1, 1, { material: deed === 'pour_ahead_below' ? 'air' : 'dirt' });
  const totals = Array.from({ length: 20 }, () => {
    for (const action of [deed, undoing]) {
      on.act(action);
      expect(on.body.result).toBe(RESULT.ok);
    }
    return on.earned();
  });
  expect(totals.at(-1)).toBe(totals[0]);
});

test('a snapshot keeps what was earned, and the credit for water that has yet to boil', () => {
  const on = platform();
  PROVOCATIONS.boil_water.prepare(on);
  const other = platform({}, 1).env;
  expect(other.restore(on.env.snapshot()).info.achievements).toMatchObject({ light_fire: true, boil_water: false });
  const rewards = [on.env, other].map((env) => Array.from({ length: 200 }, () => env.step(ACTION.noop).reward));
  expect(rewards[1]).toEqual(rewards[0]);
  expect(other.step(ACTION.noop).info.achievements).toMatchObject({ boil_water: true });
});

test('worldSeed keeps the chunk of the start, and the seed chooses the column', () => {
  const env = make('Survive-v1', { worldSeed: 3 });
  const starts = [0, 1, 2, 3].map((seed) => {
    env.reset({ seed });
    return [env.engine.bodies[0].x, env.engine.bodies[0].z];
  });
  expect(new Set(starts.map(([x, z]) => `${x >> 4} ${z >> 4}`)).size).toBe(1);
  expect(new Set(starts.map(String)).size).toBeGreaterThan(1);
});

test('a planet with no land is refused', () => {
  const env = make('Survive-v1', { planet: { preset: 'earth', size: 2 } });
  expect(() => env.reset({ seed: 0 })).toThrow(/no dry ground/);
});

test('the script makes a good start', () => {
  const { meanReturn } = playEpisodes('Survive-v1', { maxSteps: 500 }, survive, { seed: 0, episodes: 1 });
  expect(meanReturn).toBeGreaterThanOrEqual(5);
});
