import { InputError } from '../../sim/input/errors.ts';
import { arrange, kernels, WORD } from '../models/workbench.ts';

const MEAN_DECAY = 0.9;
const SQUARE_DECAY = 0.999;
const EPSILON = 1e-5;
/** The kernel takes so many weights at a time, so the last few are padded with zeros. */
const LANES = 4;

/** Adam on one plain array. Unlike that of TensorFlow.js it takes one pass, and its state restores bit for bit. */
export class Adam {
  readonly state: { 'adam.mean': Float32Array; 'adam.square': Float32Array; 'adam.decays': Float64Array };
  readonly #parameters: Float32Array;
  readonly #maxNorm: number;

  /** A gradient longer than `maxNorm` is shortened to it. */
  constructor(parameters: Float32Array, maxNorm: number) {
    this.#parameters = parameters;
    this.#maxNorm = maxNorm;
    this.state = {
      'adam.mean': new Float32Array(parameters.length),
      'adam.square': new Float32Array(parameters.length),
      'adam.decays': Float64Array.of(1, 1),
    };
  }

  descend({ loss, gradient }: { loss: number; gradient: Float32Array }, learningRate: number): void {
    const parameters = this.#parameters;
    const { 'adam.mean': mean, 'adam.square': square, 'adam.decays': decays } = this.state;
    checkFinite('the loss', loss);
    let squares = 0;
    for (let i = 0; i < gradient.length; i++) squares += gradient[i] * gradient[i];
    checkFinite('the gradient', squares);
    const scale = Math.min(1, this.#maxNorm / Math.sqrt(squares));
    decays[0] *= MEAN_DECAY;
    decays[1] *= SQUARE_DECAY;
    const rate = learningRate / (1 - decays[0]);
    const correction = 1 / (1 - decays[1]);
    const settings = [scale, MEAN_DECAY, SQUARE_DECAY, rate, correction, EPSILON];
    const { length, areas, addresses } = arrange(LANES);
    let total = 0;
    for (let start = 0; start < parameters.length; start += length) {
      const pieces = [parameters, gradient, mean, square].map((array) => array.subarray(start, start + length));
      const count = pieces[0].length;
      for (const [i, piece] of pieces.entries()) areas[i].fill(0, count, count + LANES).set(piece);
      total += kernels.descend(...addresses, WORD * count, ...settings);
      for (const [i, piece] of pieces.entries()) piece.set(areas[i].subarray(0, count));
    }
    checkFinite('a weight', total);
  }
}

function checkFinite(what: string, value: number): void {
  if (Number.isFinite(value)) return;
  throw new InputError(
    `training stopped because ${what} became ${value}; the last checkpoint is kept. ` +
      'Lower learningRate, or check the size of the rewards',
  );
}
