/** The threads of a batch: which has which env, and how a command is dealt out among them. */
import { loadExperts } from './advice.ts';
import { type Operation, PHASE, type Reply, type ShardPlan } from './shard.ts';
import { ownThread, type Thread, toError, WorkerThread } from './threads.ts';
import { createBell, ring } from './turns.ts';

function throwFirstFailure(replies: readonly Reply[]): void {
  const failures = replies.flatMap((reply) => reply.failure ?? []);
  if (failures.length > 0) throw toError(failures.sort((a, b) => (a.env ?? -1) - (b.env ?? -1))[0]);
}

/**
 * Each half of the batch is cut into a run for each thread. Either half alone then keeps all threads at work,
 * and threads seldom write to the same cache line.
 */
function assignThreads(numEnvs: number, threads: number): number[] {
  const runs = numEnvs < 2 * threads ? threads : 2 * threads;
  return Array.from({ length: numEnvs }, (_, env) => Math.floor((env * runs) / numEnvs) % threads);
}

export class Crew {
  readonly #threads: Thread[] = [];
  readonly #threadOf: readonly number[];
  readonly #bell = createBell();
  readonly #held: Float64Array[] = [];

  /** With 0 `workers` the envs live on the calling thread. */
  constructor(
    private readonly plan: Omit<ShardPlan, 'envs' | 'heldBytes' | 'lends'>,
    private readonly workers: number,
  ) {
    this.#threadOf = assignThreads(plan.shared.phases.length, Math.max(1, workers));
  }

  /** What the saved copies on all threads take beside their live regions. */
  get heldBytes(): number {
    return this.#held.reduce((sum, [bytes]) => sum + bytes, 0);
  }

  threadOf(env: number): number {
    return this.#threadOf[env];
  }

  /** Builds the envs. */
  async start(): Promise<void> {
    for (let thread = 0; thread < Math.max(1, this.workers); thread++) {
      const envs = [...this.#threadOf.keys()].filter((env) => this.#threadOf[env] === thread);
      const heldBytes = new Float64Array(new SharedArrayBuffer(Float64Array.BYTES_PER_ELEMENT));
      const plan = { ...this.plan, envs, heldBytes, lends: this.workers > 1 };
      this.#held.push(heldBytes);
      this.#threads.push(
        this.workers === 0 ? ownThread(plan, await loadExperts(plan.experts)) : new WorkerThread(plan, this.#bell),
      );
    }
    throwFirstFailure(await Promise.all(this.#threads.map((thread) => thread.started)));
  }

  /** Steps envs whose actions are in place. It sends no message: each env is marked with its thread's next turn. */
  async step(envs: readonly number[]): Promise<void> {
    const threads = this.#threads;
    const { turns, phases } = this.plan.shared;
    const due = new Array<number>(threads.length).fill(0);
    for (const env of envs) {
      const thread = this.#threadOf[env];
      due[thread] = threads[thread].nextTurn;
      turns[env] = due[thread];
    }
    const busy = threads.flatMap((thread, i) => (due[i] > 0 ? [{ thread, turn: due[i] }] : []));
    for (const { thread } of busy) thread.startStep();
    ring(this.#bell);
    for (const { thread, turn } of busy) {
      for (let wait = thread.progressTo(turn); wait; wait = thread.progressTo(turn)) await wait;
    }
    throwFirstFailure(busy.map(({ thread }) => thread.endStep()));
    const failed = envs.filter((env) => phases[env] === PHASE.unset);
    if (failed.length > 0) await this.dispatch('throwStepError', failed);
  }

  /** Sends one command to each thread that has any of the envs, and returns the answers in the order of `envs`. */
  async dispatch<T>(operation: Operation, envs: readonly number[], inputs?: readonly unknown[]): Promise<T[]> {
    const places = this.#threads.map((): number[] => []);
    for (let i = 0; i < envs.length; i++) places[this.#threadOf[envs[i]]].push(i);
    const values: T[] = [];
    const replies = places.map(async (own, thread): Promise<Reply> => {
      if (own.length === 0) return {};
      const command = { operation, envs: own.map((i) => envs[i]), inputs: inputs && own.map((i) => inputs[i]) };
      const reply = await this.#threads[thread].perform(command);
      reply.values?.forEach((value, i) => {
        values[own[i]] = value as T;
      });
      return reply;
    });
    ring(this.#bell);
    throwFirstFailure(await Promise.all(replies));
    return values;
  }

  close(): Promise<unknown> {
    const closed = this.#threads.map((thread) => thread.close());
    ring(this.#bell);
    return Promise.all(closed);
  }
}
