/** Certifying a large puzzle can take minutes, so each client's calls on puzzles have a thread of their own. */
import type { Worker } from 'node:worker_threads';
import type { Failure } from '../env/vector/shard.ts';
import { startWorker, toError } from '../env/vector/threads.ts';
import type { Budget } from './budget.ts';
import type { Reply, RequestOf } from './protocol.ts';

/** For the thread, and for the env in which it plays the largest puzzle. */
const BYTES = 48 * 1024 * 1024;

interface Answer {
  result?: unknown;
  failure?: Failure;
}

export class PuzzleThread {
  #worker: Worker | undefined;
  #settle = (_answer: Answer): void => {};

  constructor(private readonly budget: Budget) {}

  /** One at a time. The first starts the thread, which counts as an env. */
  async answer(request: RequestOf<'puzzle'>): Promise<Reply> {
    this.#worker ??= this.#start();
    this.#worker.postMessage(request);
    const { result, failure } = await new Promise<Answer>((resolve) => {
      this.#settle = resolve;
    });
    if (failure) throw toError(failure);
    return { header: { result } };
  }

  /** Cuts short any work that is under way. */
  async close(): Promise<void> {
    this.#settle({ failure: { message: 'the client has gone', isInputError: true } });
    await this.#worker?.terminate();
  }

  #start(): Worker {
    const release = this.budget.reserve(1, BYTES);
    const worker = startWorker('#puzzle-worker');
    let cause = 'it was stopped';
    worker.on('message', (answer: Answer) => this.#settle(answer));
    worker.on('error', (error) => {
      cause = String(error);
    });
    worker.on('exit', () => {
      release();
      this.#worker = undefined;
      this.#settle({ failure: { message: `the thread for puzzles died (${cause})`, isInputError: false } });
    });
    return worker;
  }
}
