import { describe, test } from 'vitest';
import { listTasks } from '../../index.ts';
import { checkResetEqualsMake, checkUsedEqualsFresh } from './episode-options.ts';

describe.each(listTasks())('%s', (task) => {
  test('options at a reset give what they give at make', () => checkResetEqualsMake(task, 40, 40));
  test('a used env equals a fresh one', () => checkUsedEqualsFresh(task, 80, 12));
});
