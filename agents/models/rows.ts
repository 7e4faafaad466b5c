/** Observations as a model is given them: a row for each, in the observation's own type. */
import type { Description } from '../../env/core/description.ts';
import type { Observations } from '../../env/core/results.ts';
import { CHANNELS } from '../../env/options.ts';
import { type Turning, turnRow } from './turning.ts';

export type Readable = Observations['flat' | 'blocks'];

export interface InputShape {
  /** Sides in x, y and z. `flat` has none. */
  window?: [number, number, number];
  /** The length of `flat`, or of `self`. */
  vector: number;
  /** @internal If it is given, rows hold their observations turned. */
  turning?: Turning;
}

export const inputShapeOf = ({ options, window, flat, self }: Description): InputShape =>
  options.observation === 'flat' ? { vector: flat.length } : { window, vector: self.length };

export const cellsOf = ({ window }: InputShape): number => (window ? window[0] * window[1] * window[2] : 0);

const windowBytesOf = (shape: InputShape): number => CHANNELS.length * cellsOf(shape);

export const rowBytesOf = (shape: InputShape): number =>
  windowBytesOf(shape) + shape.vector * Float32Array.BYTES_PER_ELEMENT;

/** The last action of an episode's first observation. */
export const NO_LAST_ACTION = -1;

export const rowOf = <T extends Float32Array | Uint8Array>(array: T, width: number, row: number): T =>
  array.subarray(row * width, (row + 1) * width) as T;

/** The numbers of `count` rows in a run. */
export const rowsFrom = (first: number, count: number): number[] => Array.from({ length: count }, (_, i) => first + i);

/** In a rollout, row `step * envs + env` is what an env saw before that step. */
export class Rows {
  readonly windows: Uint8Array;
  readonly vectors: Float32Array;
  /** The action that led to each observation. Only a model with memory reads it. */
  readonly lastActions: Float32Array;
  /** What that action earned. */
  readonly lastRewards: Float32Array;
  readonly #shape: InputShape;

  constructor(shape: InputShape, count: number) {
    this.#shape = shape;
    this.windows = new Uint8Array(count * windowBytesOf(shape));
    this.vectors = new Float32Array(count * shape.vector);
    this.lastActions = new Float32Array(count).fill(NO_LAST_ACTION);
    this.lastRewards = new Float32Array(count);
  }

  /** Writes a row for each env of `observation`, from `firstRow` on. */
  write(observation: Readable, firstRow = 0): void {
    this.vectors.set(('self' in observation ? observation.self : observation).data, firstRow * this.#shape.vector);
    if (!('window' in observation)) return;
    const { data } = observation.window;
    const { turning, window: [side] = [0] } = this.#shape;
    const bytes = windowBytesOf(this.#shape);
    this.windows.set(data, firstRow * bytes);
    for (let env = 0; turning && env * bytes < data.length; env++) {
      turnRow(this.window(firstRow + env), rowOf(data, bytes, env), side, this.vector(firstRow + env), turning);
    }
  }

  window(row: number): Uint8Array {
    return rowOf(this.windows, windowBytesOf(this.#shape), row);
  }

  vector(row: number): Float32Array {
    return rowOf(this.vectors, this.#shape.vector, row);
  }
}
