/** Checks each call on a batch, and deals it out to the threads. The results are left in `shared`. */
import { InputError } from '../../sim/input/errors.ts';
import { parseSeed, type Seed } from '../../sim/random.ts';
import type { Description } from '../core/description.ts';
import { Engine } from '../core/engine.ts';
import { type Buffers, createBuffers, type ResultLayout } from '../core/results.ts';
import type { Space } from '../spaces.ts';
import { fitMemory } from './memory.ts';
import { type BatchConfig, checkSendable, splitOptions } from './options.ts';
import { type Operation, PHASE, type Reply, type Shared, type Source } from './shard.ts';
import { loadTasks } from './task-modules.ts';
import { ownThread, type Thread, toError, WorkerThread } from './threads.ts';

/** One seed s, which gives env i the seed s + i, or an entry for each chosen env. */
export type Seeds = Seed | readonly (Seed | null | undefined)[];

/** A copy of one env of a batch, kept by that env's thread until it is freed. */
export interface SavedEnv {
  free(): void;
}

const share = (bytes: number): SharedArrayBuffer => new SharedArrayBuffer(bytes);
const sharedBuffers = (layout: ResultLayout, rows: number): Buffers =>
  createBuffers(layout, rows, (bytes) => new Uint8Array(share(bytes)));

function checkCount(given: unknown, what: string, envs: readonly number[]): void {
  const count = Array.isArray(given) || ArrayBuffer.isView(given) ? (given as unknown[]).length : undefined;
  if (count !== envs.length) {
    throw new InputError(`expected an array of ${envs.length} ${what}, one for each env, but got ${count ?? given}`);
  }
}

function seedsFor(seeds: Seeds | null | undefined, envs: readonly number[]): (bigint | undefined)[] {
  if (seeds === undefined || seeds === null) return [];
  if (ArrayBuffer.isView(seeds)) throw new InputError('seeds: pass a plain array, such as Array.from(seeds)');
  if (!Array.isArray(seeds)) return envs.map((env) => parseSeed(seeds) + BigInt(env));
  checkCount(seeds, 'seeds', envs);
  return seeds.map((seed) => (seed === undefined || seed === null ? undefined : parseSeed(seed)));
}

function throwFirstFailure(replies: readonly Reply[]): void {
  const failures = replies.flatMap((reply) => reply.failure ?? []);
  if (failures.length > 0) throw toError(failures.sort((a, b) => (a.env ?? -1) - (b.env ?? -1))[0]);
}

export class Batch {
  readonly all: readonly number[];
  readonly shared: Shared;
  readonly layout: ResultLayout;
  readonly observationSpace: Space;
  readonly description: Description;
  private readonly threads: Thread[] = [];
  private readonly busy: Uint8Array;
  private readonly copies = new WeakMap<SavedEnv, { env: number; copy: number }>();
  private closing: Promise<unknown> | undefined;

  /** `createResults` must give arrays over shared memory. */
  static async open(task: string, options: unknown, createResults = sharedBuffers): Promise<Batch> {
    const { config, envOptions } = splitOptions(options);
    for (const path of config.tasks) await loadTasks(path);
    const sample = new Engine(task, envOptions);
    let batch: Batch | undefined;
    try {
      if (sample.bodies.length > 1) {
        throw new InputError(`${task} has several bodies; use makeParallel`, {
          fault: { code: 'several-bodies', task },
        });
      }
      const { storeBytes } = fitMemory(sample, config.numEnvs, config.threads, config.maxMemory);
      if (config.threads > 0) checkSendable(envOptions);
      batch = new Batch(config, sample, createResults);
      await batch.start(task, envOptions, storeBytes);
      return batch;
    } catch (error) {
      await batch?.close();
      throw error;
    } finally {
      sample.close();
    }
  }

  private constructor(
    readonly config: BatchConfig,
    sample: Engine,
    createResults: typeof sharedBuffers,
  ) {
    const { numEnvs, autoreset } = config;
    this.all = Array.from({ length: numEnvs }, (_, env) => env);
    this.busy = new Uint8Array(numEnvs);
    this.layout = sample.layout;
    this.observationSpace = sample.observationSpace;
    this.description = sample.describe();
    this.shared = {
      actions: new Int32Array(share(4 * numEnvs)),
      phases: new Uint8Array(share(numEnvs)),
      current: createResults(this.layout, numEnvs),
      final: autoreset === 'same-step' ? sharedBuffers(this.layout, numEnvs) : undefined,
    };
  }

  /** Checks a caller's list of env numbers. The other methods take what this returns. */
  choose(envs?: ArrayLike<number>): readonly number[] {
    if (this.closing) throw new InputError('the batch is closed; make a new one');
    if (envs === undefined) return this.all;
    const chosen = Array.from(envs ?? []);
    const valid = chosen.every((env) => Number.isInteger(env) && env >= 0 && env < this.all.length);
    if (!valid || chosen.length === 0 || new Set(chosen).size < chosen.length) {
      throw new InputError(`envs: must list one or more different env numbers from 0 to ${this.all.length - 1}`);
    }
    return chosen;
  }

  /** Marks envs as having a result that is yet to be read, which nothing may overwrite. */
  claim(envs: readonly number[]): void {
    for (const env of envs) {
      if (this.busy[env])
        throw new InputError(`env ${env} is busy; await the call that moves it, or receive() its step`);
    }
    for (const env of envs) this.busy[env] = 1;
  }

  release(envs: readonly number[]): void {
    for (const env of envs) this.busy[env] = 0;
  }

  /** Bad input throws at once, and no env moves. */
  step(envs: readonly number[], actions: ArrayLike<number>): Promise<unknown> {
    checkCount(actions, 'actions', envs);
    this.checkStarted(envs);
    const count = this.layout.actions;
    for (let i = 0; i < envs.length; i++) {
      const env = envs[i];
      const action = actions[i];
      if (!Number.isInteger(action) || action < 0 || action >= count) {
        throw new InputError(
          `env ${env}: an action is an integer from 0 to ${count - 1}, not the ${typeof action} ${action}`,
        );
      }
      if (this.shared.phases[env] === PHASE.ended && this.config.autoreset !== 'next-step') {
        throw new InputError(`env ${env}: the episode has ended; call reset({ envs: [${env}] }) before stepping it`, {
          fault: { code: 'episode-ended', env },
        });
      }
      this.shared.actions[env] = action;
    }
    return this.dispatch('step', envs);
  }

  reset(envs: readonly number[], seeds?: Seeds): Promise<unknown> {
    return this.dispatch('reset', envs, seedsFor(seeds, envs));
  }

  /** Asks each env for something that leaves it as it is. */
  read<T>(operation: Operation, envs: readonly number[], inputs?: readonly unknown[]): Promise<T[]> {
    this.checkStarted(envs.filter((env) => !this.busy[env]));
    return this.dispatch<T>(operation, envs, inputs);
  }

  async save(envs: readonly number[]): Promise<SavedEnv[]> {
    return (await this.read<number>('save', envs)).map((copy, i) => {
      const env = envs[i];
      const saved: SavedEnv = {
        free: () => {
          if (this.copies.delete(saved)) this.threadOf(env).perform({ operation: 'free', envs: [env], inputs: [copy] });
        },
      };
      this.copies.set(saved, { env, copy });
      return saved;
    });
  }

  async restore(envs: readonly number[], from: readonly (Uint8Array | SavedEnv)[], reseed?: Seeds): Promise<void> {
    checkCount(from, 'snapshots or saved copies', envs);
    const reseeds = seedsFor(reseed, envs);
    // A copy that many envs restore is sent, and checked, once.
    const snapshots = new Map<Uint8Array | SavedEnv, Promise<Uint8Array>>();
    const owners = envs.map((env, i) => (from[i] instanceof Uint8Array ? undefined : this.ownerOf(from[i], env)));
    const sources = envs.map((env, i): Source | Promise<Uint8Array> => {
      const owner = owners[i];
      if (owner && this.threadOf(owner.env) === this.threadOf(env)) return owner.copy;
      const snapshot =
        snapshots.get(from[i]) ??
        (owner
          ? this.dispatch<Uint8Array>('snapshotCopy', [owner.env], [owner.copy]).then(([bytes]) => bytes)
          : this.dispatch('verify', [env], [from[i]]).then(() => from[i] as Uint8Array));
      snapshots.set(from[i], snapshot);
      return snapshot;
    });
    const ready = snapshots.size > 0 ? await Promise.all(sources) : sources;
    // A copy may have been freed while the snapshots were on their way.
    for (const [i, source] of ready.entries()) if (typeof source === 'number') this.ownerOf(from[i], envs[i]);
    await this.dispatch(
      'restore',
      envs,
      ready.map((source, i) => ({ source, reseed: reseeds[i] })),
    );
  }

  async close(): Promise<void> {
    this.closing ??= Promise.all(this.threads.map((thread) => thread.close()));
    await this.closing;
  }

  private async start(task: string, options: unknown, storeBytes: number): Promise<void> {
    const { threads, autoreset } = this.config;
    for (let thread = 0; thread < Math.max(1, threads); thread++) {
      const envs = this.all.filter((env) => this.threadNumber(env) === thread);
      const plan = { task, options, autoreset, storeBytes, envs, shared: this.shared };
      this.threads.push(threads === 0 ? ownThread(plan) : new WorkerThread(plan));
    }
    throwFirstFailure(await Promise.all(this.threads.map((thread) => thread.started)));
  }

  /**
   * Each half of the batch is cut into a run for each thread. Either half alone then keeps all threads at work,
   * and threads seldom write to the same cache line.
   */
  private threadNumber(env: number): number {
    const { numEnvs, threads } = this.config;
    if (threads <= 1) return 0;
    const runs = numEnvs < 2 * threads ? threads : 2 * threads;
    return Math.floor((env * runs) / numEnvs) % threads;
  }

  private threadOf(env: number): Thread {
    return this.threads[this.threadNumber(env)];
  }

  private ownerOf(saved: unknown, env: number): { env: number; copy: number } {
    const owner = this.copies.get(saved as SavedEnv);
    if (owner) return owner;
    throw new InputError(
      `env ${env}: restore takes a snapshot, or a copy that this batch saved and that is not yet freed`,
    );
  }

  private checkStarted(envs: readonly number[]): void {
    for (const env of envs) {
      if (this.shared.phases[env] === PHASE.unset)
        throw new InputError(`env ${env} has no episode; call reset() first`);
    }
  }

  /** Sends one command to each thread that has any of the envs, and returns the answers in the order of `envs`. */
  private async dispatch<T>(operation: Operation, envs: readonly number[], inputs?: readonly unknown[]): Promise<T[]> {
    if (envs === this.all && operation === 'step') {
      throwFirstFailure(await Promise.all(this.threads.map((thread) => thread.perform({ operation }))));
      return [];
    }
    const places = this.threads.map((): number[] => []);
    for (let i = 0; i < envs.length; i++) places[this.threadNumber(envs[i])].push(i);
    const values: T[] = [];
    const replies = places.map(async (own, thread): Promise<Reply> => {
      if (own.length === 0) return {};
      const command = { operation, envs: own.map((i) => envs[i]), inputs: inputs && own.map((i) => inputs[i]) };
      const reply = await this.threads[thread].perform(command);
      reply.values?.forEach((value, i) => {
        values[own[i]] = value as T;
      });
      return reply;
    });
    throwFirstFailure(await Promise.all(replies));
    return values;
  }
}
