import { describe, expect, test } from 'vitest';
import { playInLockstep } from './lockstep.ts';

describe.each([1, 2, 4])('on %d threads', (threads) => {
  test.each(['next-step', 'same-step', 'disabled'] as const)(
    'FindWater equals single envs under %s',
    async (autoreset) => {
      const { terminated, truncated } = await playInLockstep('FindWater-v1', { numEnvs: 9, threads, autoreset }, 450);
      expect(terminated + truncated).toBeGreaterThanOrEqual(18);
    },
  );
});
