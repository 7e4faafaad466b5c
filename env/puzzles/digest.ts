import { mix32 } from '../../sim/random.ts';

/** Numbers are kept to so many parts of a unit. */
const FRACTIONS = 4096;

/** A quick hash of a list of numbers, for naming puzzles within a reset. It is no defence against forgery. */
export class Digest {
  high = 0x243f6a88;
  low = 0x13198a2e;

  word(value: number): this {
    this.high = mix32(this.high ^ value);
    this.low = (Math.imul(this.low, 0x01000193) + this.high + value) | 0;
    return this;
  }

  /** For lists whose numbers need not be whole. */
  numbers(values: readonly number[]): this {
    this.word(values.length);
    for (const value of values) this.word(value | 0).word(((value % 1) * FRACTIONS) | 0);
    return this;
  }

  /** 52 bits, which a JSON number and a field of `info` hold exactly. */
  get value(): number {
    return (mix32(this.low) >>> 12) * 0x1_0000_0000 + (this.high >>> 0);
  }
}
