/** The states that a client has saved of one env or batch, by the numbers that it knows them by. */
import { InputError } from '../sim/input/errors.ts';

export class SavedStates<State extends { free(): void }> {
  readonly #states = new Map<number, State>();
  #lastNumber = 0;

  get count(): number {
    return this.#states.size;
  }

  /** Returns the state's number. */
  add(state: State): number {
    this.#states.set(++this.#lastNumber, state);
    return this.#lastNumber;
  }

  get(number: number): State {
    const state = this.#states.get(number);
    if (!state) throw new InputError(`this env has no saved state ${number}; it was freed, or never saved`);
    return state;
  }

  /** Frees these states, or all of them. One that is gone already is no fault. */
  free(numbers = [...this.#states.keys()]): void {
    for (const number of numbers) {
      this.#states.get(number)?.free();
      this.#states.delete(number);
    }
  }
}
