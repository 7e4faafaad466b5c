import { test } from 'vitest';
import { expectSleepChangesNothing, POCKET_TASKS } from './sleep.ts';

test.each(POCKET_TASKS)('%s plays the same with nothing asleep', (task) => expectSleepChangesNothing(task, 40));
