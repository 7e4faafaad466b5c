/** How much memory envs take, and how they are fitted into a limit. */
import { invalid } from '../../sim/input/errors.ts';
import type { Engine } from '../core/engine.ts';
import { addressSpaceQuota, usableMemory } from '../node/quotas.ts';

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

export interface MemoryPlan {
  /** For all the envs and their threads. */
  readonly bytes: number;
  /** What each env may hold of the chunks that it has visited. The rest go to disk. */
  readonly storeBytes: number;
}

/** What one env takes apart from the chunks that it has visited. */
export function liveBytes({ layout, planet }: Engine): number {
  const sizes = layout.parts.map(({ dtype, length }) => (dtype === 'uint8' ? length : 4 * length));
  // The shared observation, the final one, and the caller's copy of each.
  return BYTES_PER_LIVE_BLOCK * planet.liveBlocks + 4 * sizes.reduce((sum, size) => sum + size);
}

/** Fits envs like `sample` into `room` bytes by shrinking their stores. If that is not enough, the plan is larger. */
export function planMemory(sample: Engine, numEnvs: number, threads: number, room: number): MemoryPlan {
  const { width, depth, height, liveBlocks, store } = sample.planet;
  const fixed = numEnvs * liveBytes(sample) + threads * BYTES_PER_THREAD;
  // A planet that is live throughout stores nothing.
  if (liveBlocks === width * depth * height) return { bytes: fixed, storeBytes: Infinity };
  const { least, most } = store.demand;
  const storeBytes = Math.max(least, Math.min(most, Math.floor((room - fixed) / numEnvs)));
  return { bytes: fixed + numEnvs * storeBytes, storeBytes };
}

/** As `planMemory`, but it refuses a batch that does not fit. */
export function fitMemory(sample: Engine, numEnvs: number, threads: number, maxMemory: number): MemoryPlan {
  const plan = planMemory(sample, numEnvs, threads, maxMemory);
  if (plan.bytes <= maxMemory) return plan;
  const fitting = Math.floor((maxMemory - threads * BYTES_PER_THREAD) / planMemory(sample, 1, 0, 0).bytes);
  throw invalid(
    'options',
    ['numEnvs'],
    `${numEnvs} envs need about ${Math.ceil(plan.bytes / MEBIBYTE)} MiB, over the limit of ` +
      `${Math.floor(maxMemory / MEBIBYTE)} MiB; ask for at most ${Math.max(0, fitting)}, or raise maxMemory`,
  );
}
