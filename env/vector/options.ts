import { availableParallelism, totalmem } from 'node:os';
import { z } from 'zod';
import { InputError, parseInput } from '../../sim/errors.ts';
import type { Engine } from '../engine.ts';
import type { EnvOptions } from '../options.ts';

export const MAX_ENVS = 8192;
const MAX_THREADS = 256;
const MEBIBYTE = 1 << 20;
/** An upper bound on what an env takes for each block that it simulates. */
const BYTES_PER_LIVE_BLOCK = 16;
const BYTES_PER_THREAD = 32 * MEBIBYTE;

function whole(min: number, max: number): z.ZodInt {
  const error = `must be a whole number from ${min} to ${max}`;
  return z.int({ error }).min(min, { error }).max(max, { error });
}

/** Four fifths of the machine's memory, or of the container's if that is less. */
const defaultMaxMemory = (): number => 0.8 * Math.min(totalmem(), process.constrainedMemory() || Infinity);

const batchShape = {
  numEnvs: whole(1, MAX_ENVS),
  /** Worker threads. With 0 the envs step on the calling thread. The default is one for each core. */
  threads: whole(0, MAX_THREADS).default(() => Math.min(availableParallelism(), MAX_THREADS)),
  autoreset: z.enum(['next-step', 'same-step', 'disabled']).default('next-step'),
  /** Paths of modules that hold your own tasks, for the worker threads to load. */
  tasks: z.array(z.string()).default([]),
  /** Results are views of the batch's own arrays, good until those envs next move. */
  reuseBuffers: z.boolean().default(false),
  /** In bytes. A batch that would take more is refused. */
  maxMemory: z.number().positive().default(defaultMaxMemory),
};
const batchSchema = z.object(batchShape);

export type BatchConfig = z.output<typeof batchSchema>;
export type Autoreset = BatchConfig['autoreset'];
export type VectorOptions = z.input<typeof batchSchema> & EnvOptions;

/** Separates the batch's own options from those that go to each env. */
export function splitOptions(options: unknown): { config: BatchConfig; envOptions: Record<string, unknown> } {
  const config = parseInput(batchSchema, options ?? {}, 'options');
  config.threads = Math.min(config.threads, config.numEnvs);
  const envOptions = Object.fromEntries(
    Object.entries(options as object).filter(([name]) => !Object.hasOwn(batchShape, name)),
  );
  return { config, envOptions };
}

/** The memory that a batch of envs like `sample` takes. Stores of visited chunks have a budget of their own. */
export function estimateBytes(sample: Engine, numEnvs: number, threads: number): number {
  const sizes = sample.layout.parts.map(({ dtype, length }) => (dtype === 'uint8' ? length : 4 * length));
  // The shared observation, the final one, and the caller's copy of each.
  const observationBytes = 4 * sizes.reduce((sum, size) => sum + size);
  return numEnvs * (BYTES_PER_LIVE_BLOCK * sample.planet.liveBlocks + observationBytes) + threads * BYTES_PER_THREAD;
}

export function checkMemory({ numEnvs, threads, maxMemory }: BatchConfig, sample: Engine): void {
  const needed = estimateBytes(sample, numEnvs, threads);
  if (needed <= maxMemory) return;
  const fitting = Math.floor((maxMemory - threads * BYTES_PER_THREAD) / estimateBytes(sample, 1, 0));
  throw new InputError(
    `options: numEnvs: ${numEnvs} envs need about ${Math.ceil(needed / MEBIBYTE)} MiB, over the limit of ` +
      `${Math.floor(maxMemory / MEBIBYTE)} MiB; ask for at most ${Math.max(0, fitting)}, or raise maxMemory`,
  );
}

export function checkSendable(envOptions: unknown): void {
  try {
    structuredClone(envOptions);
  } catch (cause) {
    throw new InputError(
      'options: functions, such as ore hooks, cannot be sent to a worker thread; ' +
        'put them in the defaults of a task that the option "tasks" loads, or set threads to 0',
      { cause },
    );
  }
}
