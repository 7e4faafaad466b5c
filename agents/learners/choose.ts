/** From a network's outputs to an allowed action. The outputs begin with one for each entry of the mask. */
import type { Random } from '../../sim/random.ts';
import { sampleMask } from '../baselines.ts';

/** A trained DQN still acts at random this often, or it would repeat a blocked move until time ran out. */
export const FINAL_EPSILON = 0.05;

export function bestAction(outputs: Float32Array, mask: Uint8Array): number {
  let best = mask.indexOf(1);
  for (let action = best + 1; action < mask.length; action++) {
    if (mask[action] && outputs[action] > outputs[best]) best = action;
  }
  return best;
}

export const epsilonGreedy = (values: Float32Array, mask: Uint8Array, epsilon: number, random: Random): number =>
  random.float() < epsilon ? sampleMask(mask, random) : bestAction(values, mask);

/** The softmax of the allowed logits of one row after another. It allocates nothing, since it runs for every step. */
export class Softmax {
  /** The first `count` are the actions that the mask allows. */
  readonly allowed: Int32Array;
  count = 0;
  /** By action, for those that are allowed. */
  readonly probabilities: Float64Array;
  readonly logProbabilities: Float64Array;

  constructor(actions: number) {
    this.allowed = new Int32Array(actions);
    this.probabilities = new Float64Array(actions);
    this.logProbabilities = new Float64Array(actions);
  }

  /** A row of `outputs` has one more number than one of `masks`. */
  read(outputs: Float32Array, outputRow: number, masks: Uint8Array, maskRow: number): this {
    const { allowed, probabilities, logProbabilities } = this;
    const logits = outputRow * (allowed.length + 1);
    let count = 0;
    let largest = Number.NEGATIVE_INFINITY;
    for (let action = 0; action < allowed.length; action++) {
      if (!masks[maskRow * allowed.length + action]) continue;
      allowed[count++] = action;
      largest = Math.max(largest, outputs[logits + action]);
    }
    let total = 0;
    for (let i = 0; i < count; i++) {
      probabilities[allowed[i]] = Math.exp(outputs[logits + allowed[i]] - largest);
      total += probabilities[allowed[i]];
    }
    const logTotal = largest + Math.log(total);
    for (let i = 0; i < count; i++) {
      probabilities[allowed[i]] /= total;
      logProbabilities[allowed[i]] = outputs[logits + allowed[i]] - logTotal;
    }
    this.count = count;
    return this;
  }

  draw(random: Random): number {
    let left = random.float();
    // The last takes whatever rounding leaves over.
    for (let i = 0; i < this.count - 1; i++) {
      left -= this.probabilities[this.allowed[i]];
      if (left < 0) return this.allowed[i];
    }
    return this.allowed[this.count - 1];
  }
}
