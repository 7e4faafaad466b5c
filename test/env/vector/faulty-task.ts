import { z } from 'zod';
import { ACTION } from '../../../env/rules/actions.ts';
import { standOnDryGround } from '../../../env/tasks/placing.ts';
import { registerTask } from '../../../env/tasks/registry.ts';
import { defineTask } from '../../../env/tasks/task.ts';

/** Its episodes end in both ways and at uneven times. With `faults`, three actions go wrong as users' code can. */
registerTask(
  defineTask({
    id: 'Faulty-v0',
    goal: 'Face south.',
    maxSteps: 9,
    options: { faults: z.boolean().default(false) },
    setup(scene) {
      standOnDryGround(scene, scene.bodies[0]);
      return {};
    },
    update({ config, bodies: [{ action }] }) {
      if (!config.faults) return;
      if (action === ACTION.eat) throw new RangeError('nothing to eat');
      if (action === ACTION.plant) process.exit(3);
      while (action === ACTION.drink);
    },
    outcome: (_scene, _state, { action }) => (action % 9 === ACTION.south ? 'success' : undefined),
  }),
);
