import * as tf from '@tensorflow/tfjs';
import type { Encoder } from '../../../agents/index.ts';

/** Mixes the channels of each cell into one number, as a user's encoder might. */
export const ownEncoder: Encoder<tf.Tensor> = {
  name: 'cell by cell',
  build: ({ window: [x, y, z] = [0, 0, 0], vector }) => ({
    weights: { mixture: { shape: [6, 1] } },
    width: x * y * z + vector,
    encode(input, { mixture }) {
      const cells = tf.reshape(tf.transpose(input.window, [0, 2, 3, 4, 1]), [-1, 6]);
      const mixed = tf.tanh(tf.matMul(tf.div(cells, 64), mixture));
      return tf.concat([tf.reshape(mixed, [-1, x * y * z]), input.vector], 1);
    },
  }),
};
