/** Moves a session toward the step that the user wants, a slice of time at once, so that requests are still heard. */
import type { Session } from './session.ts';

const SLICE_MILLISECONDS = 25;
/** A machine that falls further behind than this just plays more slowly. */
const MOST_SECONDS_OWED = 0.25;

/** A seek that takes longer than this shows its progress. */
const QUIET_MILLISECONDS = 500;

export class Clock {
  #target = 0;
  #isRunning = false;
  #owed = 0;
  #then = 0;
  #soughtAt = Number.NEGATIVE_INFINITY;
  /** Running stops here, so that replaying the keyboard's steps does not go on to add idle ones. */
  #stop = Number.POSITIVE_INFINITY;

  constructor(readonly session: Session) {}

  get isRunning(): boolean {
    return this.#isRunning;
  }

  get isSeeking(): boolean {
    return !this.isRunning && this.#target !== this.session.step;
  }

  /** The present step is only on the way to another, and showing it would flicker. */
  get isPassing(): boolean {
    return this.#target !== this.session.step && performance.now() < this.#soughtAt + QUIET_MILLISECONDS;
  }

  /** Running on from the end starts again. */
  run(isOn: boolean): void {
    const { isOver, isByKeyboard, step, steps } = this.session;
    this.#target = isOn && isOver ? 0 : step;
    this.#stop = isByKeyboard && this.#target < steps ? steps : Number.POSITIVE_INFINITY;
    this.#isRunning = isOn;
    this.#owed = 0;
    this.#then = performance.now();
  }

  /** Goes to a step at once, and runs on from there. */
  runFrom(step: number): void {
    this.run(true);
    this.#target = step;
    this.#soughtAt = performance.now();
  }

  seek(step: number): void {
    this.#isRunning = false;
    this.#target = Math.max(0, step);
    this.#soughtAt = performance.now();
  }

  move(steps: number): void {
    this.seek((this.isRunning ? this.session.step : this.#target) + steps);
  }

  /** Ends a seek at once. Call before changing the session, so that the change is made at the step that was asked for. */
  arrive(): void {
    while (this.isSeeking) this.advance(0);
  }

  /** Call after moving the session by other means. */
  settle(): void {
    this.#target = this.session.step;
    if (this.#stop < Number.POSITIVE_INFINITY) this.run(false);
  }

  /** `speed` is in steps a second. Returns whether anything changed. */
  advance(speed: number): boolean {
    const { session } = this;
    const now = performance.now();
    const owed = this.#owed + ((now - this.#then) / 1000) * speed;
    this.#owed = Math.min(owed, 1 + MOST_SECONDS_OWED * speed);
    this.#then = now;
    if (this.isRunning && this.#target === session.step) {
      this.#target += Math.floor(this.#owed);
      this.#owed %= 1;
    }
    if (this.#target === session.step) return false;
    do {
      const isAtEnd = session.isOver || (this.isRunning && session.step >= this.#stop);
      if (this.#target > session.step && isAtEnd) this.seek(session.step);
      else session.approach(this.#target);
    } while (this.#target !== session.step && performance.now() < now + SLICE_MILLISECONDS);
    return true;
  }
}
