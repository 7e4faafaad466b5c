/** Memory as the system sees it: the growth of the resident set, after garbage collection. */
import { setTimeout as delay } from 'node:timers/promises';
import { make } from '../../env/env.ts';
import { randomBatch } from './batches.ts';
import type { Benchmark } from './measure.ts';
import { randomEpisodes } from './steps.ts';

const RESETS = 100_000;

async function residentMebibytes(): Promise<number> {
  globalThis.gc?.();
  // Array buffers are handed back by a background thread.
  await delay(100);
  return process.memoryUsage.rss() / (1 << 20);
}

/** What each further env takes once it has played an episode. The first few pay for code and shared tables. */
function perEnv(planet: string, task: string, count: number, atMost: number): Benchmark {
  return () => async () => {
    const kept: unknown[] = [];
    const add = (): Promise<number> => {
      for (let i = 0; i < count; i++) {
        const episode = randomEpisodes(make(task));
        episode();
        kept.push(episode);
      }
      return residentMebibytes();
    };
    const before = await add();
    const value = ((await add()) - before) / (kept.length - count);
    return [{ key: `memory-${planet}`, label: `Memory of a \`${task}\` on \`${planet}\``, value, unit: 'MiB', atMost }];
  };
}

export const pocketMemory = perEnv('pocket', 'FindWater-v1', 128, 1);

export const earthMemory = perEnv('earth', 'Survive-v1', 16, 8);

export const resetMemory: Benchmark = () => async () => {
  const env = make('FindWater-v1');
  const reset = (count: number): Promise<number> => {
    for (let i = 0; i < count; i++) env.reset();
    return residentMebibytes();
  };
  const before = await reset(RESETS / 10);
  const value = (await reset(RESETS)) - before;
  // Room for the heap's own swings, and under 100 bytes a reset.
  return [{ key: 'memory-resets', label: 'Growth of memory over 100,000 resets', value, unit: 'MiB', atMost: 8 }];
};

export const batchMemory: Benchmark = () => async () => {
  const kept: unknown[] = [];
  const measure = async (numEnvs: number): Promise<number> => {
    const before = await residentMebibytes();
    const cycle = await randomBatch(numEnvs, 2);
    await cycle();
    kept.push(cycle);
    return (await residentMebibytes()) - before;
  };
  return [
    { key: 'memory-128', label: 'Memory of 128 envs and two threads', value: await measure(128), unit: 'MiB' },
    {
      key: 'memory-1280',
      label: 'Memory of 1,280 envs and two threads',
      value: await measure(1280),
      unit: 'MiB',
      per: 'memory-128',
      atMost: 10,
    },
  ];
};
