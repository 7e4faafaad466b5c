/** The states that a client has saved of one env, each booked against the server's memory. */
import type { Engine } from '../env/core/engine.ts';
import type { Saved } from '../env/state/saved.ts';
import { liveBytes } from '../env/vector/memory.ts';
import { InputError } from '../sim/input/errors.ts';
import type { KeptChunk } from '../sim/store/kept-chunk.ts';
import type { Budget } from './budget.ts';

/** Memory that is booked for as long as any saved state holds it. */
interface Booking {
  holders: number;
  release(): void;
}

export class SavedStates {
  readonly #states = new Map<number, { saved: Saved; bookings: Booking[] }>();
  /** States share the visited chunks that they have in common, so each of those is booked once. */
  readonly #chunkBookings = new WeakMap<KeptChunk, Booking>();
  #lastNumber = 0;

  constructor(
    private readonly engine: Engine,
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
    try {
      book(liveBytes(this.engine));
      for (const chunk of this.engine.planet.store.kept) {
        const earlier = this.#chunkBookings.get(chunk);
        this.#chunkBookings.set(chunk, earlier?.holders ? hold(earlier) : book(chunk.bytes));
      }
      this.#states.set(++this.#lastNumber, { saved: this.engine.save(), bookings });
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
