/**
 * How the calling thread and one worker keep in step without messages. Commands are numbered from 1, and two shared
 * counters say how many have been given and how many are done. The counters wrap at 32 bits.
 */
import { setImmediate as nextTurn } from 'node:timers/promises';

/** The counters lie on different cache lines, since each has another writer. */
const [GIVEN, DONE] = [0, 16];
/** For this long an idle worker blocks, from which it wakes soonest. After that its event loop runs while it waits. */
const BLOCK_MILLISECONDS = 20;

export const createCounters = (): Int32Array => new Int32Array(new SharedArrayBuffer(8 * DONE));

/** All the workers of a batch sleep on one bell. Woken in turn, the first may take the core from the thread that wakes. */
export const createBell = (): Int32Array => new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));

/** Follow this with `ring`. */
export const giveTurn = (counters: Int32Array, turn: number): void => void Atomics.store(counters, GIVEN, turn);

export function ring(bell: Int32Array): void {
  Atomics.add(bell, 0, 1);
  Atomics.notify(bell, 0);
}

export function endTurn(counters: Int32Array, turn: number): void {
  Atomics.store(counters, DONE, turn);
  Atomics.notify(counters, DONE);
}

/** For the worker, which has done every turn before this one. */
export async function awaitTurn(counters: Int32Array, bell: Int32Array, turn: number): Promise<void> {
  // Without this, what a task prints would never leave the thread.
  await nextTurn();
  for (;;) {
    const rung = Atomics.load(bell, 0);
    if (Atomics.load(counters, GIVEN) !== ((turn - 1) | 0)) return;
    if (Atomics.wait(bell, 0, rung, BLOCK_MILLISECONDS) === 'timed-out') await Atomics.waitAsync(bell, 0, rung).value;
  }
}

/** For the calling thread: nothing if the turn is done, or else something to await before asking again. */
export function progressTo(counters: Int32Array, turn: number): unknown {
  const done = Atomics.load(counters, DONE);
  return ((done - turn) | 0) >= 0 ? undefined : Atomics.waitAsync(counters, DONE, done).value;
}

/** Wakes whoever waits for a worker that will do no more turns. */
export const abandonTurns = (counters: Int32Array): void => void Atomics.notify(counters, DONE);
