/** An open-loop program: a list of actions that is the same whatever happens. */

import type { Contestant, Moves } from './arena.ts';

/** Some actions, done so many times over. */
export interface Piece {
  readonly actions: readonly number[];
  readonly times: number;
}

export const piece = (actions: readonly number[], times = 1): Piece => ({ actions, times });

/** One piece for each run of the same action. */
export function runsOf(actions: readonly number[]): Piece[] {
  const starts = [...actions.keys()].filter((i) => i === 0 || actions[i] !== actions[i - 1]);
  return starts.map((start, i) => piece([actions[start]], (starts[i + 1] ?? actions.length) - start));
}

const actionsOf = (pieces: readonly Piece[]): number[] =>
  pieces.flatMap(({ actions, times }) => new Array<readonly number[]>(times).fill(actions).flat());

/** Such as "east x2, (north x3, drink) x4". */
export function describePieces(pieces: readonly Piece[], names: readonly string[]): string {
  const describe = ({ actions, times }: Piece): string => {
    const once = actions.length === 1 ? names[actions[0]] : describePieces(runsOf(actions), names);
    if (times === 1) return once;
    return actions.length === 1 ? `${once} x${times}` : `(${once}) x${times}`;
  };
  return pieces.map(describe).join(', ');
}

/** The prefix is played once, and then the loop for ever. The loop must hold an action. */
export class Program implements Contestant {
  readonly #prefix: number[];
  readonly #loop: number[];

  constructor(
    readonly prefix: readonly Piece[],
    readonly loop: readonly Piece[],
  ) {
    this.#prefix = actionsOf(prefix);
    this.#loop = actionsOf(loop);
  }

  *play(): Moves {
    for (const action of this.#prefix) yield action;
    for (;;) for (const action of this.#loop) yield action;
  }

  /** Programs with the same key act alike for so many steps. */
  key(steps: number): string {
    const moves = this.play();
    return Array.from({ length: steps }, () => moves.next().value).join();
  }

  /** It leaves out the pieces that an episode of so many steps never comes to. */
  describe(names: readonly string[], steps: number): string {
    const reached = this.prefix.filter((_, i) => actionsOf(this.prefix.slice(0, i)).length < steps);
    const loop = this.#prefix.length < steps ? `repeat ${describePieces(this.loop, names)}` : '';
    return [describePieces(reached, names), loop].filter(Boolean).join('; then ');
  }
}
