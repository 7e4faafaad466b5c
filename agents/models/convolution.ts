/** Embeds each cell, and reads the window from above with two 3 x 3 convolutions. */
import * as tf from '@tensorflow/tfjs-core';
import { MAX_TEMPERATURE } from '../../sim/blocks/temperature.ts';
import { FULL_LEVEL, IMPURITIES, MAX_AMOUNT, MAX_PRESSURE } from '../../sim/blocks/word.ts';
import { InputError } from '../../sim/input/errors.ts';
import { CONVOLUTION, type Encoder } from './encoder.ts';
import { dense, denseWeights } from './layers.ts';

const EMBEDDING = 8;
const FILTERS = 16;
/** Every value of a byte, since rule files add materials. */
const MATERIALS = 256;
/** The level, amount, pressure and temperature that read as 1. */
const UNITS = [FULL_LEVEL, MAX_AMOUNT, MAX_PRESSURE, MAX_TEMPERATURE];

export const convolution: Encoder<tf.Tensor> = {
  name: CONVOLUTION,
  build({ window: sides, vector: vectorLength }) {
    if (!sides) throw new InputError(`encoder: "${CONVOLUTION}" reads a window; use the observation "blocks"`);
    const [x, y, z] = sides;
    const range: [number, number] = [-Math.sqrt(3 / EMBEDDING), Math.sqrt(3 / EMBEDDING)];
    return {
      weights: {
        'material.embedding': { shape: [MATERIALS, EMBEDDING], range },
        'impurity.embedding': { shape: [IMPURITIES.length, EMBEDDING], range },
        ...denseWeights('quantities', UNITS.length, EMBEDDING),
        'conv0.kernel': { shape: [3, 3, y * EMBEDDING, FILTERS] },
        'conv0.bias': { shape: [FILTERS] },
        'conv1.kernel': { shape: [3, 3, FILTERS, FILTERS] },
        'conv1.bias': { shape: [FILTERS] },
      },
      width: x * z * FILTERS + vectorLength,
      encode({ window, vector }, weights) {
        // Cells go in the order z, x, y, so that a column of the world is one pixel of the picture.
        const channels = tf.reshape(tf.transpose(window, [1, 0, 3, 4, 2]), [window.shape[1] as number, -1]);
        const [material, level, impurity, amount, pressure, temperature] = tf.unstack(channels);
        const embedded = tf.addN([
          tf.gather(weights['material.embedding'], tf.cast(material, 'int32')),
          tf.gather(weights['impurity.embedding'], tf.cast(impurity, 'int32')),
          dense(tf.div(tf.stack([level, amount, pressure, temperature], 1), UNITS), weights, 'quantities'),
        ]);
        let picture = tf.reshape<tf.Rank.R4>(embedded, [-1, z, x, y * EMBEDDING]);
        for (const name of ['conv0', 'conv1']) {
          const sums = tf.conv2d(picture, weights[`${name}.kernel`] as tf.Tensor4D, 1, 'same');
          picture = tf.relu(tf.add<tf.Tensor4D>(sums, weights[`${name}.bias`]));
        }
        return tf.concat([tf.reshape(picture, [vector.shape[0], -1]), vector], 1);
      },
    };
  },
};
