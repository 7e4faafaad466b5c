/** A `Network` on TensorFlow.js: outputs for batches of rows, and gradients. */
import * as tf from '@tensorflow/tfjs';
import { cellsOf, QUANTITY_COUNT, widthOf } from '../models/inputs.ts';
import { type Architecture, CONVOLUTIONS, denseLayers, EMBEDDING, type Network } from '../models/network.ts';

type Weights = Record<string, tf.Tensor>;

/** A matrix product. The wasm backend is many times slower on the transposed operands of the usual gradient. */
const product = tf.customGrad((left, right, save) => {
  (save as tf.GradSaveFunc)([left, right] as tf.Tensor[]);
  return {
    value: tf.matMul(left as tf.Tensor, right as tf.Tensor),
    gradFunc: (slope, [values, kernel]) =>
      tf.getBackend() === 'wasm'
        ? [tf.matMul(slope, tf.transpose(kernel)), tf.matMul(tf.transpose(values), slope)]
        : [tf.matMul(slope, kernel, false, true), tf.matMul(values, slope, true, false)],
  };
});

const dense = (values: tf.Tensor, weights: Weights, name: string): tf.Tensor =>
  tf.add(product(values, weights[`${name}.kernel`]), weights[`${name}.bias`]);

function readWindow({ input }: Architecture, [x, y, z]: number[], weights: Weights, rows: tf.Tensor): tf.Tensor {
  const cells = cellsOf(input);
  const [materials, impurities, quantities, vector] = tf.split(rows, [cells, cells, QUANTITY_COUNT * cells, -1], 1);
  const embed = (name: string, ids: tf.Tensor) => tf.gather(weights[name], tf.cast(tf.reshape(ids, [-1]), 'int32'));
  const embedded = tf.addN([
    embed('material.embedding', materials),
    embed('impurity.embedding', impurities),
    dense(tf.reshape(quantities, [-1, QUANTITY_COUNT]), weights, 'quantities'),
  ]);
  let picture = tf.reshape<tf.Rank.R4>(embedded, [-1, z, x, y * EMBEDDING]);
  for (const name of CONVOLUTIONS) {
    const sums = tf.conv2d(picture, weights[`${name}.kernel`] as tf.Tensor4D, 1, 'same');
    picture = tf.relu(tf.add<tf.Tensor4D>(sums, weights[`${name}.bias`]));
  }
  return tf.concat([tf.reshape(picture, [rows.shape[0], -1]), vector], 1);
}

function forward(architecture: Architecture, weights: Weights, rows: Float32Array): tf.Tensor2D {
  const { input } = architecture;
  let values: tf.Tensor = tf.tensor2d(rows, [rows.length / widthOf(input), widthOf(input)]);
  if (input.window) values = readWindow(architecture, input.window, weights, values);
  for (const name of denseLayers(architecture)) {
    values = dense(values, weights, name);
    if (name !== 'output') values = tf.tanh(values);
  }
  return values as tf.Tensor2D;
}

const upload = ({ shapes, weights }: Network): Weights =>
  Object.fromEntries(Object.entries(shapes).map(([name, shape]) => [name, tf.tensor(weights[name], shape)]));

/** Frees the tensors that `compute` makes. `tidy` would search a result for tensors, one number at a time. */
function withTensors<Result>(compute: () => Result): Result {
  tf.engine().startScope();
  try {
    return compute();
  } finally {
    tf.engine().endScope();
  }
}

/** A run of `architecture.outputs` values for each row. */
export const predict = (network: Network, rows: Float32Array): Float32Array =>
  withTensors(() => forward(network.architecture, upload(network), rows).dataSync<'float32'>());

/** A loss of the outputs for some rows, and its gradient in the order of `network.parameters`. */
export function differentiate(
  network: Network,
  rows: Float32Array,
  lossOf: (outputs: tf.Tensor2D) => tf.Tensor,
): { loss: number; gradient: Float32Array } {
  return withTensors(() => {
    const weights = upload(network);
    const { value, grads } = tf.valueAndGrads(() => lossOf(forward(network.architecture, weights, rows)))(
      Object.values(weights),
    );
    const gradient = new Float32Array(network.parameters.length);
    let start = 0;
    for (const part of grads) {
      gradient.set(part.dataSync(), start);
      start += part.size;
    }
    return { loss: value.dataSync()[0], gradient };
  });
}
