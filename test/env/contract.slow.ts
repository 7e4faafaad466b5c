import { test } from 'vitest';
import { Engine } from '../../env/engine.ts';
import { listTasks } from '../../env/tasks/registry.ts';
import { expectSoundStarts } from './contract.ts';

test.each(listTasks())('%s: none of 10,000 starts is fatal or already won', (task) =>
  expectSoundStarts(new Engine(task), 10_000),
);

test.each(listTasks())('%s: nor is any of 1,000 easy ones', (task) =>
  expectSoundStarts(new Engine(task, { difficulty: 'easy' }), 1000),
);

test.each(['earth', 'nether', 'void'])('Sandbox-v0: nor is any of 500 on %s', (planet) =>
  expectSoundStarts(new Engine('Sandbox-v0', { planet }), 500),
);
