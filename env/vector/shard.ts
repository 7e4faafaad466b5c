/** The envs of a batch that live on one thread, and what that thread can be asked to do with them. */
import { type Fault, InputError } from '../../sim/input/errors.ts';
import { Engine } from '../core/engine.ts';
import type { Buffers } from '../core/results.ts';
import type { EpisodeOptions } from '../options.ts';
import { type RenderRequest, renderBytes } from '../render/render.ts';
import type { InfoField } from '../spaces.ts';
import type { Saved } from '../state/saved.ts';
import { entryFor } from './mixture.ts';
import type { Autoreset } from './options.ts';
import { clearRow } from './rows.ts';

export const PHASE = { unset: 0, running: 1, ended: 2 } as const;

/** Arrays over shared memory, with a row for every env of the batch. */
export interface Shared {
  readonly actions: Int32Array;
  readonly phases: Uint8Array;
  readonly current: Buffers;
  /** What a same-step autoreset replaced. Zero in the rows of episodes that go on. */
  readonly final?: Buffers;
}

/** How the envs of one of a batch's tasks are made. */
export interface TaskPlan {
  readonly id: string;
  readonly options: unknown;
  /** What each env may hold in memory of the chunks that it has visited. */
  readonly storeBytes: number;
}

export interface ShardPlan {
  readonly tasks: readonly TaskPlan[];
  /** The fields of a row of `info`, of which an env may have only some. */
  readonly infoFields: readonly InfoField[];
  readonly autoreset: Autoreset;
  readonly envs: readonly number[];
  readonly shared: Shared;
}

/** A snapshot, or the number of a copy that this shard saved. */
export type Source = Uint8Array | number;

export type Operation = keyof ReturnType<typeof operationsOf>;

export interface Command {
  readonly operation: Operation;
  /** All of the shard's envs if absent. */
  readonly envs?: readonly number[];
  /** One for each env. */
  readonly inputs?: readonly unknown[];
}

export interface Failure {
  readonly env?: number;
  readonly message: string;
  readonly stack?: string;
  readonly isInputError: boolean;
  readonly fault?: Fault;
}

export interface Reply {
  /** One for each env, from operations that answer. */
  values?: unknown[];
  failure?: Failure;
}

export function toFailure(error: unknown, env?: number): Failure {
  const { message, stack } = error instanceof Error ? error : { message: String(error), stack: undefined };
  const isInputError = error instanceof InputError;
  return { env, message, stack, isInputError, fault: isInputError ? error.fault : undefined };
}

/** Gives the function that writes an env's results into its row, with its `info` in the batch's columns. */
function writerOf(engine: Engine, env: number, joint: readonly InfoField[], spare: Float64Array) {
  const own = engine.layout.infoFields;
  const columns = own.map((field) => joint.findIndex(({ name }) => name === field.name));
  if (own.length === joint.length && columns.every((column, i) => column === i)) {
    return (out: Buffers): void => engine.write(out, env);
  }
  return (out: Buffers): void => {
    engine.write({ ...out, info: spare }, env);
    for (let i = 0; i < own.length; i++) out.info[env * joint.length + columns[i]] = spare[env * own.length + i];
  };
}

function operationsOf({ tasks, infoFields, autoreset, envs, shared }: ShardPlan) {
  const { actions, phases, current, final } = shared;
  const makeEngine = ({ id, options, storeBytes }: TaskPlan): Engine => {
    const engine = new Engine(id, options);
    engine.planet.store.limitMemory(storeBytes);
    return engine;
  };
  const engines: Engine[] = [];
  const writers: ((out: Buffers) => void)[] = [];
  const spareInfo = new Float64Array(current.info.length);
  for (const env of envs) {
    engines[env] = makeEngine(entryFor(tasks, env));
    writers[env] = writerOf(engines[env], env, infoFields, spareInfo);
  }
  const copies = new Map<number, Saved>();
  let copiesMade = 0;
  /** An engine for each task, into which a state can be loaded without moving any env. */
  const spares = new Map<string, Engine>();

  const publish = (env: number): void => {
    writers[env](current);
    phases[env] = engines[env].done ? PHASE.ended : PHASE.running;
  };
  const load = (engine: Engine, source: Source, reseed?: bigint): Engine => {
    engine.restore(typeof source === 'number' ? (copies.get(source) as Saved) : source, reseed);
    return engine;
  };
  const loadSpare = (env: number, source: Source): Engine => {
    const task = entryFor(tasks, env);
    const spare = spares.get(task.id) ?? makeEngine(task);
    spares.set(task.id, spare);
    return load(spare, source);
  };
  const restartAtOnce = (env: number, ending: Buffers): void => {
    writers[env](ending);
    engines[env].reset();
    publish(env);
    current.reward[env] = ending.reward[env];
    current.terminated[env] = ending.terminated[env];
    current.truncated[env] = ending.truncated[env];
  };

  // An env that moves is unset until it has published, so one that throws half way must be reset.
  return {
    step(env: number): void {
      const engine = engines[env];
      phases[env] = PHASE.unset;
      if (engine.done && autoreset === 'next-step') engine.reset();
      else engine.step(actions, env);
      if (final && (final.terminated[env] || final.truncated[env])) clearRow(final, env);
      if (final && engine.done) restartAtOnce(env, final);
      else publish(env);
    },
    reset(env: number, { seed, options }: { seed?: bigint; options?: unknown }): void {
      phases[env] = PHASE.unset;
      engines[env].reset(seed, options);
      publish(env);
    },
    queue: (env: number, options: unknown): void => engines[env].queue(options),
    restore(env: number, { source, reseed }: { source: Source; reseed?: bigint }): void {
      phases[env] = PHASE.unset;
      load(engines[env], source, reseed);
      publish(env);
    },
    /** Throws what `restore` would, and moves nothing. */
    verify: (env: number, snapshot: Uint8Array): void => void loadSpare(env, snapshot),
    episodeSeed: (env: number): bigint => engines[env].seed,
    episodeOptions: (env: number): EpisodeOptions => engines[env].episodeOptions,
    queuedOptions: (env: number): EpisodeOptions | null => engines[env].queuedOptions ?? null,
    hash: (env: number): string => engines[env].hash(),
    snapshot: (env: number): Uint8Array => engines[env].snapshot(),
    render: (env: number, request: RenderRequest): Uint8Array => renderBytes(engines[env].episode, request),
    save(env: number): number {
      copies.set(++copiesMade, engines[env].save());
      return copiesMade;
    },
    /** The form in which a saved copy can go to another thread. */
    snapshotCopy: (env: number, copy: number): Uint8Array => loadSpare(env, copy).snapshot(),
    free(_env: number, copy: number): void {
      copies.get(copy)?.free();
      copies.delete(copy);
    },
    close(env: number): void {
      engines[env].close();
      for (const copy of copies.values()) copy.free();
      copies.clear();
      for (const spare of spares.values()) spare.close();
      spares.clear();
    },
  };
}

/** Builds the envs. The function returned carries a command out, and never throws. */
export function createShard(plan: ShardPlan): (command: Command) => Reply {
  const operations = operationsOf(plan);
  return ({ operation, envs = plan.envs, inputs }) => {
    const operate = operations[operation] as (env: number, input: unknown) => unknown;
    const reply: Reply = {};
    // The others go on past a failure, so that the outcome does not depend on which envs share a thread.
    for (let i = 0; i < envs.length; i++) {
      try {
        const value = operate(envs[i], inputs?.[i]);
        if (value === undefined) continue;
        reply.values ??= [];
        reply.values[i] = value;
      } catch (error) {
        reply.failure ??= toFailure(error, envs[i]);
      }
    }
    return reply;
  };
}
