/** Seeds, named random streams and position hashes. Integers only, so every engine agrees. */
import { InputError } from './input/errors.ts';

/** A non-negative integer of any size. Above 2^53, pass a bigint or a decimal string. */
export type Seed = number | bigint | string;

export function parseSeed(seed: unknown): bigint {
  if (typeof seed === 'bigint' && seed >= 0n) return seed;
  if (typeof seed === 'string' && /^\d+$/.test(seed)) return BigInt(seed);
  if (typeof seed === 'number' && Number.isInteger(seed) && seed >= 0) {
    if (Number.isSafeInteger(seed)) return BigInt(seed);
    throw new InputError(`seed ${seed} is too large to be exact as a number; pass a bigint or a decimal string`);
  }
  throw new InputError(`a seed is a non-negative integer, not the ${typeof seed} ${String(seed)}`);
}

/** A bijection on 32 bits in which every input bit reaches every output bit. */
export function mix32(value: number): number {
  let h = Math.imul(value ^ (value >>> 16), 0x7feb352d);
  h = Math.imul(h ^ (h >>> 15), 0x846ca68b);
  return (h ^ (h >>> 16)) >>> 0;
}

/** 32 random bits that belong to a key and three integers, such as a position. */
export function hash3(key: number, a: number, b: number, c: number): number {
  return mix32(mix32(mix32(key ^ a) + b) + c);
}

function hashText(lane: number, text: string): number {
  let h = mix32(lane + 1);
  for (let i = 0; i < text.length; i++) h = mix32(h + text.charCodeAt(i) * (2 * lane + 1)) | 0;
  return h >>> 0;
}

/** The key, for `hash3`, of one named use of a seed. Adding a name leaves the others as they are. */
export function seedKey(seed: bigint, name: string): number {
  return hashText(4, `${name}:${seed}`);
}

const rotateLeft = (value: number, bits: number): number => (value << bits) | (value >>> (32 - bits));

/** A named stream of a seed (the xoshiro128** generator). */
export class Random {
  /** @internal The whole state: copy it out to save the stream, and back in to restore it. */
  readonly state = new Uint32Array(4);

  constructor(seed: bigint, name: string) {
    const text = `${name}:${seed}`;
    for (let lane = 0; lane < 4; lane++) this.state[lane] = hashText(lane, text);
  }

  /** @internal */
  uint32(): number {
    const s = this.state;
    const result = Math.imul(rotateLeft(Math.imul(s[1], 5), 7), 9) >>> 0;
    const shifted = s[1] << 9;
    s[2] ^= s[0];
    s[3] ^= s[1];
    s[1] ^= s[2];
    s[0] ^= s[3];
    s[2] ^= shifted;
    s[3] = rotateLeft(s[3], 11);
    return result;
  }

  /** Uniform in [0, 1). */
  float(): number {
    return this.uint32() / 0x1_0000_0000;
  }

  /** Uniform in 0..count-1. */
  int(count: number): number {
    return Math.floor(this.float() * count);
  }

  /** Uniform in low..high, both included. */
  between(low: number, high: number): number {
    return low + this.int(high - low + 1);
  }

  pick<T>(items: readonly T[]): T {
    return items[this.int(items.length)];
  }

  shuffle(items: { length: number; [index: number]: unknown }): void {
    for (let i = items.length - 1; i > 0; i--) {
      const j = this.int(i + 1);
      [items[i], items[j]] = [items[j], items[i]];
    }
  }

  /** A fresh 64-bit seed. */
  seed(): bigint {
    return (BigInt(this.uint32()) << 32n) | BigInt(this.uint32());
  }
}
