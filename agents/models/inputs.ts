/**
 * Turns observations into standardised features. The window gives eight planes of a number for each cell: its six
 * channels, and two more for the material. Materials and impurities are categories, so each reads as fixed random
 * numbers. The vector follows. `microplanet.torch` computes the same.
 */
import { CHANNEL } from '../../env/observations/window.ts';
import { CHANNELS } from '../../env/options.ts';
import { hash3 } from '../../sim/random.ts';
import { cellsOf, type InputShape, type Rows } from './rows.ts';
import type { SparseRows } from './sparse.ts';

/** The channel that each plane reads. */
const PLANES = [...CHANNELS.keys(), CHANNEL.material, CHANNEL.material];
const BYTE_VALUES = 256;
/** The numbers of a category lie within so much of 0. */
const CODE_RANGE = 3;

/** What each byte reads as, plane by plane. Stored policies depend on these numbers. */
const CODES = Float32Array.from({ length: PLANES.length * BYTE_VALUES }, (_, i) => {
  const [plane, byte] = [Math.floor(i / BYTE_VALUES), i % BYTE_VALUES];
  const isCategory = PLANES[plane] === CHANNEL.material || PLANES[plane] === CHANNEL.impurity;
  return isCategory ? CODE_RANGE * (hash3(1, plane, byte, 0) / 2 ** 31 - 1) : byte;
});

/** These are added to each variance. One step of a channel then counts for at most 1, and the vector at most tenfold. */
const VARIANCE_FLOOR = { window: 1, vector: 0.01 };
/** A feature is clipped at so many standard deviations. */
const CLIP = 5;
/** The window's features are many, so they are scaled down. Under Adam that lowers their learning rate as much. */
const WINDOW_SCALE = 0.2;
/** So many rows of a batch vote on its usual row. */
const VOTERS = 9;

/** At each place, the value that most of the rows hold, if most hold one (Boyer and Moore's vote). */
function vote<Row extends Uint8Array | Float32Array>(rows: Row[], usual: Row): void {
  for (let i = 0; i < rows[0].length; i++) {
    let leader = 0;
    let lead = 0;
    for (let row = 0; row < rows.length; row++) {
      const value = rows[row][i];
      if (lead === 0) leader = value;
      lead += value === leader ? 1 : -1;
    }
    usual[i] = leader;
  }
}

/** The number of features, and about the sum of their squares. */
export function sizeOfInputs(shape: InputShape): { width: number; energy: number } {
  const ofWindow = PLANES.length * cellsOf(shape);
  return { width: ofWindow + shape.vector, energy: ofWindow * WINDOW_SCALE ** 2 + shape.vector };
}

export class Inputs {
  /** The number of features. */
  readonly width: number;
  readonly mean: Float32Array;
  readonly gain: Float32Array;
  /** The sum of each feature, the sum of its square, and last the number of rows. */
  readonly moments: Float64Array;
  readonly #cells: number;
  /** The vector's first feature. */
  readonly #vectorStart: number;
  readonly #features: Float32Array;

  /** Without a window in `shape`, only the vector gives features. */
  constructor(shape: InputShape) {
    this.#cells = cellsOf(shape);
    this.#vectorStart = PLANES.length * this.#cells;
    this.width = this.#vectorStart + shape.vector;
    this.mean = new Float32Array(this.width);
    this.gain = new Float32Array(this.width).fill(1);
    this.moments = new Float64Array(2 * this.width + 1);
    this.#features = new Float32Array(this.width);
  }

  /** The features before they are standardised, in an array that is reused. */
  #read(window: Uint8Array, vector: Float32Array): Float32Array {
    const [cells, features] = [this.#cells, this.#features];
    for (let plane = 0; plane < PLANES.length; plane++) {
      const [from, to, codes] = [PLANES[plane] * cells, plane * cells, plane * BYTE_VALUES];
      for (let cell = 0; cell < cells; cell++) features[to + cell] = CODES[codes + window[from + cell]];
    }
    features.set(vector, this.#vectorStart);
    return features;
  }

  #standardised(feature: number, value: number): number {
    const deviations = (value - this.mean[feature]) * this.gain[feature];
    const clipped = Math.abs(deviations) > CLIP ? Math.sign(deviations) * CLIP : deviations;
    return feature < this.#vectorStart ? WINDOW_SCALE * clipped : clipped;
  }

  #standardiseAll(features: Float32Array): Float32Array {
    for (let i = 0; i < features.length; i++) features[i] = this.#standardised(i, features[i]);
    return features;
  }

  /** The features of the chosen rows, one row after another. */
  dense(rows: Rows, chosen: readonly number[]): Float32Array {
    const out = new Float32Array(chosen.length * this.width);
    for (const [i, row] of chosen.entries()) {
      out.set(this.#standardiseAll(this.#read(rows.window(row), rows.vector(row))), i * this.width);
    }
    return out;
  }

  /** The same features as `dense`, written into `out`. The rows must be of this very shape. */
  sparse(rows: Rows, chosen: readonly number[], out: SparseRows): SparseRows {
    const voters = chosen.filter((_, i) => i % Math.ceil(chosen.length / VOTERS) === 0);
    const [window, vector] = [
      new Uint8Array(CHANNELS.length * this.#cells),
      new Float32Array(this.width - this.#vectorStart),
    ];
    vote(
      voters.map((row) => rows.window(row)),
      window,
    );
    vote(
      voters.map((row) => rows.vector(row)),
      vector,
    );
    const usual = this.#standardiseAll(this.#read(window, vector));
    const [cells, planes] = [this.#cells, this.#cells > 0 ? [...PLANES.entries()] : []];
    out.begin(chosen.length, this.width, planes.length + 1);
    const [codes, scales, usualWindow, usualVector] = [CODES, this.#scales(usual), window, vector].map((array) =>
      out.hold(array),
    );
    const windows = cells > 0 ? chosen.map((row) => out.hold(rows.window(row))) : [];
    const vectors = chosen.map((row) => out.hold(rows.vector(row)));
    for (const [plane, channel] of planes) {
      const start = channel * cells;
      const ownCodes = codes + plane * BYTE_VALUES * CODES.BYTES_PER_ELEMENT;
      const band = { first: plane * cells, length: cells, usual: usualWindow + start, codes: ownCodes, scales };
      out.addBand(
        band,
        usual,
        windows.map((address) => address + start),
      );
    }
    out.addBand({ first: this.#vectorStart, length: vector.length, usual: usualVector, scales }, usual, vectors);
    return out;
  }

  /** What `#standardised` does, in the form of `Band.scales`. */
  #scales(usual: Float32Array): Float32Array {
    const scales = new Float32Array(4 * this.width);
    for (let i = 0; i < this.width; i++) {
      const scale = i < this.#vectorStart ? WINDOW_SCALE : 1;
      scales[4 * i] = this.mean[i];
      scales[4 * i + 1] = scale * this.gain[i];
      scales[4 * i + 2] = scale * CLIP;
      scales[4 * i + 3] = usual[i];
    }
    return scales;
  }

  /** Counts the chosen rows toward the next `standardise`. */
  measure(rows: Rows, chosen: readonly number[]): void {
    const { moments, width } = this;
    for (const row of chosen) {
      const features = this.#read(rows.window(row), rows.vector(row));
      for (let i = 0; i < width; i++) {
        moments[i] += features[i];
        moments[width + i] += features[i] * features[i];
      }
    }
    moments[2 * width] += chosen.length;
  }

  /** From now on, features are scaled by all that has been measured. */
  standardise(): void {
    const { moments, width } = this;
    const count = moments[2 * width];
    for (let i = 0; i < width; i++) {
      const mean = moments[i] / count;
      const floor = i < this.#vectorStart ? VARIANCE_FLOOR.window : VARIANCE_FLOOR.vector;
      this.mean[i] = mean;
      this.gain[i] = 1 / Math.sqrt(moments[width + i] / count - mean * mean + floor);
    }
  }
}
