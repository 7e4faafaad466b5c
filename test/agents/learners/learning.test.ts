import * as tf from '@tensorflow/tfjs';
import { expect, test } from 'vitest';
import { Adam } from '../../../agents/learners/adam.ts';
import { Softmax } from '../../../agents/learners/choose.ts';
import { doubleValue, squaredError } from '../../../agents/learners/dqn.ts';
import { ppoSchema } from '../../../agents/learners/options.ts';
import { estimateAdvantages, ppoLoss } from '../../../agents/learners/ppo.ts';
import { Random } from '../../../sim/random.ts';
import { closeTo } from '../close-to.ts';
import './backends.ts';

test('advantages bootstrap from the final observation after a truncation, and from nothing after a termination', () => {
  // Two envs take turns in each array. Both end at their second step: the first is truncated, the second terminates.
  const rollout = {
    rewards: Float32Array.of(1, 1, 2, 2, 0, 0, 4, 4),
    values: Float32Array.of(0, 0, 1, 1, 10, 10, 3, 3, 20, 20),
    terminated: Uint8Array.of(0, 0, 0, 1, 0, 0, 0, 0),
    resetting: Uint8Array.of(0, 0, 0, 0, 1, 1, 0, 0),
  };
  const [gamma, lambda] = [0.5, 0.25];
  const [truncated, terminated, unfinished] = [2 + gamma * 10 - 1, 2 - 1, 4 + gamma * 20 - 3];
  const first = (next: number): number => 1 + gamma * 1 - 0 + gamma * lambda * next;
  expect([...estimateAdvantages(rollout, 8, 2, gamma, lambda).subarray(0, 8)]).toEqual([
    ...[first(truncated), first(terminated), truncated, terminated],
    ...[0, 0, unfinished, unfinished],
  ]);
});

test('double DQN picks among the allowed actions with one network, and values with the other', () => {
  const [online, target] = [Float32Array.of(9, 5, 1, 0), Float32Array.of(0, 1, 8, 10)];
  expect(doubleValue(online, target, Uint8Array.of(0, 1, 1))).toBe(10 + 1 - 3);
});

test('actions are drawn as often as their log-probabilities say, and never against the mask', () => {
  const [logits, mask] = [Float32Array.of(0, 50, Math.log(3)), Uint8Array.of(1, 0, 1)];
  const random = new Random(0n, 'test');
  const policy = new Softmax(3).read(logits, 0, mask, 0);
  const draws = Array.from({ length: 4000 }, () => policy.draw(random));
  const shares = [0, 1, 2].map((action) => draws.filter((draw) => draw === action).length / draws.length);
  expect(shares).toEqual([expect.closeTo(0.25, 1), 0, expect.closeTo(0.75, 1)]);
  expect([0, 2].map((action) => Math.exp(policy.logProbabilities[action]))).toEqual(closeTo([0.25, 0.75], 6));
});

test("Adam takes the steps of TensorFlow.js's own", () => {
  // These are more than one piece of the kernel's, and no multiple of four.
  const parameters = Float32Array.from({ length: 9001 }, (_, i) => 3 * Math.sin(i));
  const variable = tf.variable(tf.tensor1d([...parameters]));
  const [ours, theirs] = [new Adam(parameters, Number.POSITIVE_INFINITY), tf.train.adam(0.1, 0.9, 0.999, 1e-5)];
  for (let step = 0; step < 10; step++) {
    ours.descend({ loss: 0, gradient: parameters.map((value) => 2 * value) }, 0.1);
    theirs.minimize(() => tf.sum(tf.square(variable)), false, [variable]);
  }
  expect([...parameters]).toEqual(closeTo(variable.dataSync(), 4));
});

test("PPO's loss and its slopes are those that TensorFlow.js derives", () => {
  const random = new Random(0n, 'test');
  const [count, options] = [40, ppoSchema.parse({ entropyWeight: 0.3 })];
  const draw = () => 2 * random.float() - 1;
  const outputs = Float32Array.from({ length: (count + 1) * 4 }, draw);
  const column = (next: () => number) => Array.from({ length: count }, next);
  const [isThirdAllowed, actions] = [column(() => random.int(2)), column(() => random.int(2))];
  // Many of the ratios are clipped.
  const [before, values, advantages] = [column(() => draw() / 2 - 1), column(draw), column(draw)];
  const { value, grad } = tf.valueAndGrad((all: tf.Tensor) => {
    const [logits, estimates] = tf.split(tf.slice(all, 1), [3, 1], 1);
    const logPolicy = tf.logSoftmax(
      tf.add(
        logits,
        isThirdAllowed.map((is) => [0, 0, is ? 0 : -1e9]),
      ),
    );
    const taken = tf.cast(tf.oneHot(actions, 3), 'float32');
    const ratio = tf.exp(tf.sub(tf.sum(tf.mul(logPolicy, taken), 1), before));
    const { mean, variance } = tf.moments(advantages);
    const scaled = tf.div(tf.sub(advantages, mean), tf.sqrt(variance));
    const clipped = tf.clipByValue(ratio, 1 - options.clip, 1 + options.clip);
    const gain = tf.minimum(tf.mul(ratio, scaled), tf.mul(clipped, scaled));
    const entropy = tf.neg(tf.sum(tf.mul(tf.exp(logPolicy), logPolicy), 1));
    const error = tf.squaredDifference(tf.reshape(estimates, [-1]), tf.add(values, advantages));
    return tf.mean(tf.sub(tf.mul(error, options.valueWeight), tf.add(gain, tf.mul(entropy, options.entropyWeight))));
  })(tf.tensor(outputs, [count + 1, 4]));

  const rollout = {
    masks: Uint8Array.from(isThirdAllowed.flatMap((is) => [1, 1, is])),
    actions: Int32Array.from(actions),
    logProbabilities: Float32Array.from(before),
    values: Float32Array.from(values),
    rewards: new Float32Array(count),
    terminated: new Uint8Array(count),
    resetting: Uint8Array.of(...new Array(count).fill(0), 1),
  };
  // The first row that is chosen was only a reset.
  const ours = ppoLoss(outputs, [count, ...actions.keys()], rollout, Float32Array.of(...advantages, 9), options);
  expect([ours.value, ...ours.slopes]).toEqual(closeTo([...value.dataSync(), ...grad.dataSync()], 5));
});

test("the slopes of DQN's loss are those of finite differences", () => {
  const [outputs, goals] = [Float32Array.of(1, 2, 6, 4, 0, -3, 0, 1), Float32Array.of(1, 3)];
  const lossAt = (moved: number, by: number) =>
    squaredError(
      outputs.map((output, i) => (i === moved ? output + by : output)),
      [0, 2],
      goals,
    );
  const { value, slopes } = lossAt(0, 0);
  expect(value).toBe(((4 + 1 - 3 - 1) ** 2 + (1 + 0 + 1 - 3) ** 2) / 2);
  const differences = Array.from(outputs, (_, i) => lossAt(i, 0.5).value - lossAt(i, -0.5).value);
  expect([...slopes]).toEqual(closeTo(differences, 5));
});
