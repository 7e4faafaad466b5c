/** The speed of one env on one thread, under random actions. */

import { type Env, make } from '../../env/env.ts';
import { driverOf } from '../../env/internal.ts';
import type { EnvOptions } from '../../env/options.ts';
import { ACTION } from '../../env/rules/actions.ts';
import { Random } from '../../sim/random.ts';
import type { Benchmark, Figure, Target } from './measure.ts';

const LAWS_OFF = { flow: false, vapour: false, heat: false, pressure: false, sun: false, weather: false };

/** FindWater is timed with a limit of its own, so that the task's does not decide the share of resets. */
export const FIND_WATER = { task: 'FindWater-v1', options: { maxSteps: 200 } } as const;

const makeFindWater = (): Env => make(FIND_WATER.task, FIND_WATER.options);

/** Returns a function that resets, plays the episode out and counts its steps. */
export function randomEpisodes(env: Env): () => number {
  const random = new Random(0n, 'actions');
  env.reset({ seed: 0 });
  return () => {
    env.reset();
    for (let steps = 1; ; steps++) {
      const { terminated, truncated } = env.step(random.int(env.actionSpace.n));
      if (terminated || truncated) return steps;
    }
  };
}

/** The same for a body that walks straight on, and takes another way only where it is blocked. */
function travellingEpisodes(env: Env): () => number {
  const random = new Random(0n, 'actions');
  env.reset({ seed: 0 });
  return () => {
    let mask = env.reset().info.action_mask;
    for (let steps = 1, way = random.int(4); ; steps++) {
      if (!mask[ACTION.north + way]) way = (way + random.pick([1, 3])) % 4;
      const { terminated, truncated, info } = env.step(ACTION.north + way);
      if (terminated || truncated) return steps;
      mask = info.action_mask;
    }
  };
}

export function stepRate(key: string, label: string, value: number, target: Target = {}): Figure {
  return { key, label, value, unit: 'steps/s', per: 'minigrid', ...target };
}

/** A case that plays whole episodes of a task. Its target is in multiples of MiniGrid. */
function episodeCase(key: string, label: string, task: string, options: EnvOptions, target?: Target): Benchmark {
  return () => {
    const episode = randomEpisodes(make(task, options));
    return (stopwatch) => [stepRate(key, label, stopwatch.rate(episode), target)];
  };
}

const findWaterCase = (key: string, label: string, options: EnvOptions, target?: Target): Benchmark =>
  episodeCase(key, `\`${FIND_WATER.task}\`${label}`, FIND_WATER.task, { ...FIND_WATER.options, ...options }, target);

export const findWater = findWaterCase('find-water', '', {}, { atLeast: 14, goal: 25 });

export const flat = findWaterCase('flat', ' with `flat`', { observation: 'flat' }, { atLeast: 10, goal: 18 });

export const occlusion = findWaterCase(
  'occlusion',
  ' with `occlusion`',
  { occlusion: true },
  { per: 'find-water', atLeast: 0.5 },
);

export const flood = episodeCase('flood', '`HoldTheFlood-v1`', 'HoldTheFlood-v1', {}, { atLeast: 8, goal: 14 });

export const survive = episodeCase('survive', '`Survive-v1` on `earth`', 'Survive-v1', {}, { atLeast: 2.2, goal: 5 });

export const travel: Benchmark = () => {
  const episode = travellingEpisodes(make('Survive-v1'));
  const label = '`Survive-v1`, a body that keeps travelling';
  return (stopwatch) => [stepRate('travel', label, stopwatch.rate(episode), { atLeast: 0.5, goal: 1.5 })];
};

export const oneChunk = episodeCase(
  'one-chunk',
  '`Sandbox-v1` on one chunk, 32 high, 200 steps',
  'Sandbox-v1',
  { planet: { preset: 'pocket', size: 1, height: 32 }, maxSteps: 200 },
  { atLeast: 26, goal: 40 },
);

export const hiddenLaws = episodeCase(
  'hidden-laws',
  '`HiddenLaws-v0`, a new trial every 10 steps',
  'HiddenLaws-v0',
  {},
  { atLeast: 12 },
);

export const puzzle = episodeCase(
  'puzzle',
  '`Puzzle-v0`, a new puzzle each episode',
  'Puzzle-v0',
  {},
  { atLeast: 16, goal: 40 },
);

export const reset: Benchmark = () => {
  const env = makeFindWater();
  env.reset({ seed: 0 });
  const resets = (): number => {
    for (let i = 0; i < 20; i++) env.reset();
    return 20;
  };
  const label = 'Resetting a `FindWater-v1`';
  return (stopwatch) => [{ key: 'reset', label, value: stopwatch.rate(resets), unit: 'resets/s', per: 'minigrid' }];
};

export const lawsOff = findWaterCase(
  'laws-off',
  ', laws off, one world, reused buffers',
  { laws: LAWS_OFF, worldSeed: 0, reuseBuffers: true },
  { atLeast: 40, goal: 100 },
);

export const pixels = findWaterCase(
  'pixels',
  ', 64 x 64 pixels',
  { observation: 'pixels' },
  { per: 'crafter', atLeast: 5 },
);

/** A tick that read and wrote every live block could be no faster than this. */
export const floor: Benchmark = () => {
  const { width, depth, height } = makeFindWater().planet;
  const from = new Uint32Array(width * depth * height).fill(1);
  const to = new Uint32Array(from.length);
  const copy = (): number => {
    for (let i = 0; i < 200; i++) to.set(from);
    return 200;
  };
  return (stopwatch) => [
    {
      key: 'floor',
      label: 'Copying the words of a `FindWater-v1`',
      value: stopwatch.rate(copy),
      unit: 'copies/s',
      per: 'minigrid',
    },
  ];
};

export const restore: Benchmark = () => {
  const env = makeFindWater();
  const episode = randomEpisodes(env);
  return (stopwatch) => {
    const steps = stopwatch.rate(episode);
    // Two different worlds in turn, so that nothing is already in place.
    const copies = [1, 2].map((seed) => {
      env.reset({ seed });
      return env.save();
    });
    const restores = stopwatch.rate(() => {
      for (let i = 0; i < 100; i++) env.restore(copies[i % 2]);
      return 100;
    });
    for (const copy of copies) copy.free();
    const label = 'Restoring a `FindWater-v1` from `save()`';
    return [{ key: 'restore', label, value: steps / restores, unit: 'steps', atMost: 5, goal: 2 }];
  };
};

/** Times the parts of a step where they are called. Reading the clock adds a little to each. */
export const split: Benchmark = () => {
  const env = makeFindWater();
  const episode = randomEpisodes(env);
  let spent = new Map<string, number>();
  let inside = false;
  const timed = <A extends unknown[], R>(part: string, call: (...args: A) => R) => {
    return (...args: A): R => {
      if (inside) return call(...args);
      inside = true;
      const start = performance.now();
      const result = call(...args);
      spent.set(part, (spent.get(part) ?? 0) + performance.now() - start);
      inside = false;
      return result;
    };
  };
  env.planet.tick = timed('physics', env.planet.tick.bind(env.planet));
  const driver = driverOf(env);
  driver.write = timed('observation', driver.write.bind(driver));
  env.reset = timed('reset', env.reset.bind(env));
  return (stopwatch) => {
    spent = new Map();
    const start = performance.now();
    const microseconds = 1e6 / stopwatch.rate(episode);
    const total = performance.now() - start;
    const rest = total - [...spent.values()].reduce((sum, time) => sum + time);
    const share = (part: string, label: string): Figure => ({
      key: `split-${part}`,
      label: `Of a \`FindWater-v1\` step: ${label}`,
      value: (microseconds * (spent.get(part) ?? rest)) / total,
      unit: 'µs',
    });
    return [
      share('physics', 'physics'),
      share('observation', 'observation and mask'),
      share('reset', 'its share of the reset'),
      share('rest', 'body, task and new result arrays'),
    ];
  };
};
