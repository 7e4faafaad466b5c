/** What the calling thread knows of a batch's saved copies: whose they are, and what memory they take. */
import { InputError } from '../../sim/input/errors.ts';
import type { LentCopy } from './copies.ts';
import type { Crew } from './crew.ts';
import { entryFor } from './mixture.ts';
import type { Roster } from './roster.ts';

/** A copy of one env of a batch, kept by that env's thread until it is freed. */
export interface SavedEnv {
  free(): void;
}

interface Place {
  readonly env: number;
  /** Its number on that env's thread. */
  readonly copy: number;
  /** How many restores are yet to read it. Its memory must not be used again before they have. */
  readers: number;
}

/**
 * The live regions of one task's copies on one thread. Those of freed copies are kept for later ones, and still count:
 * shared memory does not prompt a garbage collection, so dropping it would not give it back.
 */
interface Pool {
  /** One of the envs that it serves. */
  readonly env: number;
  readonly bytesEach: number;
  used: number;
  size: number;
}

export class Saves {
  readonly #places = new WeakMap<SavedEnv, Place>();
  readonly #pools: Pool[] = [];
  /** Copies that have been freed, of which their threads are yet to be told. */
  #freed: Place[] = [];
  #flushing: Promise<void> | undefined;

  constructor(
    private readonly roster: Roster,
    private readonly crew: Crew,
  ) {}

  /** The memory that the copies take, if `envs` are saved as well. What those have visited is known only afterwards. */
  bytesWith(envs: readonly number[] = []): number {
    let bytes = this.crew.heldBytes;
    for (const [{ size, bytesEach }, count] of this.#usedWith(envs)) bytes += Math.max(size, count) * bytesEach;
    return bytes;
  }

  /** Moves the memory of freed copies to the threads that would lack it to save `envs`. No save may be under way. */
  async gatherSpares(envs: readonly number[]): Promise<void> {
    const wanted = this.#usedWith(envs);
    const tasks = this.roster.plans.length;
    for (const [taker, needed] of wanted) {
      for (const [giver, kept] of wanted) {
        const count = Math.min(needed - taker.size, giver.size - kept);
        if (count <= 0 || giver.env % tasks !== taker.env % tasks) continue;
        await this.crew.dispatch(
          'takeSpares',
          [taker.env],
          await this.crew.dispatch('giveSpares', [giver.env], [count]),
        );
        giver.size -= count;
        taker.size += count;
      }
    }
  }

  async save(envs: readonly number[]): Promise<SavedEnv[]> {
    void this.flush();
    return (await this.crew.dispatch<number>('save', envs)).map((copy, i) => {
      const place = { env: envs[i], copy, readers: 0 };
      const pool = this.#poolOf(place.env);
      pool.size = Math.max(pool.size, ++pool.used);
      const saved: SavedEnv = {
        free: () => {
          if (!this.#places.delete(saved)) return;
          this.#freed.push(place);
          this.#flushing ??= Promise.resolve().then(() => this.flush());
        },
      };
      this.#places.set(saved, place);
      return saved;
    });
  }

  /** Tells the threads what has been freed, in one message each. It never rejects: a dead thread holds nothing. */
  async flush(): Promise<void> {
    this.#flushing = undefined;
    const places = this.#freed.filter(({ readers }) => readers === 0);
    if (places.length === 0) return;
    this.#freed = this.#freed.filter(({ readers }) => readers > 0);
    for (const { env } of places) this.#poolOf(env).used--;
    await this.#ask('free', places).catch(() => {});
  }

  /** Throws unless `env` can restore `saved`. */
  placeOf(saved: unknown, env: number): Place {
    const place = this.#places.get(saved as SavedEnv);
    if (!place) {
      throw new InputError(
        `env ${env}: restore takes a snapshot, or a copy that this batch saved and that is not yet freed`,
      );
    }
    const [theirs, ours] = [entryFor(this.roster.plans, place.env).id, entryFor(this.roster.plans, env).id];
    if (theirs === ours) return place;
    throw new InputError(`env ${env}: cannot restore: the state is from ${theirs}, and this env runs ${ours}`);
  }

  /** Fetches the `foreign` copies from their threads, and keeps all of `places` as they are until `use` has settled. */
  async borrow(
    places: readonly Place[],
    foreign: readonly Place[],
    use: (lent: Map<Place, LentCopy>) => Promise<unknown>,
  ): Promise<void> {
    const distinct = [...new Set(foreign)];
    for (const place of places) place.readers++;
    try {
      const copies = distinct.length > 0 ? await this.#ask<LentCopy>('lend', distinct) : [];
      await use(new Map(distinct.map((place, i) => [place, copies[i]])));
    } finally {
      for (const place of places) place.readers--;
      void this.flush();
    }
  }

  #ask<T>(operation: 'free' | 'lend', places: readonly Place[]): Promise<T[]> {
    const [envs, copies] = [places.map(({ env }) => env), places.map(({ copy }) => copy)];
    return this.crew.dispatch<T>(operation, envs, copies);
  }

  /** How many copies each pool has, if `envs` are saved as well. */
  #usedWith(envs: readonly number[]): Map<Pool, number> {
    const counts = new Map(Object.values(this.#pools).map((pool) => [pool, pool.used]));
    for (const env of envs) counts.set(this.#poolOf(env), (counts.get(this.#poolOf(env)) ?? 0) + 1);
    return counts;
  }

  #poolOf(env: number): Pool {
    const { liveBytes } = this.roster;
    const index = this.crew.threadOf(env) * liveBytes.length + (env % liveBytes.length);
    this.#pools[index] ??= { env, bytesEach: entryFor(liveBytes, env), used: 0, size: 0 };
    return this.#pools[index];
  }
}
