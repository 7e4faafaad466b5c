import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { VARIED_LAWS } from '../../env/core/law-split.ts';
import { make } from '../../env/env.ts';
import { makeParallel } from '../../env/multi-agent.ts';
import type { EnvOptions } from '../../env/options.ts';
import { ACTION } from '../../env/rules/actions.ts';
import { listTasks, registerTask } from '../../env/tasks/registry.ts';
import type { Task } from '../../env/tasks/task.ts';
import { InputError } from '../../sim/input/errors.ts';
import { MATERIAL } from '../../sim/materials.ts';
import { LAWS_OFF } from './support.ts';

const TASK = 'FindWater-v1';

registerTask({
  id: 'Race-v0',
  goal: 'Walk four blocks east. There is lava to the north, and one drink to the south.',
  maxSteps: 6,
  defaults: { planet: 'void', laws: LAWS_OFF },
  options: { bodies: z.int().default(1) },
  bodies: (config) => config.bodies,
  setup({ planet, bodies, plots }) {
    planet.set(1, 1, 4, { material: 'lava' });
    planet.set(1, 1, 6, { material: 'water', level: 16 });
    for (const body of bodies) Object.assign(body, { x: 0, y: 1, z: 5 });
    plots.push({ x: 4, y: 1, z: 5 });
    return null;
  },
  outcome: (_scene, _state, { x }) => (x === 4 ? 'success' : undefined),
  progress: (_scene, _state, { x }) => (x + 1) / 5,
});

describe('bad input', () => {
  test.each<[string, unknown, RegExp]>([
    ['FindWaterfall', {}, /unknown task "FindWaterfall"; the tasks are: FindWater-v1/],
    [TASK, { windw: 3 }, /unknown option "windw"; FindWater-v1 takes: planet/],
    [TASK, { window: [9, 4, 9] }, /window\[1\]: each side must be an odd number from 3 to 65/],
    [TASK, { window: [67, 5, 9] }, /window\[0\]/],
    [TASK, { window: 9 }, /window: expected three sides/],
    [TASK, { hide: ['heat'] }, /hide\[0\].*"temperature"/],
    [TASK, { observation: 'voxels' }, /observation.*"blocks"/],
    [TASK, { planet: 'void' }, /played on pocket/],
    [TASK, { planet: { hieght: 32 } }, /hieght/],
    [TASK, { planet: { seed: 1 } }, /worldSeed/],
    [TASK, { laws: { flowRate: 9 } }, /flowRate: must be a number from 0.1 to 4/],
    [TASK, { laws: { gravity: 1 } }, /gravity/],
    [TASK, { laws: { flowRate: 4 }, lawSplit: 'test' }, /flowRate: .* once the law split has scaled it/],
    [TASK, { worldSeed: -1 }, /worldSeed: a seed is a non-negative integer/],
    [TASK, 'pocket', /options: .*expected object/],
    ['Race-v0', { bodies: 2 }, /use makeParallel/],
    ['Race-v0', { bodies: 17 }, /a task has 1 to 16 bodies/],
  ])('make(%j, %j) names the cause', (task, options, message) => {
    expect(() => make(task, options as object)).toThrow(message);
    expect(() => make(task, options as object)).toThrow(InputError);
  });

  test('a bad action or seed changes nothing', () => {
    const env = make(TASK);
    expect(() => env.step(0)).toThrow(/before reset/);
    env.reset({ seed: 1 });
    const hash = env.hash();
    for (const action of [-1, 27, 1.5, Number.NaN, '1', undefined, null, 1n]) {
      expect(() => env.step(action as number)).toThrow(/an action is an integer from 0 to 26/);
    }
    for (const seed of [-1, 0.5, 2 ** 53 + 2, 'abc']) expect(() => env.reset({ seed })).toThrow(/seed/);
    expect(() => env.reset(7 as never)).toThrow(/expected object/);
    expect(env.hash()).toBe(hash);
  });

  test('a step after the end, or after closing, is refused', () => {
    const env = make(TASK, { maxSteps: 1 });
    env.reset({ seed: 1 });
    env.step(ACTION.noop);
    const hash = env.hash();
    expect(() => env.step(ACTION.noop)).toThrow(/after the episode ended/);
    expect(env.hash()).toBe(hash);
    env.close();
    env.close();
    expect(() => env.reset()).toThrow(/closed/);
  });

  test('a task whose progress is not a number is named', () => {
    registerTask({ id: 'Broken-v0', goal: 'None.', maxSteps: 5, setup: () => null, progress: () => Number.NaN });
    const env = make('Broken-v0', { reward: 'shaped' });
    env.reset({ seed: 0 });
    expect(() => env.step(ACTION.noop)).toThrow(/Broken-v0: its reward\(\) or progress\(\) gave no finite number/);
  });

  test.each<[string, Partial<Task>, RegExp]>([
    ['Set', { setup: () => ({ seen: [new Set()] }) }, /Set-v0: state.seen.0 is not plain JSON/],
    ['Endless', { setup: () => ({ best: Number.POSITIVE_INFINITY }) }, /state.best is not plain JSON/],
    ['Async', { setup: async () => null }, /state is not plain JSON/],
    ['Flat', { setup: ({ plots }) => plots.push({ x: 1, z: 1 } as never) }, /Flat-v0: plots\[0\].y/],
    ['Boolean', { outcome: () => true as never }, /its outcome\(\) gave true/],
  ])('the mistake of task %s shows in its first episode', (name, rules, message) => {
    registerTask({ id: `${name}-v0`, goal: 'None.', maxSteps: 5, setup: () => null, ...rules });
    const env = make(`${name}-v0`);
    expect(() => [env.reset({ seed: 0 }), env.step(ACTION.noop)]).toThrow(message);
  });

  test('a snapshot is refused once the state holds what it would lose', () => {
    const update = (_: unknown, state: object) => Object.assign(state, { seen: new Map() });
    registerTask({ id: 'Late-v0', goal: 'None.', maxSteps: 5, setup: () => ({}), update });
    const env = make('Late-v0');
    env.reset({ seed: 0 });
    env.step(ACTION.noop);
    expect(() => env.snapshot()).toThrow(/state.seen is not plain JSON/);
  });

  test.each<[object, RegExp]>([
    [{ id: TASK }, /already registered/],
    [{ id: 'Mine' }, /id: expected a name and a version/],
    [{ setup: undefined }, /setup: expected a function/],
    [{ defaults: { window: [4, 5, 5] } }, /defaults.window\[0\]: each side/],
    [{ outcomes: () => {} }, /outcomes/],
    [{ options: { window: z.int() } }, /may not redefine/],
    [{ info: { fields: [{ name: 'episode', type: 'int' }], write() {} } }, /that key is taken/],
  ])('registerTask refuses %o', (change, message) => {
    const task = { id: 'Mine-v0', goal: 'None.', maxSteps: 1, setup: () => null, ...change };
    expect(() => registerTask(task as Task)).toThrow(message);
    expect(listTasks()).not.toContain('Mine-v0');
  });
});

describe('endings', () => {
  const { noop, east, west, north } = ACTION;
  function race(reward: 'sparse' | 'shaped', actions: number[]) {
    const env = make('Race-v0', { reward });
    env.reset({ seed: 0 });
    const results = actions.map((action) => env.step(action));
    expect(results.slice(0, -1).filter(({ terminated, truncated }) => terminated || truncated)).toEqual([]);
    const { terminated, truncated, info, reward: last } = results[actions.length - 1];
    const total = results.reduce((sum, result) => sum + result.reward, 0);
    return { flags: [terminated, truncated, info.is_success], last, total };
  }

  test('a win pays on its last step, also when that is the last allowed', () => {
    const win = { flags: [true, false, true], last: 1, total: 1 };
    expect(race('sparse', [east, east, east, east])).toEqual(win);
    expect(race('sparse', [noop, noop, east, east, east, east])).toEqual(win);
    expect(race('shaped', [east, west, east, east, east, east]).total).toBeCloseTo(1.8);
  });

  test('running out of steps truncates, and walking to and fro earns nothing', () => {
    const idle = race('shaped', [east, west, east, west, east, west]);
    expect(idle).toMatchObject({ flags: [false, true, false], total: expect.closeTo(0) });
  });

  test('death terminates, also on the last allowed step, and gives back all progress', () => {
    const death = { flags: [true, false, false], total: expect.closeTo(-0.2) };
    expect(race('shaped', [east, north, noop])).toMatchObject(death);
    expect(race('shaped', [noop, noop, noop, east, north, noop])).toMatchObject(death);
  });
});

describe('seeds and worlds', () => {
  function worlds(options: EnvOptions, count = 12): string[] {
    const env = make(TASK, options);
    return Array.from({ length: count }, (_, seed) => {
      env.reset({ seed });
      const layer = new Uint8Array(6 * 32 * 32);
      env.planet.readFields(0, env.planet.shape.seaLevel + 1, 0, 32, 1, 32, layer);
      return layer.subarray(0, 32 * 32).join();
    });
  }

  test('a seed is the same as a number, a bigint or a string, and no seed is not seed 0', () => {
    const hashes = [0, 0n, '0', undefined, undefined].map((seed) => {
      const env = make(TASK);
      env.reset({ seed });
      return env.hash();
    });
    expect([new Set(hashes.slice(0, 3)).size, new Set(hashes).size]).toEqual([1, 3]);
  });

  test('the seed of an unseeded episode plays it again', () => {
    const env = make(TASK, { stream: 3, lawSplit: 'test' });
    env.reset({ seed: 1 });
    env.reset();
    const hash = env.hash();
    env.reset({ seed: env.episodeSeed });
    expect(env.hash()).toBe(hash);
  });

  test('splits and streams share no world', () => {
    const sets = [{ split: 'train' }, { split: 'test' }, { stream: 1 }, { stream: 2, split: 'train' }] as const;
    expect(new Set(sets.flatMap((options) => worlds(options))).size).toBe(4 * 12);
  });

  test('a seed gives train and test other starts and weather, too', () => {
    const [train, other] = (['train', 'test'] as const).map((split) => {
      const env = make('CatchRain-v1', { split });
      env.reset({ seed: 1 });
      return env.engine.episode.state;
    });
    expect(train).not.toEqual(other);
  });

  test('worldSeed keeps the world while the start varies, whatever was played before', () => {
    expect(new Set(worlds({ worldSeed: 9 })).size).toBe(1);
    const [used, fresh] = [make(TASK, { worldSeed: 9 }), make(TASK, { worldSeed: 9 })];
    const starts = [1, 2, 3, 4].map((seed) => {
      used.reset({ seed });
      used.step(ACTION.dig_below);
      return `${used.engine.bodies[0].x} ${used.engine.bodies[0].z}`;
    });
    expect(new Set(starts).size).toBeGreaterThan(2);
    for (const env of [used, fresh]) env.reset({ seed: 5 });
    expect(used.hash()).toBe(fresh.hash());
  });

  test.each([
    ['train', (factor: number) => factor >= 0.8 && factor <= 1.2],
    ['test', (factor: number) => (factor >= 0.6 && factor <= 0.75) || (factor >= 1.25 && factor <= 1.5)],
  ] as const)('lawSplit %s draws from its published range, and reports the laws in force', (lawSplit, inRange) => {
    const env = make(TASK, { lawSplit });
    const drawn = Array.from({ length: 20 }, (_, seed) => {
      const laws = env.reset({ seed }).info.laws as Record<string, number>;
      expect(Object.keys(laws)).toEqual(VARIED_LAWS);
      expect(env.planet.laws).toMatchObject(laws);
      return Object.values(laws);
    }).flat();
    expect(drawn.filter((factor) => !inRange(factor))).toEqual([]);
    expect(new Set(drawn).size).toBeGreaterThan(25);
  });
});

describe('results', () => {
  test('belong to the caller, unless buffers are reused', () => {
    const [fresh, reusing] = [false, true].map((reuseBuffers) => make(TASK, { maxSteps: 100, reuseBuffers }));
    for (const env of [fresh, reusing]) env.reset({ seed: 1 });
    const plain = ({ observation, ...rest }: ReturnType<typeof fresh.step>) =>
      JSON.stringify([observation.window.data.join(), observation.self.data.join(), rest]);
    const kept = Array.from({ length: 100 }, (_, step) => {
      const action = 1 + ((step >> 3) & 3);
      const reused = reusing.step(action);
      return { result: fresh.step(action), reused, atTheTime: plain(reused) };
    });
    expect(kept.map(({ result }) => plain(result))).toEqual(kept.map(({ atTheTime }) => atTheTime));
    expect(new Set(kept.map(({ reused }) => reused)).size).toBe(1);
    // A caller may transfer an observation's buffer, or read all of it.
    expect(new Set(kept.map(({ result }) => result.observation.window.data.buffer)).size).toBe(kept.length);
  });

  test("a law given as undefined keeps the task's value", () => {
    expect(make('Thaw-v1', { laws: { sunStrength: undefined } }).options.laws.sunStrength).toBe(0);
  });

  test('resolved options build the same env, after a trip through JSON', () => {
    const { options } = make(TASK, { worldSeed: 2n ** 70n, laws: { sun: false }, planet: { height: 48 } });
    expect(make(TASK, JSON.parse(JSON.stringify(options))).options).toEqual(options);
  });
});

describe('several bodies', () => {
  test('each sees the others, and finishes by itself', () => {
    const env = makeParallel('Race-v0', { bodies: 2 });
    env.reset({ seed: 0 });
    const [, behind] = env.step([ACTION.east, ACTION.noop]);
    expect(behind.observation.window.get(0, 3, 4, 5)).toBe(MATERIAL.body);
    const steps = Array.from({ length: 5 }, () => env.step([ACTION.east, ACTION.noop]));
    expect(steps.map(([winner]) => winner.reward)).toEqual([0, 0, 1, 0, 0]);
    expect([steps[4][0].terminated, steps[4][1].truncated, env.done]).toEqual([true, true, true]);
    expect(() => env.step([0])).toThrow(/expected a list of 2/);
  });

  test('none is favoured when they reach for the same drink', () => {
    const env = makeParallel('Race-v0', { bodies: 3, worldSeed: 0 });
    const wins = [0, 0, 0];
    for (let seed = 0; seed < 150; seed++) {
      env.reset({ seed });
      for (const action of [ACTION.east, ACTION.south, ACTION.drink]) env.step([action, action, action]);
      for (const { index, drinks } of env.engine.bodies) wins[index] += drinks;
    }
    expect(wins[0] + wins[1] + wins[2]).toBe(150);
    // Three standard deviations.
    expect(Math.max(...wins.map((count) => Math.abs(count - 50)))).toBeLessThan(18);
  });
});
