/** The starts that tasks/audit.slow.ts does not cover. */

import { expect, test } from 'vitest';
import type { EnvOptions } from '../../env/options.ts';
import { auditedTasks, auditTask } from '../../experiments/audit/audit.ts';
import { FULL_AUDIT } from '../../experiments/audit/checks.ts';
import { NEWEST_TASKS } from '../newest-tasks.ts';

const badSpawns = (task: string, spawns: number, options?: EnvOptions) =>
  auditTask(task, { ...FULL_AUDIT, checks: ['spawns'], spawns, options }).badSpawns;

const goalless = NEWEST_TASKS.filter((task) => !auditedTasks().includes(task));

test.each(goalless)('%s: none of 10,000 starts is fatal', (task) => expect(badSpawns(task, 10_000)).toBe(0));

test.each(goalless)('%s: nor is any of 1,000 easy ones', (task) =>
  expect(badSpawns(task, 1000, { difficulty: 'easy' })).toBe(0),
);

test.each(['earth', 'nether', 'void'])('Sandbox-v1: nor is any of 500 on %s', (planet) =>
  expect(badSpawns('Sandbox-v1', 500, { planet })).toBe(0),
);
