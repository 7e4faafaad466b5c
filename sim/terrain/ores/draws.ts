/** The random numbers of ore placement, and the two ways in which a height is drawn. */
import { mix32 } from '../../random.ts';
import type { OreRow } from './table.ts';

/** The calls that Minecraft makes on `java.util.Random`. Floats and doubles are uniform in [0, 1). */
export interface Draws {
  int(count: number): number;
  float(): number;
  doubles(out: Float32Array, count: number): void;
}

const GOLDEN_STEP = 0x9e3779b9 | 0;
const UNIT = 1 / 0x100_0000;

/** A stream that starts anywhere at no cost, so that every attempt has its own and can be skipped. */
export class KeyedDraws implements Draws {
  #state = 0;

  start(key: number): this {
    this.#state = key | 0;
    return this;
  }

  int(count: number): number {
    return (this.float() * count) | 0;
  }

  float(): number {
    this.#state = (this.#state + GOLDEN_STEP) | 0;
    return (mix32(this.#state) >>> 8) * UNIT;
  }

  doubles(out: Float32Array, count: number): void {
    let state = this.#state;
    for (let i = 0; i < count; i++) {
      state = (state + GOLDEN_STEP) | 0;
      out[i] = (mix32(state) >>> 8) * UNIT;
    }
    this.#state = state;
  }
}

/** A height is `base + int(first) + int(second)`. */
export interface Heights {
  readonly base: number;
  readonly first: number;
  readonly second: number;
}

const TOP_Y = 255;

/** As in the game, a uniform range is put in order, leaves out its top, and is widened to one if empty. */
export function heightsOf(height: OreRow['height']): Heights {
  if (height.type === 'triangular') {
    return { base: height.center - height.spread, first: height.spread, second: height.spread };
  }
  const { min, max } = height;
  if (min === max) return { base: min < TOP_Y ? min : min - 1, first: 1, second: 1 };
  return { base: Math.min(min, max), first: Math.abs(max - min), second: 1 };
}
