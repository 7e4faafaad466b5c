import { ACTION } from '../env/rules/actions.ts';
import type { Random } from '../sim/random.ts';
import { type Policy, playerStream } from './policy.ts';

/** One of the allowed actions, each as likely as the others. */
export function sampleMask(mask: Uint8Array, random: Random): number {
  let allowed = 0;
  for (let action = 0; action < mask.length; action++) allowed += mask[action];
  let skip = random.int(allowed);
  let action = 0;
  while (mask[action] === 0 || skip-- > 0) action++;
  return action;
}

export const noop: Policy = { create: () => ({ act: () => ACTION.noop }) };

export const random: Policy = {
  create(_, seed) {
    const stream = playerStream(seed);
    return { act: ({ info }) => sampleMask(info.action_mask, stream) };
  },
};
