/** Proximal policy optimisation, with action masks. One network gives a logit for each action, and then the value. */
import * as tf from '@tensorflow/tfjs';
import { Inputs, inputShapeOf } from '../models/inputs.ts';
import { Network } from '../models/network.ts';
import { Adam } from './adam.ts';
import { sampleLogits } from './choose.ts';
import { gatherRows, type Learner, rowOf, type Setting } from './learner.ts';
import type { PpoOptions } from './options.ts';
import { differentiate, predict } from './tensors.ts';

/** Added to the logit of an action that the mask rules out. */
const FORBIDDEN = -1e9;

/** Row `step * envs + env` is what an env saw before that step, and what followed. */
export interface Transitions {
  /** With one more step than the rest, for the observations on which the rollout ended. */
  values: Float32Array;
  rewards: Float32Array;
  terminated: Uint8Array;
  /** 1 where the observation is the last of an episode, so that the step was only a reset. */
  resetting: Uint8Array;
}

/**
 * Generalised advantage estimation. The row after an episode's last step holds its final observation, so an episode
 * that was cut short is valued by what would have followed, and only one that terminated by nothing.
 */
export function estimateAdvantages(rollout: Transitions, rows: number, envs: number, gamma: number, lambda: number) {
  const { values, rewards, terminated, resetting } = rollout;
  const advantages = new Float32Array(rows + envs);
  for (let row = rows - 1; row >= 0; row--) {
    if (resetting[row]) continue;
    const future = terminated[row] ? 0 : values[row + envs] + lambda * advantages[row + envs];
    advantages[row] = rewards[row] + gamma * future - values[row];
  }
  return advantages;
}

export function createPpo({ envs, random, hidden, totalSteps }: Setting, options: PpoOptions): Learner {
  const actionCount = envs.description.actions.length;
  const inputs = new Inputs(inputShapeOf(envs.description));
  const capacity = options.rolloutSteps * envs.count;
  const observations = new Float32Array((capacity + envs.count) * inputs.width);
  const penalties = new Float32Array(capacity * actionCount);
  const actions = new Int32Array(capacity);
  const logProbabilities = new Float32Array(capacity);
  const rollout: Transitions = {
    values: new Float32Array(capacity + envs.count),
    rewards: new Float32Array(capacity),
    terminated: new Uint8Array(capacity),
    resetting: new Uint8Array(capacity),
  };
  const network = new Network({ input: inputs.shape, hidden, outputs: actionCount + 1 });
  const adam = new Adam(network.parameters, options.maxGradientNorm);
  network.randomise(random);
  inputs.measure(envs.observation);

  /** Stores and values the present observations, and returns the network's outputs. */
  function look(step: number): Float32Array {
    inputs.write(envs.observation, observations, step * envs.count);
    const outputs = predict(network, rowOf(observations, envs.count * inputs.width, step));
    for (let env = 0; env < envs.count; env++) {
      rollout.values[step * envs.count + env] = outputs[env * (actionCount + 1) + actionCount];
    }
    return outputs;
  }

  async function collect(steps: number): Promise<void> {
    for (let step = 0; step < steps; step++) {
      const first = step * envs.count;
      const outputs = look(step);
      const { masks } = envs;
      for (let i = 0; i < masks.length; i++) penalties[first * actionCount + i] = masks[i] ? 0 : FORBIDDEN;
      for (let env = 0; env < envs.count; env++) {
        const choice = sampleLogits(rowOf(outputs, actionCount + 1, env), rowOf(masks, actionCount, env), random);
        actions[first + env] = choice.action;
        logProbabilities[first + env] = choice.logProbability;
      }
      rollout.resetting.set(envs.resetting, first);
      const { observation, reward, terminated } = await envs.step(actions.subarray(first, first + envs.count));
      rollout.rewards.set(reward, first);
      rollout.terminated.set(terminated, first);
      inputs.measure(observation);
    }
    look(steps);
  }

  /** One step of Adam on some rows of the rollout. */
  function learn(rows: number[], advantages: Float32Array, learningRate: number): Record<string, number> {
    const column = (valueAt: (row: number) => number) => tf.tensor1d(Float32Array.from(rows, valueAt));
    const mean = rows.reduce((sum, row) => sum + advantages[row], 0) / rows.length;
    const spread = Math.sqrt(rows.reduce((sum, row) => sum + (advantages[row] - mean) ** 2, 0) / rows.length) + 1e-8;
    const taken = new Float32Array(rows.length * actionCount);
    for (const [i, row] of rows.entries()) taken[i * actionCount + actions[row]] = 1;
    const figures: Record<string, number> = {};

    const slope = differentiate(network, gatherRows(observations, inputs.width, rows), (outputs) => {
      const [logits, values] = tf.split(outputs, [actionCount, 1], 1);
      const logPolicy = tf.logSoftmax(
        tf.add(logits, tf.tensor(gatherRows(penalties, actionCount, rows), logits.shape)),
      );
      const logProbability = tf.sum(tf.mul(logPolicy, tf.tensor(taken, logits.shape)), 1);
      const ratio = tf.exp(
        tf.sub(
          logProbability,
          column((row) => logProbabilities[row]),
        ),
      );
      const advantage = column((row) => (advantages[row] - mean) / spread);
      const clipped = tf.clipByValue(ratio, 1 - options.clip, 1 + options.clip);
      const objective = tf.mean(tf.minimum(tf.mul(ratio, advantage), tf.mul(clipped, advantage)));
      const target = column((row) => rollout.values[row] + advantages[row]);
      const valueLoss = tf.mean(tf.squaredDifference(tf.reshape(values, [-1]), target));
      const entropy = tf.div(tf.sum(tf.mul(tf.exp(logPolicy), logPolicy)), -rows.length);

      figures.policyLoss = -objective.dataSync()[0];
      figures.valueLoss = valueLoss.dataSync()[0];
      figures.entropy = entropy.dataSync()[0];
      figures.kl = ratio.dataSync<'float32'>().reduce((sum, r) => sum + r - 1 - Math.log(r), 0) / rows.length;
      const gain = tf.add(objective, tf.mul(entropy, options.entropyWeight));
      return tf.sub(tf.mul(valueLoss, options.valueWeight), gain);
    });
    adam.descend(slope, learningRate);
    return figures;
  }

  async function iterate(): Promise<Record<string, number>> {
    const learningRate = options.learningRate * (1 - envs.steps / totalSteps);
    const steps = Math.min(options.rolloutSteps, Math.ceil((totalSteps - envs.steps) / envs.count));
    inputs.standardise();
    await collect(steps);

    const advantages = estimateAdvantages(rollout, steps * envs.count, envs.count, options.gamma, options.lambda);
    const rows = Array.from({ length: steps * envs.count }, (_, row) => row).filter((row) => !rollout.resetting[row]);
    const size = Math.ceil(rows.length / options.minibatches);
    let figures = {};
    for (let epoch = 0; epoch < options.epochs; epoch++) {
      random.shuffle(rows);
      for (let start = 0; start < rows.length; start += size) {
        figures = learn(rows.slice(start, start + size), advantages, learningRate);
      }
    }
    return figures;
  }

  return { inputs, network, state: { ...adam.state, 'input.moments': inputs.moments }, iterate };
}
