/** The speed of one env on one thread, under random actions. */

import { type Env, make } from '../../env/env.ts';
import { driverOf } from '../../env/internal.ts';
import type { EnvOptions } from '../../env/options.ts';
import { Random } from '../../sim/random.ts';
import type { Benchmark, Figure, Target } from './measure.ts';

const LAWS_OFF = { flow: false, vapour: false, heat: false, pressure: false, sun: false, weather: false };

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

export const findWater = episodeCase('find-water', '`FindWater-v1`', 'FindWater-v1', {}, { atLeast: 5, goal: 12 });

export const flood = episodeCase('flood', '`HoldTheFlood-v1`', 'HoldTheFlood-v1', {}, { atLeast: 2.5, goal: 6 });

export const survive = episodeCase('survive', '`Survive-v1` on `earth`', 'Survive-v1', {}, { atLeast: 0.5, goal: 2 });

export const lawsOff = episodeCase(
  'laws-off',
  '`FindWater-v1`, laws off, one world, reused buffers',
  'FindWater-v1',
  { laws: LAWS_OFF, worldSeed: 0, reuseBuffers: true },
  { atLeast: 40, goal: 100 },
);

export const pixels = episodeCase(
  'pixels',
  '`FindWater-v1`, 64 x 64 pixels',
  'FindWater-v1',
  { observation: 'pixels' },
  { per: 'crafter', atLeast: 5 },
);

/** A tick that read and wrote every live block could be no faster than this. */
export const floor: Benchmark = () => {
  const { width, depth, height } = make('FindWater-v1').planet;
  const from = new Uint32Array(width * depth * height).fill(1);
  const to = new Uint32Array(from.length);
  const copy = (): number => {
    for (let i = 0; i < 200; i++) to.set(from);
    return 200;
  };
  return (stopwatch) => [
    {
      key: 'floor',
      label: 'Copying the words of a `pocket`',
      value: stopwatch.rate(copy),
      unit: 'copies/s',
      per: 'minigrid',
    },
  ];
};

export const restore: Benchmark = () => {
  const env = make('FindWater-v1');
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
  const env = make('FindWater-v1');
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
