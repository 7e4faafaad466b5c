import { createInterface } from 'node:readline';
import type { CommandModule } from 'yargs';
import { InputError } from '../../sim/input/errors.ts';
import { keepOutputClean, loadOwnTasks, tasksFlag } from './shared.ts';

/** For `microplanet.llm`: answers each line of JSON on standard input with one. It is not listed in the help. */
export default {
  command: 'host-tools',
  describe: false,
  builder: (yargs) => yargs.options(tasksFlag),
  async handler(argv) {
    keepOutputClean();
    const { requestHandler } = await import('../../agents/llm/requests.ts');
    await loadOwnTasks(argv);
    const handle = requestHandler();
    for await (const line of createInterface({ input: process.stdin })) {
      const { id, ...request } = JSON.parse(line);
      let answer: object;
      try {
        answer = handle(request);
      } catch (error) {
        // A fault in one episode's task must not end all the others.
        answer = error instanceof InputError ? { refusal: error.message } : { failure: String((error as Error).stack) };
      }
      process.stdout.write(`${JSON.stringify({ id, ...answer })}\n`);
    }
  },
} satisfies CommandModule<object, { tasks?: string }>;
