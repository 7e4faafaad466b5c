import { InputError } from '../sim/input/errors.ts';
import type { Seed } from '../sim/random.ts';
import { BaseEnv, type ResetOptions, type ResetResult, type StepResult } from './core/base-env.ts';
import { Engine } from './core/engine.ts';
import type { Observation, Observations } from './core/results.ts';
import type { EnvOptions } from './options.ts';
import type { Saved } from './state/saved.ts';

/** An env with one body. */
export class Env<O = Observation> extends BaseEnv<O> {
  readonly #actions = [0];

  /** Without a seed, the next one follows from the last; the very first is random. */
  reset(request?: ResetOptions): ResetResult<O> {
    this.begin(request);
    return this.resetResult(0);
  }

  step(action: number): StepResult<O> {
    this.#actions[0] = action;
    this.advance(this.#actions);
    return this.stepResult(0);
  }

  /** The present observation and info, as after a change to `planet`. It moves nothing. */
  observe(): ResetResult<O> {
    this.look();
    return this.resetResult(0);
  }

  /** With `reseed`: the same present, and other weather to come. */
  restore(from: Uint8Array | Saved, options?: { reseed?: Seed }): ResetResult<O> {
    this.rewind(from, options);
    return this.resetResult(0);
  }
}

export function make<Kind extends keyof Observations = 'blocks'>(
  id: string,
  options?: EnvOptions & { observation?: Kind },
): Env<Observations[Kind]> {
  const engine = new Engine(id, options);
  if (engine.bodies.length > 1) {
    throw new InputError(`${id} has ${engine.bodies.length} bodies that act at once; use makeParallel("${id}")`, {
      fault: { code: 'several-bodies', task: engine.task.id },
    });
  }
  return new Env(engine);
}
