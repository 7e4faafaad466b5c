/**
 * Double DQN, with action masks and a dueling head: one network gives an advantage for each action, and then the value.
 * The buffer is a ring in which row `r + envs` is the observation that followed row `r`.
 */
import * as tf from '@tensorflow/tfjs';
import { InputError } from '../../sim/input/errors.ts';
import { Inputs, inputShapeOf } from '../models/inputs.ts';
import { Network } from '../models/network.ts';
import { FINAL_EPSILON } from '../models/trained.ts';
import { Adam } from './adam.ts';
import { bestAction, epsilonGreedy } from './choose.ts';
import { gatherRows, type Learner, rowOf, type Setting } from './learner.ts';
import type { DqnOptions } from './options.ts';
import { differentiate, predict } from './tensors.ts';

/** The action of a row whose step was only a reset, or has not been taken yet. */
const NO_ACTION = 255;

/** The value of an action: the state's, and the action's advantage over the mean. */
function actionValue(outputs: Float32Array, action: number): number {
  const advantages = outputs.subarray(0, -1);
  const mean = advantages.reduce((sum, advantage) => sum + advantage) / advantages.length;
  return outputs[advantages.length] + advantages[action] - mean;
}

/** The learning network picks the action and the target network values it, so that their errors do not add up. */
export const doubleValue = (online: Float32Array, target: Float32Array, mask: Uint8Array): number =>
  actionValue(target, bestAction(online, mask));

export function createDqn({ envs, random, hidden, totalSteps }: Setting, options: DqnOptions): Learner {
  const actionCount = envs.description.actions.length;
  const inputs = new Inputs(inputShapeOf(envs.description));
  const slots = Math.floor(options.bufferSize / envs.count);
  if (slots < 3) throw new InputError(`dqn.bufferSize: it must hold three steps of each env, ${3 * envs.count} in all`);
  const capacity = slots * envs.count;
  const buffer = {
    observations: new Float32Array(capacity * inputs.width),
    masks: new Uint8Array(capacity * actionCount),
    actions: new Uint8Array(capacity).fill(NO_ACTION),
    rewards: new Float32Array(capacity),
    terminated: new Uint8Array(capacity),
  };
  const network = new Network({ input: inputs.shape, hidden, outputs: actionCount + 1 });
  const target = new Network(network.architecture);
  const adam = new Adam(network.parameters, options.maxGradientNorm);
  network.randomise(random);
  // Rows are stored once scaled, so the scale is fixed by the first observations.
  inputs.measure(envs.observation);
  inputs.standardise();
  remember();

  /** Stores the present observations over the oldest. */
  function remember(): void {
    const first = envs.steps % capacity;
    inputs.write(envs.observation, buffer.observations, first);
    buffer.masks.set(envs.masks, first * actionCount);
    buffer.actions.fill(NO_ACTION, first, first + envs.count);
  }

  async function act(epsilon: number): Promise<void> {
    const first = envs.steps % capacity;
    const outputs = predict(network, rowOf(buffer.observations, envs.count * inputs.width, first / envs.count));
    const actions = Int32Array.from({ length: envs.count }, (_, env) =>
      epsilonGreedy(rowOf(outputs, actionCount + 1, env), rowOf(envs.masks, actionCount, env), epsilon, random),
    );
    for (const [env, action] of actions.entries()) if (!envs.resetting[env]) buffer.actions[first + env] = action;
    const { reward, terminated } = await envs.step(actions);
    buffer.rewards.set(reward, first);
    buffer.terminated.set(terminated, first);
    remember();
  }

  /** One step of Adam on rows drawn from the buffer. Returns the loss. */
  function learn(learningRate: number): number {
    const rows: number[] = [];
    while (rows.length < options.batchSize) {
      const row = random.int(Math.min(envs.steps, capacity));
      if (buffer.actions[row] !== NO_ACTION) rows.push(row);
    }
    const nextRows = rows.map((row) => (row + envs.count) % capacity);
    const next = gatherRows(buffer.observations, inputs.width, nextRows);
    const [online, lagging] = [predict(network, next), predict(target, next)];
    const goals = new Float32Array(rows.length);
    // A row's outputs, times its row of this, add up to `actionValue`.
    const shares = new Float32Array(rows.length * (actionCount + 1)).fill(-1 / actionCount);
    for (const [i, row] of rows.entries()) {
      const mask = rowOf(buffer.masks, actionCount, nextRows[i]);
      const future = doubleValue(rowOf(online, actionCount + 1, i), rowOf(lagging, actionCount + 1, i), mask);
      goals[i] = buffer.rewards[row] + (buffer.terminated[row] ? 0 : options.gamma * future);
      shares[i * (actionCount + 1) + buffer.actions[row]] += 1;
      shares[i * (actionCount + 1) + actionCount] = 1;
    }

    const slope = differentiate(network, gatherRows(buffer.observations, inputs.width, rows), (outputs) => {
      const values = tf.sum(tf.mul(outputs, tf.tensor(shares, outputs.shape)), 1);
      return tf.mean(tf.squaredDifference(values, tf.tensor1d(goals)));
    });
    adam.descend(slope, learningRate);
    return slope.loss;
  }

  /** One iteration is the life of one target network. */
  async function iterate(): Promise<Record<string, number>> {
    const end = Math.min(totalSteps, envs.steps + options.targetEvery);
    const figures: Record<string, number> = {};
    target.parameters.set(network.parameters);
    while (envs.steps < end) {
      const done = envs.steps / totalSteps;
      const updatesBefore = Math.floor(envs.steps / options.updateEvery);
      figures.epsilon =
        done < options.exploration ? 1 - (1 - FINAL_EPSILON) * (done / options.exploration) : FINAL_EPSILON;
      await act(figures.epsilon);
      if (envs.steps < options.warmupSteps) continue;
      for (let update = updatesBefore; update < Math.floor(envs.steps / options.updateEvery); update++) {
        figures.valueLoss = learn(options.learningRate * (1 - done));
      }
    }
    return figures;
  }

  const stored = Object.entries(buffer).map(([name, array]) => [`buffer.${name}`, array]);
  return { inputs, network, state: { ...adam.state, ...Object.fromEntries(stored) }, iterate };
}
