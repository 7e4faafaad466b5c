/** Turns observations into the rows of numbers that a network reads. */

import type { Description } from '../../env/core/description.ts';
import type { Observations } from '../../env/core/results.ts';
import { CHANNEL } from '../../env/observations/window.ts';
import { CHANNELS } from '../../env/options.ts';
import { MAX_TEMPERATURE } from '../../sim/blocks/temperature.ts';
import { FULL_LEVEL, MAX_AMOUNT, MAX_PRESSURE } from '../../sim/blocks/word.ts';

export type Readable = Observations['flat' | 'blocks'];

export interface InputShape {
  /** Sides in x, y and z. `flat` has none. */
  window?: [number, number, number];
  /** The length of `flat`, or of `self`. */
  vector: number;
}

export const inputShapeOf = ({ options, window, flat, self }: Description): InputShape =>
  options.observation === 'flat' ? { vector: flat.length } : { window, vector: self.length };

export const cellsOf = ({ window }: InputShape): number => (window ? window[0] * window[1] * window[2] : 0);

export const widthOf = (shape: InputShape): number => CHANNELS.length * cellsOf(shape) + shape.vector;

/** The channels that are quantities, each with the value that reads as 1. The other two are categories. */
const QUANTITIES = [
  [CHANNEL.level, FULL_LEVEL],
  [CHANNEL.amount, MAX_AMOUNT],
  [CHANNEL.pressure, MAX_PRESSURE],
  [CHANNEL.temperature, MAX_TEMPERATURE],
];
export const QUANTITY_COUNT = QUANTITIES.length;

/** A value that has hardly varied is magnified at most tenfold. */
const VARIANCE_FLOOR = 0.01;
/** In standard deviations. */
const CLIP = 5;

/**
 * A row holds each cell's material, each cell's impurity, each cell's quantities, and then the vector, standardised.
 * Cells are in the order z, x, y, so that a column of the world is one pixel of a picture seen from above.
 */
export class Inputs {
  readonly shape: InputShape;
  readonly width: number;
  readonly mean: Float32Array;
  readonly gain: Float32Array;
  /** The sum of each value of the vector, the sum of its square, and last the number of vectors. */
  readonly moments: Float64Array;

  constructor(shape: InputShape) {
    this.shape = shape;
    this.width = widthOf(shape);
    this.mean = new Float32Array(shape.vector);
    this.gain = new Float32Array(shape.vector).fill(1);
    this.moments = new Float64Array(2 * shape.vector + 1);
  }

  /** Writes a row for each env of `observation`, from `firstRow` on. */
  write(observation: Readable, out: Float32Array, firstRow = 0): void {
    const { width, mean, gain } = this;
    const { vector } = this.shape;
    const values = vectorsOf(observation);
    for (let env = 0; env < values.length / vector; env++) {
      const start = (firstRow + env) * width;
      if ('window' in observation) this.#writeWindow(observation.window.data, env, out, start);
      for (let i = 0, from = env * vector, to = start + width - vector; i < vector; i++) {
        const value = (values[from + i] - mean[i]) * gain[i];
        out[to + i] = Math.abs(value) > CLIP ? Math.sign(value) * CLIP : value;
      }
    }
  }

  #writeWindow(windows: Uint8Array, env: number, out: Float32Array, start: number): void {
    const cells = cellsOf(this.shape);
    const height = this.shape.window?.[1] ?? 1;
    const columns = cells / height;
    for (let cell = 0; cell < cells; cell++) {
      const from = env * CHANNELS.length * cells + (cell % height) * columns + Math.floor(cell / height);
      out[start + cell] = windows[from + CHANNEL.material * cells];
      out[start + cells + cell] = windows[from + CHANNEL.impurity * cells];
      let to = start + 2 * cells + QUANTITY_COUNT * cell;
      for (const [channel, unit] of QUANTITIES) out[to++] = windows[from + channel * cells] / unit;
    }
  }

  /** Counts an observation toward the next `standardise`. */
  measure(observation: Readable): void {
    const { moments } = this;
    const { vector } = this.shape;
    const values = vectorsOf(observation);
    for (let from = 0; from < values.length; from += vector) {
      for (let i = 0; i < vector; i++) {
        const value = values[from + i];
        moments[i] += value;
        moments[vector + i] += value * value;
      }
      moments[2 * vector]++;
    }
  }

  /** From now on, rows are scaled by all that has been measured. */
  standardise(): void {
    const { moments } = this;
    const { vector } = this.shape;
    const count = moments[2 * vector];
    for (let i = 0; i < vector; i++) {
      const mean = moments[i] / count;
      this.mean[i] = mean;
      this.gain[i] = 1 / Math.sqrt(moments[vector + i] / count - mean * mean + VARIANCE_FLOOR);
    }
  }
}

const vectorsOf = (observation: Readable): Float32Array =>
  ('self' in observation ? observation.self : observation).data;
