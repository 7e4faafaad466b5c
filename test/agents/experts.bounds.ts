/** The experts win though they are not always obeyed. experts.table.ts measures more cases, on other seeds. */
import { expect, test } from 'vitest';
import { LEARNERS, meanScore, WINNABLE_TASKS } from './experts.support.ts';

const EPISODES = 50;
const FIRST_SEED = 5000;

test.each(WINNABLE_TASKS)('the expert of %s wins four in five with one action in twenty replaced by noop', (task) => {
  expect(meanScore(task, LEARNERS.noop, EPISODES, FIRST_SEED)).toBeGreaterThanOrEqual(0.8);
});

test.each(WINNABLE_TASKS)('the expert of %s wins four in five from a restored step of its own play', (task) => {
  expect(meanScore(task, LEARNERS.restored, EPISODES, FIRST_SEED)).toBeGreaterThanOrEqual(0.8);
});

test('the expert of Survive-v1 earns most achievements with one action in twenty replaced by noop', () => {
  expect(meanScore('Survive-v1', LEARNERS.noop, 1, FIRST_SEED)).toBeGreaterThanOrEqual(18);
});
