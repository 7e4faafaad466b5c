/** The states that a client has saved of one env, each booked against the server's memory. */

import { driverOf, sceneOf } from '../env/internal.ts';
import type { ParallelEnv } from '../env/multi-agent.ts';
import type { Saved } from '../env/state/saved.ts';
import { liveBytes } from '../env/vector/memory.ts';
import { InputError } from '../sim/input/errors.ts';
import type { Budget } from './budget.ts';
import { optionBytes } from './option-room.ts';

/** Memory that is booked for as long as any saved state holds it. */
interface Booking {
  holders: number;
  release(): void;
}

export class SavedStates {
  readonly #states = new Map<number, { saved: Saved; bookings: Booking[] }>();
  /** States share the visited chunks and the options that they have in common, so each of those is booked once. */
  readonly #sharedBookings = new WeakMap<object, Booking>();
  #lastNumber = 0;

  constructor(
    private readonly env: ParallelEnv,
    private readonly budget: Budget,
  ) {}

  /** Saves the env as it is now, and returns the state's number. */
  add(): number {
    const bookings: Booking[] = [];
    const hold = (booking: Booking): Booking => {
      booking.holders++;
      bookings.push(booking);
      return booking;
    };
    const book = (bytes: number): Booking => hold({ holders: 0, release: this.budget.reserve(0, bytes) });
    const share = (part: object, measure: () => number): void => {
      const earlier = this.#sharedBookings.get(part);
      this.#sharedBookings.set(part, earlier?.holders ? hold(earlier) : book(measure()));
    };
    const { env } = this;
    const { planet, config } = sceneOf(env);
    try {
      book(liveBytes({ layout: driverOf(env).layout, planet }));
      for (const chunk of planet.store.kept) share(chunk, () => chunk.bytes);
      if (config !== env.options) share(config, () => optionBytes(env.episodeOptions));
      this.#states.set(++this.#lastNumber, { saved: env.save(), bookings });
      return this.#lastNumber;
    } catch (error) {
      letGo(bookings);
      throw error;
    }
  }

  get(number: number): Saved {
    const state = this.#states.get(number);
    if (!state) throw new InputError(`this env has no saved state ${number}; it was freed, or never saved`);
    return state.saved;
  }

  /** Frees these states, or all of them. */
  free(numbers = [...this.#states.keys()]): void {
    for (const number of numbers) {
      const state = this.#states.get(number);
      state?.saved.free();
      letGo(state?.bookings ?? []);
      this.#states.delete(number);
    }
  }
}

function letGo(bookings: readonly Booking[]): void {
  for (const booking of bookings) if (--booking.holders === 0) booking.release();
}
