import type { Draws } from '../../../../sim/terrain/ores/draws.ts';

const MULTIPLIER = 0x5deece66dn;

/** `java.util.Random`, as its documentation specifies it. */
export class JavaRandom implements Draws {
  #state: bigint;

  constructor(seed: number) {
    this.#state = BigInt(seed) ^ MULTIPLIER;
  }

  /** For counts that are not powers of two. */
  int(count: number): number {
    const bits = this.#next(31);
    return bits - (bits % count) + count > 2 ** 31 ? this.int(count) : bits % count;
  }

  float(): number {
    return this.#next(24) / 2 ** 24;
  }

  double(): number {
    return (this.#next(26) * 2 ** 27 + this.#next(27)) / 2 ** 53;
  }

  doubles(out: Float32Array, count: number): void {
    for (let i = 0; i < count; i++) out[i] = this.double();
  }

  #next(bits: number): number {
    this.#state = BigInt.asUintN(48, this.#state * MULTIPLIER + 11n);
    return Number(this.#state >> BigInt(48 - bits));
  }
}
