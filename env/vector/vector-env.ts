import { z } from 'zod';
import { InputError, parseInput } from '../../sim/input/errors.ts';
import type { Description } from '../core/description.ts';
import { type Buffers, createBuffers } from '../core/results.ts';
import type { Space } from '../spaces.ts';
import { Batch, type SavedEnv, type Seeds } from './batch.ts';
import type { Autoreset, VectorOptions } from './options.ts';
import {
  presenter,
  type VectorObservation,
  type VectorObservations,
  type VectorReset,
  type VectorStep,
} from './presenter.ts';
import { gatherRows, selectRows } from './rows.ts';

/** Limits a call to some envs. Its arguments and results then have an entry for each, in this order. */
export interface Chosen {
  envs?: ArrayLike<number>;
}

// Only the names are checked here: a misspelt `seed` would otherwise pass for none, and a misspelt `envs` for all.
const chosenSchema = z.strictObject({ envs: z.any().optional() });
const resetSchema = chosenSchema.extend({ seed: z.any().optional() });
const restoreSchema = chosenSchema.extend({ reseed: z.any().optional() });

/** Many envs of one task that step together. Env i behaves exactly as a single env with its seed does. */
export class VectorEnv<O = VectorObservation> {
  readonly numEnvs: number;
  readonly threads: number;
  readonly autoreset: Autoreset;
  /** Of one env. */
  readonly actionSpace: { readonly type: 'discrete'; readonly n: number };
  /** Of one env. */
  readonly observationSpace: Space;
  /** @internal */
  readonly batch: Batch;
  private readonly sent: { envs: readonly number[]; finished: Promise<unknown> }[] = [];
  private readonly presenters = new Map<Buffers, () => VectorReset<O>>();

  /** @internal */
  constructor(batch: Batch) {
    this.batch = batch;
    this.numEnvs = batch.config.numEnvs;
    this.threads = batch.config.threads;
    this.autoreset = batch.config.autoreset;
    this.actionSpace = { type: 'discrete', n: batch.layout.actions };
    this.observationSpace = batch.observationSpace;
    for (const buffers of [batch.shared.current, batch.shared.final]) {
      if (buffers) this.presenters.set(buffers, presenter<O>(batch.layout, buffers));
    }
  }

  describe(): Description {
    return structuredClone(this.batch.description);
  }

  async reset(options: Chosen & { seed?: Seeds } = {}): Promise<VectorReset<O>> {
    const { seed, envs } = parseInput(resetSchema, options, 'reset');
    return this.begin(envs, (chosen) => this.batch.reset(chosen, seed));
  }

  async step(actions: ArrayLike<number>, options?: Chosen): Promise<VectorStep<O>> {
    const chosen = this.choose('step', options);
    return this.finishStep(chosen, this.startStep(chosen, actions));
  }

  /** Starts a step and returns at once, so that other envs' actions can be chosen meanwhile. */
  send(actions: ArrayLike<number>, options?: Chosen): void {
    const chosen = this.choose('send', options);
    const finished = this.startStep(chosen, actions);
    // A failure is reported by `receive`.
    finished.catch(() => {});
    this.sent.push({ envs: chosen, finished });
  }

  /** The result of the oldest `send` that has not been received. */
  async receive(): Promise<VectorStep<O> & { envs: number[] }> {
    const oldest = this.sent.shift();
    if (!oldest) throw new InputError('there is no step to receive; call send() first');
    return { ...(await this.finishStep(oldest.envs, oldest.finished)), envs: [...oldest.envs] };
  }

  async hash(options?: Chosen): Promise<string[]> {
    return this.batch.read('hash', this.choose('hash', options));
  }

  async snapshot(options?: Chosen): Promise<Uint8Array[]> {
    return this.batch.read('snapshot', this.choose('snapshot', options));
  }

  /** Cheap copies, for search. Each fits any env of this batch, and restores fastest into the env that it came from. */
  async save(options?: Chosen): Promise<SavedEnv[]> {
    return this.batch.save(this.choose('save', options));
  }

  /** If any snapshot is refused, no env changes. */
  async restore(
    from: readonly (Uint8Array | SavedEnv)[],
    options: Chosen & { reseed?: Seeds } = {},
  ): Promise<VectorReset<O>> {
    const { reseed, envs } = parseInput(restoreSchema, options, 'restore');
    return this.begin(envs, (chosen) => this.batch.restore(chosen, from, reseed));
  }

  close(): Promise<void> {
    return this.batch.close();
  }

  private choose(call: string, options: Chosen | undefined): readonly number[] {
    return this.batch.choose(options === undefined ? undefined : parseInput(chosenSchema, options, call).envs);
  }

  private async begin(
    envs: Chosen['envs'],
    move: (chosen: readonly number[]) => Promise<unknown>,
  ): Promise<VectorReset<O>> {
    const chosen = this.batch.choose(envs);
    this.batch.claim(chosen);
    try {
      await move(chosen);
      return this.present(this.select(this.batch.shared.current, chosen));
    } finally {
      this.batch.release(chosen);
    }
  }

  private startStep(chosen: readonly number[], actions: ArrayLike<number>): Promise<unknown> {
    this.batch.claim(chosen);
    try {
      return this.batch.step(chosen, actions);
    } catch (error) {
      this.batch.release(chosen);
      throw error;
    }
  }

  private async finishStep(chosen: readonly number[], finished: Promise<unknown>): Promise<VectorStep<O>> {
    try {
      await finished;
    } finally {
      this.batch.release(chosen);
    }
    const { layout, config, shared } = this.batch;
    const { current, final } = shared;
    const rows = this.select(current, chosen);
    const { observation, info } = this.present(rows);
    const result = { observation, reward: rows.reward, terminated: rows.terminated, truncated: rows.truncated, info };
    if (!final) return result;
    const ended = (env: number): boolean => current.terminated[env] + current.truncated[env] > 0;
    const last = this.present(
      config.reuseBuffers
        ? this.select(final, chosen)
        : gatherRows(createBuffers(layout, chosen.length), final, chosen, ended),
    );
    return { ...result, finalObservation: last.observation, finalInfo: last.info };
  }

  private select(buffers: Buffers, chosen: readonly number[]): Buffers {
    return selectRows(this.batch.layout, buffers, chosen, this.batch.config.reuseBuffers);
  }

  private present(rows: Buffers): VectorReset<O> {
    return (this.presenters.get(rows) ?? presenter<O>(this.batch.layout, rows))();
  }
}

/** Makes `numEnvs` envs of a task, shared out among worker threads. */
export async function makeVec<Kind extends keyof VectorObservations = 'blocks'>(
  id: string,
  options: VectorOptions & { observation?: Kind },
): Promise<VectorEnv<VectorObservations[Kind]>> {
  return new VectorEnv(await Batch.open(id, options));
}
