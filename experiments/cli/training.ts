/** The flags that the commands that train share. None of them changes a result. */
import type { InferredOptionTypes } from 'yargs';
import type { Conduct } from '../../agents/training/request.ts';
import { InputError } from '../../sim/input/errors.ts';
import { jsonFlag, tasksFlag } from './shared.ts';

export const trainingFlags = {
  threads: { type: 'number', requiresArg: true, default: 0, describe: 'Worker threads for the envs' },
  connect: { type: 'string', requiresArg: true, describe: 'Step the envs on the server at this endpoint' },
  'checkpoint-every': { type: 'number', requiresArg: true, default: 50_000, describe: 'Steps between checkpoints' },
  ...tasksFlag,
  ...jsonFlag,
} as const;

export type TrainingArguments = InferredOptionTypes<typeof trainingFlags>;

export function trainOptions(argv: TrainingArguments): Conduct & { connect?: string } {
  const checkpointEvery = argv['checkpoint-every'];
  if (!(checkpointEvery >= 1)) throw new InputError('--checkpoint-every: expected a number of steps from 1 up');
  return { threads: argv.threads, connect: argv.connect, checkpointEvery };
}
