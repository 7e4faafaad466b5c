/** Saved states of one episode, from which any step is reached quickly. They are thinned as the episode grows. */
import type { ParallelEnv } from '../../../env/multi-agent.ts';
import type { Saved } from '../../../env/state/saved.ts';

const MAX_CHECKPOINTS = 16;

export class Checkpoints {
  readonly #env: ParallelEnv;
  readonly #byStep = new Map<number, Saved>();
  /** The steps from one to the next. */
  #gap = 32;

  constructor(env: ParallelEnv) {
    this.#env = env;
  }

  /** Keeps the env's present state if one is due at this step. */
  offer(step: number): void {
    if (step % this.#gap !== 0 || this.#byStep.has(step)) return;
    this.#byStep.set(step, this.#env.save());
    if (this.#byStep.size <= MAX_CHECKPOINTS) return;
    this.#gap *= 2;
    this.#drop((saved) => saved % this.#gap !== 0);
  }

  /** The step of the last one that is not after `step`. */
  latest(step: number): number {
    return Math.max(...[...this.#byStep.keys()].filter((saved) => saved <= step));
  }

  restore(step: number): void {
    this.#env.restore(this.#byStep.get(step) as Saved);
  }

  dropFrom(step: number): void {
    this.#drop((saved) => saved >= step);
  }

  #drop(isUnwanted: (step: number) => boolean): void {
    for (const [step, saved] of this.#byStep) {
      if (!isUnwanted(step)) continue;
      saved.free();
      this.#byStep.delete(step);
    }
  }
}
