/** How much memory envs take, and how they are fitted into a limit. */
import { invalid } from '../../sim/input/errors.ts';
import type { Planet } from '../../sim/planet.ts';
import type { ResultLayout } from '../core/results.ts';
import { addressSpaceQuota, usableMemory } from '../node/quotas.ts';
import { entryFor } from './mixture.ts';

const MEBIBYTE = 1 << 20;
/** An upper bound on what an env takes for each block that it simulates. */
const BYTES_PER_LIVE_BLOCK = 16;
const BYTES_PER_THREAD = 32 * MEBIBYTE;

/**
 * Envs reserve up to 3.5 bytes of address space for each that is counted here, and Node and its threads need theirs.
 * A batch must be refused in time, since Node aborts when the last of it is gone.
 */
const ADDRESS_SPACE_PER_BYTE = 6;

/** A fifth of the memory is left for Node itself and for a learner. */
export const defaultMaxMemory = (): number =>
  Math.min(0.8 * usableMemory(), addressSpaceQuota() / ADDRESS_SPACE_PER_BYTE);

/** An env that stands for all those of its task. */
export interface Sample {
  readonly layout: ResultLayout;
  readonly planet: Planet;
  readonly bodies: readonly unknown[];
}

export interface MemoryPlan {
  /** The memory for all the envs and their threads. */
  readonly bytes: number;
  /** By task, what each env may hold of the chunks that it has visited. The rest go to disk. */
  readonly storeBytes: readonly number[];
}

/** What one env takes apart from the chunks that it has visited. */
export function liveBytes({ layout, planet, bodies }: Sample): number {
  const sizes = layout.parts.map(({ dtype, length }) => (dtype === 'uint8' ? length : 4 * length));
  // The shared observation, the final one, and the caller's copy of each.
  return BYTES_PER_LIVE_BLOCK * planet.liveBlocks + 4 * bodies.length * sizes.reduce((sum, size) => sum + size);
}

/** A planet that is live throughout stores nothing. */
const stores = ({ planet }: Sample): boolean => planet.liveBlocks < planet.width * planet.depth * planet.height;

/** Fits envs like `samples` into `room` bytes by shrinking their stores. If that is not enough, the plan is larger. */
export function planMemory(samples: readonly Sample[], numEnvs: number, threads: number, room: number): MemoryPlan {
  const sumOverEnvs = (byTask: readonly number[]): number =>
    Array.from({ length: numEnvs }, (_, env) => entryFor(byTask, env)).reduce((sum, value) => sum + value);
  const fixed = sumOverEnvs(samples.map(liveBytes)) + threads * BYTES_PER_THREAD;
  const share = Math.floor((room - fixed) / sumOverEnvs(samples.map((sample) => +stores(sample))));
  const storeBytes = samples.map((sample) => {
    const { least, most } = sample.planet.store.demand;
    return stores(sample) ? Math.max(least, Math.min(most, share)) : Infinity;
  });
  return { bytes: fixed + sumOverEnvs(storeBytes.map((bytes) => (bytes === Infinity ? 0 : bytes))), storeBytes };
}

/** As `planMemory`, but it refuses a batch that does not fit. */
export function fitMemory(samples: readonly Sample[], numEnvs: number, threads: number, maxMemory: number): MemoryPlan {
  const plan = planMemory(samples, numEnvs, threads, maxMemory);
  if (plan.bytes <= maxMemory) return plan;
  const bytesPerEnv = planMemory(samples, samples.length, 0, 0).bytes / samples.length;
  const fitting = Math.floor((maxMemory - threads * BYTES_PER_THREAD) / bytesPerEnv);
  throw invalid(
    'options',
    ['numEnvs'],
    `${numEnvs} envs need about ${Math.ceil(plan.bytes / MEBIBYTE)} MiB, over the limit of ` +
      `${Math.floor(maxMemory / MEBIBYTE)} MiB; ask for at most ${Math.max(0, fitting)}, or raise maxMemory`,
  );
}
