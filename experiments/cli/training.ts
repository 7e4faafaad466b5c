/** What the commands that train share: flags that change no result, a progress bar, and Ctrl-C. */
import type { InferredOptionTypes } from 'yargs';
import { InputError } from '../../sim/errors.ts';
import type { TrainConfig } from '../training/config.ts';
import type { TrainOptions, TrainResult } from '../training/train.ts';
import { jsonFlag, progressBar, tasksFlag } from './shared.ts';

export const trainingFlags = {
  threads: { type: 'number', requiresArg: true, default: 0, describe: 'Worker threads for the envs' },
  connect: { type: 'string', requiresArg: true, describe: 'Step the envs on the server at this endpoint' },
  'checkpoint-every': { type: 'number', requiresArg: true, default: 50_000, describe: 'Steps between checkpoints' },
  ...tasksFlag,
  ...jsonFlag,
} as const;

export type TrainingArguments = InferredOptionTypes<typeof trainingFlags>;

/** As a shell reports a process that Ctrl-C ended. */
const INTERRUPTED = 130;
const SIGNALS = ['SIGINT', 'SIGTERM'] as const;

export function trainOptions(argv: TrainingArguments): TrainOptions {
  const checkpointEvery = argv['checkpoint-every'];
  if (!(checkpointEvery >= 1)) throw new InputError('--checkpoint-every: expected a number of steps from 1 up');
  return { threads: argv.threads, connect: argv.connect, checkpointEvery };
}

/** Trains behind a progress bar. Ctrl-C stops it at a checkpoint, and sets the exit code. */
export async function trainWatched(config: TrainConfig, folder: string, options: TrainOptions): Promise<TrainResult> {
  const { train } = await import('../training/train.ts');
  const controller = new AbortController();
  const stop = (): void => {
    process.exitCode = INTERRUPTED;
    controller.abort();
  };
  for (const signal of SIGNALS) process.on(signal, stop);
  let bar: ReturnType<typeof progressBar> | undefined;
  try {
    return await train(config, folder, {
      ...options,
      signal: controller.signal,
      onMetrics({ steps }) {
        bar ??= progressBar(config.steps, 'Steps');
        bar.update(steps);
      },
    });
  } finally {
    bar?.stop();
    for (const signal of SIGNALS) process.off(signal, stop);
  }
}
