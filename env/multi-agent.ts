import { InputError } from '../sim/input/errors.ts';
import type { Seed } from '../sim/random.ts';
import { BaseEnv, type ResetOptions, type ResetResult, type StepResult } from './core/base-env.ts';
import { Engine } from './core/engine.ts';
import type { Observation, Observations } from './core/results.ts';
import { globalState } from './observations/global-state.ts';
import type { EnvOptions } from './options.ts';
import type { Saved } from './state/saved.ts';

/** An env whose bodies share a world and act at once. Actions and results have one entry for each body. */
export class ParallelEnv<O = Observation> extends BaseEnv<O> {
  get bodies(): number {
    return this.engine.bodies.length;
  }

  /** Every body has terminated or been truncated. */
  get done(): boolean {
    return this.engine.done;
  }

  reset(request?: ResetOptions): ResetResult<O>[] {
    this.begin(request);
    return this.engine.bodies.map(({ index }) => this.resetResult(index));
  }

  /** A body that has finished keeps its flags and earns nothing; its action is ignored. */
  step(actions: ArrayLike<number>): StepResult<O>[] {
    if (actions?.length !== this.bodies) {
      throw new InputError(`actions: expected a list of ${this.bodies}, one for each body`);
    }
    this.advance(actions);
    return this.engine.bodies.map(({ index }) => this.stepResult(index));
  }

  /** The present observation and info of each body, as after a change to `planet`. It moves nothing. */
  observe(): ResetResult<O>[] {
    this.look();
    return this.engine.bodies.map(({ index }) => this.resetResult(index));
  }

  /** The whole world in numbers from 0 to 1, for a centralised critic: every body, and the cells round each plot. */
  state(): Float32Array {
    this.engine.checkStarted('state');
    return globalState(this.engine.episode);
  }

  restore(from: Uint8Array | Saved, options?: { reseed?: Seed }): ResetResult<O>[] {
    this.rewind(from, options);
    return this.engine.bodies.map(({ index }) => this.resetResult(index));
  }
}

export function makeParallel<Kind extends keyof Observations = 'blocks'>(
  id: string,
  options?: EnvOptions & { observation?: Kind },
): ParallelEnv<Observations[Kind]> {
  return new ParallelEnv(new Engine(id, options));
}
