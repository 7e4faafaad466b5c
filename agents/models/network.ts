/**
 * The networks, as plain arrays. An MLP reads the vector. For `blocks` it also reads the window, through an embedding
 * of each cell and two convolutions over the ground plan. `tensors.ts` computes the same in batches, with gradients.
 */
import { IMPURITIES } from '../../sim/blocks/word.ts';
import type { Random } from '../../sim/random.ts';
import { cellsOf, type InputShape, QUANTITY_COUNT } from './inputs.ts';

export interface Architecture {
  input: InputShape;
  /** The width of each hidden layer. */
  hidden: number[];
  outputs: number;
}

export const EMBEDDING = 8;
const FILTERS = 16;
const KERNEL = 3;
export const CONVOLUTIONS = ['conv0', 'conv1'];
/** Every value of a byte, since rule files add materials. */
const MATERIALS = 256;
/** Small first outputs make the first policy nearly uniform. */
const OUTPUT_GAIN = 0.01;

export const denseLayers = ({ hidden }: Architecture): string[] => [...hidden.map((_, i) => `hidden${i}`), 'output'];

export const sizeOf = (shape: readonly number[]): number => shape.reduce((product, side) => product * side, 1);

function weightShapes(architecture: Architecture): Record<string, number[]> {
  const { input, hidden, outputs } = architecture;
  const shapes: Record<string, number[]> = {};
  const addLayer = (name: string, inputs: number[], width: number): void => {
    shapes[`${name}.kernel`] = [...inputs, width];
    shapes[`${name}.bias`] = [width];
  };
  let features = input.vector;
  if (input.window) {
    const [x, y, z] = input.window;
    shapes['material.embedding'] = [MATERIALS, EMBEDDING];
    shapes['impurity.embedding'] = [IMPURITIES.length, EMBEDDING];
    addLayer('quantities', [QUANTITY_COUNT], EMBEDDING);
    for (const [i, name] of CONVOLUTIONS.entries())
      addLayer(name, [KERNEL, KERNEL, i ? FILTERS : y * EMBEDDING], FILTERS);
    features += x * z * FILTERS;
  }
  const widths = [features, ...hidden, outputs];
  for (const [i, name] of denseLayers(architecture).entries()) addLayer(name, [widths[i]], widths[i + 1]);
  return shapes;
}

export const countWeights = (architecture: Architecture): number =>
  Object.values(weightShapes(architecture)).reduce((sum, shape) => sum + sizeOf(shape), 0);

export class Network {
  readonly architecture: Architecture;
  readonly shapes: Record<string, number[]>;
  /** All weights, in the order of `shapes`. */
  readonly parameters: Float32Array;
  /** Views of `parameters`. */
  readonly weights: Record<string, Float32Array> = {};

  constructor(architecture: Architecture) {
    this.architecture = architecture;
    this.shapes = weightShapes(architecture);
    this.parameters = new Float32Array(countWeights(architecture));
    let start = 0;
    for (const [name, shape] of Object.entries(this.shapes)) {
      this.weights[name] = this.parameters.subarray(start, start + sizeOf(shape));
      start += sizeOf(shape);
    }
  }

  /** Uniform weights that keep the variance from layer to layer, and biases of 0. */
  randomise(random: Random): void {
    for (const [name, weights] of Object.entries(this.weights)) {
      if (name.endsWith('.bias')) continue;
      const fanIn = name.endsWith('.embedding') ? EMBEDDING : sizeOf(this.shapes[name].slice(0, -1));
      const limit = Math.sqrt(3 / fanIn) * (name === 'output.kernel' ? OUTPUT_GAIN : 1);
      for (let i = 0; i < weights.length; i++) weights[i] = (2 * random.float() - 1) * limit;
    }
  }

  /** The outputs for one row of `Inputs`. For a single row this is much faster than TensorFlow.js, and needs none. */
  forward(row: Float32Array): Float32Array {
    const { input } = this.architecture;
    const vector = row.subarray(row.length - input.vector);
    let values = input.window ? Float32Array.from([...this.#readWindow(row, input.window), ...vector]) : vector;
    for (const name of denseLayers(this.architecture)) {
      const sums = this.weights[`${name}.bias`].slice();
      addProduct(values, this.weights[`${name}.kernel`], 0, sums);
      values = name === 'output' ? sums : sums.map(Math.tanh);
    }
    return values;
  }

  #readWindow(row: Float32Array, [width, , depth]: number[]): Float32Array {
    const { weights } = this;
    const cells = cellsOf(this.architecture.input);
    let picture: Float32Array = new Float32Array(cells * EMBEDDING);
    for (let cell = 0; cell < cells; cell++) {
      const sums = picture.subarray(cell * EMBEDDING, (cell + 1) * EMBEDDING);
      for (let i = 0; i < EMBEDDING; i++) {
        const material = weights['material.embedding'][row[cell] * EMBEDDING + i];
        const impurity = weights['impurity.embedding'][row[cells + cell] * EMBEDDING + i];
        sums[i] = material + impurity + weights['quantities.bias'][i];
      }
      const start = 2 * cells + cell * QUANTITY_COUNT;
      addProduct(row.subarray(start, start + QUANTITY_COUNT), weights['quantities.kernel'], 0, sums);
    }
    for (const name of CONVOLUTIONS) {
      picture = convolve(picture, width, depth, weights[`${name}.kernel`], weights[`${name}.bias`]);
    }
    return picture;
  }
}

/** Adds to `sums` the product of `values` and the matrix that begins at `start`. */
function addProduct(values: Float32Array, matrix: Float32Array, start: number, sums: Float32Array): void {
  const width = sums.length;
  // Four sums at a time stay in registers, which is much faster. Columns past the last are read but not kept.
  for (let j = 0; j < width; j += 4) {
    let [a, b, c, d] = [0, 0, 0, 0];
    for (let i = 0, at = start + j; i < values.length; i++, at += width) {
      const value = values[i];
      a += value * matrix[at];
      b += value * matrix[at + 1];
      c += value * matrix[at + 2];
      d += value * matrix[at + 3];
    }
    sums[j] += a;
    sums[j + 1] += b;
    sums[j + 2] += c;
    sums[j + 3] += d;
  }
}

/** Padded with zeros to keep its size, and rectified. */
function convolve(picture: Float32Array, width: number, depth: number, kernel: Float32Array, bias: Float32Array) {
  const channels = picture.length / (width * depth);
  const out = new Float32Array(width * depth * FILTERS);
  for (let pixel = 0; pixel < width * depth; pixel++) {
    const sums = out.subarray(pixel * FILTERS, (pixel + 1) * FILTERS);
    sums.set(bias);
    for (let tap = 0; tap < KERNEL * KERNEL; tap++) {
      const z = Math.floor(pixel / width) + Math.floor(tap / KERNEL) - (KERNEL - 1) / 2;
      const x = (pixel % width) + (tap % KERNEL) - (KERNEL - 1) / 2;
      if (z < 0 || z >= depth || x < 0 || x >= width) continue;
      const start = (z * width + x) * channels;
      addProduct(picture.subarray(start, start + channels), kernel, tap * channels * FILTERS, sums);
    }
  }
  return out.map((sum) => Math.max(0, sum));
}
