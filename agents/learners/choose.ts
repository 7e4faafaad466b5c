/** From a network's outputs to an allowed action. The outputs begin with one for each entry of the mask. */
import type { Random } from '../../sim/random.ts';
import { sampleMask } from '../baselines.ts';

export function bestAction(outputs: Float32Array, mask: Uint8Array): number {
  let best = mask.indexOf(1);
  for (let action = best + 1; action < mask.length; action++) {
    if (mask[action] && outputs[action] > outputs[best]) best = action;
  }
  return best;
}

export const epsilonGreedy = (values: Float32Array, mask: Uint8Array, epsilon: number, random: Random): number =>
  random.float() < epsilon ? sampleMask(mask, random) : bestAction(values, mask);

/** Draws from the softmax of the allowed logits. */
export function sampleLogits(
  logits: Float32Array,
  mask: Uint8Array,
  random: Random,
): { action: number; logProbability: number } {
  const best = bestAction(logits, mask);
  const weightOf = (action: number): number => (mask[action] ? Math.exp(logits[action] - logits[best]) : 0);
  let total = 0;
  for (let action = 0; action < mask.length; action++) total += weightOf(action);
  let left = random.float() * total;
  let action = mask.findIndex((_, candidate) => {
    left -= weightOf(candidate);
    return left < 0;
  });
  // Rounding can leave a little over.
  if (action < 0) action = best;
  return { action, logProbability: logits[action] - logits[best] - Math.log(total) };
}
