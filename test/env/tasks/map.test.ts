import { describe, expect, test, vi } from 'vitest';
import { noop } from '../../../agents/baselines.ts';
import { playEpisodes } from '../../../agents/play.ts';
import { scriptedPolicy } from '../../../agents/scripted/registry.ts';
import { type Env, make } from '../../../env/env.ts';
import { loadMap } from '../../../env/node/map-files.ts';
import type { EnvOptions } from '../../../env/options.ts';
import { ACTION } from '../../../env/rules/actions.ts';
import { makeVec } from '../../../env/vector/vector-env.ts';
import { draw, SAMPLES, TILESETS } from '../../sim/rpg-maker/drawings.ts';
import { sized } from '../../sim/sizes.ts';

const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});

const REGIONS = { 1: { spawn: true }, 2: { goal: true }, 3: { hazard: true }, 4: { basin: true, height: -1 } };
const drawn = (rows: string[], fields?: object): EnvOptions => ({
  map: draw(rows, fields),
  tilesets: TILESETS,
  legend: { regions: REGIONS },
});

function started(options: EnvOptions, seed = 0): Env {
  const env = make('Map-v1', options);
  env.reset({ seed });
  return env;
}

const walk = (env: Env, action: number, steps: number) => Array.from({ length: steps }, () => env.step(action));
const solved = (options: EnvOptions, episodes: number, policy = scriptedPolicy('Map-v1')): number =>
  playEpisodes('Map-v1', options, policy, { seed: 0, episodes }).successRate;

describe('rules', () => {
  test('the goal pays 1, and shaping pays the way there', () => {
    expect(walk(started(drawn(['1.2'])), ACTION.east, 2).map(({ reward }) => reward)).toEqual([0, 1]);
    const shaped = walk(started({ ...drawn(['1.2']), reward: 'shaped' }), ACTION.east, 2);
    expect(shaped.map(({ reward }) => reward)).toEqual([0.5, 1.5]);
    expect(shaped[1]).toMatchObject({ terminated: true, info: { is_success: true } });
  });

  test('a hazard loses the episode', () => {
    const result = started(drawn(['132'])).step(ACTION.east);
    expect(result).toMatchObject({ reward: 0, terminated: true, info: { is_success: false } });
  });

  test('walls and edges stop a body, and a looping edge does not', () => {
    const walled = started(drawn(['1T2']));
    expect(
      [...walk(walled, ACTION.east, 3), ...walk(walled, ACTION.west, 3)].some(({ terminated }) => terminated),
    ).toBe(false);
    expect(walled.engine.bodies[0].x).toBe(0);
    expect(started(drawn(['1T2'], { scrollType: 2 })).step(ACTION.west).info.is_success).toBe(true);
  });

  test('with a basin, the goal counts only once that holds water', () => {
    const env = started(drawn(['12T4']));
    expect(env.step(ACTION.east).terminated).toBe(false);
    env.planet.set(3, 4, 0, { material: 'water', level: 40 });
    expect(env.step(ACTION.noop).info.is_success).toBe(true);
  });

  test('going by tile kind is said once for many envs', () => {
    warn.mockClear();
    for (let env = 0; env < 3; env++) started({ map: draw(['....']) });
    expect(warn.mock.calls).toEqual([[expect.stringContaining('going by tile kind')]]);
  });

  test("the options of a preset's terrain are refused", () => {
    expect(() => make('Map-v1', { planet: { size: 4 } })).toThrow('planet.size: this task draws its own land');
  });

  test('files may be given as text or bytes', () => {
    const text = JSON.stringify(draw(['.....']));
    const hashes = [JSON.parse(text), text, Buffer.from(text)].map((map) => started({ map }).hash());
    expect(new Set(hashes).size).toBe(1);
  });
});

test('a drawn goal survives a snapshot and a save, also outside the live region', () => {
  const options = drawn(['.'.repeat(150)]);
  const goalOf = ({ planet }: Env): number[] =>
    Array.from({ length: 150 }, (_, x) => x).filter((x) => planet.get(x, 4, 0).material === 'goal_marker');
  const env = started(options, 1);
  expect(goalOf(env)).toHaveLength(1);
  for (const state of [env.snapshot(), env.save()]) {
    const other = started(options, 2);
    expect(goalOf(other)).not.toEqual(goalOf(env));
    other.restore(state);
    expect([goalOf(other), other.hash()]).toEqual([goalOf(env), env.hash()]);
  }
});

test('a batch plays a loaded map as single envs do', async () => {
  const options = loadMap('sluice', { onLoad: (map) => map.set(0, 14, 5, 1) });
  const batch = await makeVec('Map-v1', { ...options, numEnvs: 2, threads: sized(0, 2) });
  try {
    await batch.reset({ seed: 5 });
    await batch.step([ACTION.north, ACTION.north]);
    const singles = [5, 6].map((seed) => started(options, seed));
    for (const env of singles) env.step(ACTION.north);
    expect(await batch.hash()).toEqual(singles.map((env) => env.hash()));
  } finally {
    await batch.close();
  }
});

describe('the scripted agent', () => {
  test.each(['courtyard', 'sluice'])('solves %s', (map) => {
    expect(solved({ map }, sized(4, 100))).toBe(1);
  });

  test('sluice needs the water to flow, and someone to dig', () => {
    expect(solved({ map: 'sluice', laws: { flow: false, pressure: false }, maxSteps: 200 }, 2)).toBe(0);
    expect(solved({ map: 'sluice' }, 2, noop)).toBe(0);
  });

  test('walks round hazards, swims, and digs a channel before it goes to the goal', () => {
    expect(solved(drawn(['1.3.~~2', '....~~.']), 2)).toBe(1);
    expect(solved(drawn(['~~~..4.', '~~~....', '~~~.1.2']), 2)).toBe(1);
  });

  test.each(SAMPLES.filter(({ file }) => !file.includes('Map035')))(
    'plays $file, which has no markings',
    ({ path }) => {
      expect(solved(loadMap(path), sized(1, 10))).toBe(1);
    },
  );
});
