/** Checks each call on a batch, and deals it out to the threads. The results are left in `shared`. */
import { InputError } from '../../sim/input/errors.ts';
import { parseSeed, type Seed } from '../../sim/random.ts';
import { type Buffers, createBuffers, type ResultLayout } from '../core/results.ts';
import type { EpisodeOptions } from '../options.ts';
import { checkAction } from '../rules/act.ts';
import { fitMemory, type MemoryPlan, type Sample } from './memory.ts';
import { entryFor, type TaskIds } from './mixture.ts';
import { type BatchConfig, checkSendable } from './options.ts';
import { Roster } from './roster.ts';
import { type Operation, PHASE, type Reply, type Shared, type Source, toFailure } from './shard.ts';
import { ownThread, type Thread, toError, WorkerThread } from './threads.ts';

/** One seed s, which gives env i the seed s + i, or an entry for each chosen env. */
export type Seeds = Seed | readonly (Seed | null | undefined)[];

/** One object for all the chosen envs, or an entry for each. An env whose entry is null is given none. */
export type BatchEpisodeOptions = EpisodeOptions | readonly (EpisodeOptions | null | undefined)[];

/** What a server does in its own way. */
export interface Host {
  /** Gives arrays over shared memory. */
  createResults(layout: ResultLayout, rows: number): Buffers;
  /** Finds room for the envs, or refuses them. */
  findMemory(samples: readonly Sample[], config: BatchConfig): MemoryPlan;
}

/** A copy of one env of a batch, kept by that env's thread until it is freed. */
export interface SavedEnv {
  free(): void;
}

const share = (bytes: number): SharedArrayBuffer => new SharedArrayBuffer(bytes);
const sharedBuffers = (layout: ResultLayout, rows: number): Buffers =>
  createBuffers(layout, rows, (bytes) => new Uint8Array(share(bytes)));

const THIS_PROCESS: Host = {
  createResults: sharedBuffers,
  findMemory: (samples, { numEnvs, threads, maxMemory }) => fitMemory(samples, numEnvs, threads, maxMemory),
};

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
  private readonly threads: Thread[] = [];
  private readonly busy: Uint8Array;
  private readonly copies = new WeakMap<SavedEnv, { env: number; copy: number }>();
  private closing: Promise<unknown> | undefined;

  /** `envOptions` go to the envs, which refuse any that is the batch's own. */
  static async open(ids: TaskIds, config: BatchConfig, envOptions: unknown, host = THIS_PROCESS): Promise<Batch> {
    const roster = new Roster(ids, config.numEnvs, envOptions, (samples) => host.findMemory(samples, config));
    if (config.threads > 0) checkSendable(envOptions);
    const batch = new Batch(config, roster, host);
    try {
      await batch.start();
      return batch;
    } catch (error) {
      await batch.close();
      throw error;
    }
  }

  private constructor(
    readonly config: BatchConfig,
    readonly roster: Roster,
    { createResults }: Host,
  ) {
    const { numEnvs, autoreset } = config;
    this.all = Array.from({ length: numEnvs }, (_, env) => env);
    this.busy = new Uint8Array(numEnvs);
    this.layout = roster.layout;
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
      checkAction(action, count, env);
      if (this.shared.phases[env] === PHASE.ended && this.config.autoreset !== 'next-step') {
        throw new InputError(`env ${env}: the episode has ended; call reset({ envs: [${env}] }) before stepping it`, {
          fault: { code: 'episode-ended', env },
        });
      }
      this.shared.actions[env] = action;
    }
    return this.dispatch('step', envs);
  }

  /** If any options are refused, no env moves. */
  reset(envs: readonly number[], seed?: Seeds, given?: unknown): Promise<unknown> {
    const seeds = seedsFor(seed, envs);
    const options = this.optionsFor(envs, given);
    return this.dispatch(
      'reset',
      envs,
      envs.map((_, i) => ({ seed: seeds[i], options: options[i] })),
    );
  }

  /** If any options are refused, none are queued. */
  queue(envs: readonly number[], given: unknown): Promise<unknown> {
    if (given === undefined || given === null) {
      throw new InputError('queue() takes an object of options, or an array with an entry for each env');
    }
    const options = this.optionsFor(envs, given);
    const hasOptions = (_: unknown, i: number): boolean => options[i] !== undefined;
    return this.dispatch('queue', envs.filter(hasOptions), options.filter(hasOptions));
  }

  /** The options that wait for each env, or null. An env may have some before its first episode. */
  queued(envs: readonly number[]): Promise<(EpisodeOptions | null)[]> {
    return this.dispatch('queuedOptions', envs);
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
    // A copy that many envs restore is sent, and checked, once for each task.
    const snapshotsByTask = this.roster.plans.map(() => new Map<Uint8Array | SavedEnv, Promise<Uint8Array>>());
    const owners = envs.map((env, i) => (from[i] instanceof Uint8Array ? undefined : this.ownerOf(from[i], env)));
    const sources = envs.map((env, i): Source | Promise<Uint8Array> => {
      const owner = owners[i];
      if (owner && this.threadOf(owner.env) === this.threadOf(env)) return owner.copy;
      const snapshots = entryFor(snapshotsByTask, env);
      const snapshot =
        snapshots.get(from[i]) ??
        (owner
          ? this.dispatch<Uint8Array>('snapshotCopy', [owner.env], [owner.copy]).then(([bytes]) => bytes)
          : this.dispatch('verify', [env], [from[i]]).then(() => from[i] as Uint8Array));
      snapshots.set(from[i], snapshot);
      return snapshot;
    });
    const ready = snapshotsByTask.some(({ size }) => size > 0) ? await Promise.all(sources) : sources;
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

  private async start(): Promise<void> {
    const { threads, autoreset } = this.config;
    for (let thread = 0; thread < Math.max(1, threads); thread++) {
      const envs = this.all.filter((env) => this.threadNumber(env) === thread);
      const plan = {
        tasks: this.roster.plans,
        infoFields: this.layout.infoFields,
        autoreset,
        envs,
        shared: this.shared,
      };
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
    if (!owner) {
      throw new InputError(
        `env ${env}: restore takes a snapshot, or a copy that this batch saved and that is not yet freed`,
      );
    }
    const [theirs, ours] = [owner.env, env].map((each) => entryFor(this.roster.plans, each).id);
    if (theirs === ours) return owner;
    throw new InputError(`env ${env}: cannot restore: the state is from ${theirs}, and this env runs ${ours}`);
  }

  /** Checks options for episodes, and gives each env's. */
  private optionsFor(envs: readonly number[], given: unknown): unknown[] {
    if (given === undefined || given === null) return [];
    if (this.config.threads > 0) checkSendable(given);
    if (!Array.isArray(given)) return this.roster.shareOut(given, envs);
    checkCount(given, 'objects of options', envs);
    return envs.map((env, i) => {
      try {
        if (given[i] !== undefined && given[i] !== null) this.roster.checkOptions(env, given[i]);
        return given[i] ?? undefined;
      } catch (error) {
        throw toError(toFailure(error, env));
      }
    });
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
