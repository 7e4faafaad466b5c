import type { CommandModule, InferredOptionTypes } from 'yargs';
import { jsonFlag, print } from './shared.ts';

export default {
  command: 'tasks',
  describe: 'List the tasks and their goals',
  builder: jsonFlag,
  async handler(argv) {
    const { getTask, listTasks } = await import('../../env/tasks/registry.ts');
    const tasks = listTasks()
      .map(getTask)
      .map(({ id, goal, maxSteps }) => ({ id, goal, maxSteps }));
    print(argv, { tasks }, tasks.map(({ id, goal, maxSteps }) => `${id} (${maxSteps} steps)\n  ${goal}`).join('\n'));
  },
} satisfies CommandModule<object, InferredOptionTypes<typeof jsonFlag>>;
