import { describe, test } from 'vitest';
import { checkMixedBatch, groupsOfTasks } from './mixed.ts';

describe.each(groupsOfTasks().map((tasks) => [tasks]))('%j', (tasks) => {
  test.each([0, 1, 2])('a mixed batch on %i threads equals its single envs', (threads) =>
    checkMixedBatch(tasks, threads, 8),
  );
});
