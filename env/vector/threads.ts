/** Where a shard runs: on a worker thread, or on the caller's own. */

import { setTimeout as delay } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { InputError } from '../../sim/input/errors.ts';
import { locate } from '../node/locate.ts';
import { addressSpaceQuota } from '../node/quotas.ts';
import type { Experts } from './advice.ts';
import { type Command, createShard, type Failure, type Reply, type ShardPlan } from './shard.ts';
import { loadedTaskModules } from './task-modules.ts';
import { abandonTurns, createCounters, giveTurn, progressTo } from './turns.ts';

/** How long a worker may take to close its envs before it is stopped regardless. */
const CLOSE_MILLISECONDS = 1000;
/** Where address space is limited. Node otherwise reserves 512 MiB for each thread's compiled code. */
const SPARING_LIMITS = { codeRangeSizeMb: 64 };

/** A worker sleeps through `perform`, `startStep` and `close` until its bell rings. */
export interface Thread {
  /** Settles once the envs are built. */
  readonly started: Promise<Reply>;
  /** Commands are carried out in order. Never rejects: a thread that has died replies with a failure. */
  perform(command: Command): Promise<Reply>;
  /** The number that the next command or step will have. */
  readonly nextTurn: number;
  /** Has it step the envs that are marked with `nextTurn`. Follow this with `progressTo`, and then with `endStep`. */
  startStep(): void;
  /** Nothing once that turn is done or the thread has died, or else something to await before asking again. */
  progressTo(turn: number): unknown;
  /** The reply has a failure only if the thread has died. */
  endStep(): Reply;
  close(): Promise<void>;
}

export function toError({ env, message, stack, isInputError, fault }: Failure): Error {
  const text = env === undefined ? message : `env ${env}: ${message}`;
  if (isInputError) return new InputError(text, { fault: fault && { ...fault, env } });
  const error = new Error(text);
  if (stack) error.stack = stack.replace(message, () => text);
  return error;
}

/** `entry` is a name in the `imports` of package.json. */
export function startWorker(entry: string, workerData?: unknown): Worker {
  // A worker inherits Node's flags, and under `--input-type` it refuses to start from a file.
  return new Worker(`import(${JSON.stringify(locate(entry))})`, {
    eval: true,
    workerData,
    resourceLimits: addressSpaceQuota() < Infinity ? SPARING_LIMITS : undefined,
  });
}

export function ownThread(plan: ShardPlan, experts: Experts): Thread {
  const { perform, step } = createShard(plan, experts);
  let nextTurn = 1;
  return {
    started: Promise.resolve({}),
    perform: async (command) => perform(command),
    get nextTurn() {
      return nextTurn;
    },
    startStep: () => step(nextTurn++),
    progressTo: () => undefined,
    endStep: () => ({}),
    close: async () => void perform({ operation: 'close' }),
  };
}

export class WorkerThread implements Thread {
  readonly started: Promise<Reply>;
  nextTurn = 1;
  private readonly worker: Worker;
  private readonly counters = createCounters();
  private stepsOut = 0;
  private readonly waiting: ((reply: Reply) => void)[] = [];
  private end: Reply | undefined;

  constructor(plan: ShardPlan, bell: Int32Array) {
    this.started = new Promise((resolve) => this.waiting.push(resolve));
    this.worker = startWorker('#vector-worker', { plan, tasks: loadedTaskModules(), counters: this.counters, bell });
    this.worker.on('message', (reply: Reply) => {
      this.waiting.shift()?.(reply);
      this.restIfIdle();
    });
    const died = (cause: unknown): void => this.fail(`a worker thread died (${cause}); make a new batch`, false);
    this.worker.on('error', died);
    this.worker.on('exit', (code) => died(`exit code ${code}`));
  }

  perform(command: Command): Promise<Reply> {
    if (this.end) return Promise.resolve(this.end);
    this.worker.postMessage({ ...command, turn: this.nextTurn });
    this.giveTurn();
    return new Promise((resolve) => this.waiting.push(resolve));
  }

  startStep(): void {
    this.stepsOut++;
    this.giveTurn();
  }

  progressTo(turn: number): unknown {
    return this.end ? undefined : progressTo(this.counters, turn);
  }

  endStep(): Reply {
    this.stepsOut--;
    this.restIfIdle();
    return this.end ?? {};
  }

  async close(): Promise<void> {
    await Promise.race([this.perform({ operation: 'close' }), delay(CLOSE_MILLISECONDS, undefined, { ref: false })]);
    this.fail('the batch was closed before this call finished', true);
    await this.worker.terminate();
  }

  private giveTurn(): void {
    giveTurn(this.counters, this.nextTurn++);
    this.worker.ref();
  }

  /** An idle batch does not keep the process alive. */
  private restIfIdle(): void {
    if (this.waiting.length === 0 && this.stepsOut === 0 && !this.end) this.worker.unref();
  }

  private fail(message: string, isInputError: boolean): void {
    this.end ??= { failure: { message, isInputError } };
    for (const resolve of this.waiting.splice(0)) resolve(this.end);
    abandonTurns(this.counters);
  }
}
