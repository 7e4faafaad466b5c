/** Asking an expert what it would do. The experts are written in `agents`, and are handed in as the URL of a module. */
import { InputError } from '../../sim/input/errors.ts';
import { sceneOf } from '../internal.ts';
import type { ParallelEnv } from '../multi-agent.ts';
import { ACTION } from '../rules/actions.ts';

/**
 * Makes an adviser for one body, from the present to the end of the episode. The adviser changes nothing in the env, and
 * is asked at least once at every step, whatever was done in the last. `name` chooses among a task's experts.
 */
export type Experts = (env: ParallelEnv, body: number, name?: string) => () => number;

const NO_EXPERTS: Experts = () => {
  throw new InputError('this server has no experts; start one with `microplanet serve`');
};

/** The experts are the module's default export. */
export const loadExperts = async (url: string | undefined): Promise<Experts> =>
  url === undefined ? NO_EXPERTS : (await import(url)).default;

export class Advice {
  /** By the expert's name, and then by body. */
  readonly #advisers = new Map<string | undefined, (() => number)[]>();

  constructor(
    private readonly env: ParallelEnv,
    private readonly experts: Experts,
  ) {}

  /** An action for each body. That of a body which has finished is `noop`. */
  ask(name: string | undefined): number[] {
    const { bodies } = sceneOf(this.env);
    const advisers = this.#advisers.get(name) ?? bodies.map(({ index }) => this.experts(this.env, index, name));
    this.#advisers.set(name, advisers);
    return bodies.map(({ index, finished }) => (finished ? ACTION.noop : advisers[index]()));
  }

  /** Call before each step, so that the experts that have been asked in this episode miss nothing of it. */
  keepUp(): void {
    if (this.#advisers.size > 0) for (const name of this.#advisers.keys()) this.ask(name);
  }

  /** Call when the env has changed by anything but a step. */
  forget(): void {
    this.#advisers.clear();
  }
}
