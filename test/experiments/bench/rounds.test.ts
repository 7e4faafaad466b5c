import { expect, test } from 'vitest';
import { chooseCases, runRounds } from '../../../experiments/bench/rounds.ts';
import { InputError } from '../../../sim/errors.ts';

const schedule = { rounds: 2, seconds: 0.02, clock: 'cpu' } as const;

test('a case brings the ones that it is compared with, and they run first', () => {
  expect(chooseCases(['many-envs'])).toEqual(['minigrid', 'threads', 'many-envs']);
  expect(() => chooseCases(['toString'])).toThrow(/no case "toString".*find-water/);
});

test('a case answers every round from its own process', async () => {
  const rounds = await runRounds(['split'], 'unused', schedule);
  const keys = ['split-physics', 'split-observation', 'split-reset', 'split-rest'];
  expect(rounds.map((figures) => figures.map(({ key }) => key))).toEqual([keys, keys]);
  for (const { value } of rounds.flat()) expect(value).toBeGreaterThan(0);
});

test('a Python that cannot be started is named, with what it needs', async () => {
  const failed = runRounds(['minigrid'], './no-such-python', schedule);
  await expect(failed).rejects.toThrow(InputError);
  await expect(failed).rejects.toThrow(/no-such-python.*needs minigrid/);
});
