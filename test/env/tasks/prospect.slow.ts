import { expect, it } from 'vitest';
import { evaluate } from '../../../agents/evaluate.ts';
import { scriptedPolicy } from '../../../agents/scripted/registry.ts';

const TASK = 'Prospect-v1';

it('Prospect-v1 is won less often once traces are hidden', () => {
  const rate = (hide: 'impurity'[]) =>
    evaluate(TASK, { hide }, scriptedPolicy(TASK), { seed: 0, episodes: 8 }).successRate;
  expect(rate(['impurity'])).toBeLessThan(rate([]));
});
