/**
 * A layer's bias and tanh, and their gradient, in one pass each. TensorFlow.js takes six operations for that, and its
 * tanh on wasm alone would be a seventh of a training's time.
 */
import { arrange, kernels, WORD } from './workbench.ts';

/** Adds `bias` to each row of `sums`, and takes the tanh if it `squashes`. */
export function activate(sums: Float32Array, bias: Float32Array, squashes: boolean): Float32Array {
  const { length, areas, addresses } = arrange(bias.length);
  const [sumsArea, biasArea, valuesArea] = areas;
  const values = new Float32Array(sums.length);
  biasArea.set(bias);
  for (let start = 0; start < sums.length; start += length) {
    const piece = sums.subarray(start, start + length);
    sumsArea.set(piece);
    kernels.addBias(...addresses.slice(0, 3), piece.length / bias.length, WORD * bias.length, +squashes);
    values.set(valuesArea.subarray(0, piece.length), start);
  }
  return values;
}

/** From the slopes of the `values` that `activate` gave, those of its sums and of its bias. */
export function passBack(slopes: Float32Array, values: Float32Array, width: number, squashes: boolean) {
  const { length, areas, addresses } = arrange(width);
  const [slopesArea, valuesArea, innerArea, biasArea] = areas;
  const sums = new Float32Array(slopes.length);
  biasArea.fill(0, 0, width);
  for (let start = 0; start < slopes.length; start += length) {
    const piece = slopes.subarray(start, start + length);
    slopesArea.set(piece);
    valuesArea.set(values.subarray(start, start + length));
    kernels.passBack(...addresses, piece.length / width, WORD * width, +squashes);
    sums.set(innerArea.subarray(0, piece.length), start);
  }
  return { sums, bias: biasArea.slice(0, width) };
}
