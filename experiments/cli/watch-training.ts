/** Training as a command does it: behind a progress bar, and heeding signals. */

import type { TrainOptions, TrainResult } from '../../agents/train.ts';
import type { TrainConfig } from '../../agents/training/config.ts';
import { checkOutputFolder } from '../outputs.ts';
import { progressBar } from './shared.ts';
import { isUnderNohup, WARNINGS } from './signals.ts';

/** The exit code by which a shell reports a process that Ctrl-C ended. */
const INTERRUPTED = 130;

/**
 * Ctrl-C, a request to end and a hang-up stop the run at a checkpoint, and set the exit code. A scheduler's warning
 * brings on a checkpoint, and the run goes on.
 */
export async function trainWatched(
  config: TrainConfig,
  folder: string,
  { connect: endpoint, ...options }: TrainOptions & { connect?: string },
): Promise<TrainResult> {
  checkOutputFolder(folder);
  const client = endpoint === undefined ? undefined : await (await import('../../bridge/client.ts')).connect(endpoint);
  const { train } = await import('../../agents/train.ts');
  const controller = new AbortController();
  const stop = (): void => {
    process.exitCode = INTERRUPTED;
    controller.abort();
  };
  let warned = false;
  const warn = (): void => {
    warned = true;
  };
  const endings = ['SIGINT', 'SIGTERM', ...(isUnderNohup() ? [] : ['SIGHUP'])];
  for (const signal of endings) process.on(signal, stop);
  for (const signal of WARNINGS) process.on(signal, warn);
  let bar: ReturnType<typeof progressBar> | undefined;
  try {
    return await train(config, folder, {
      ...options,
      client,
      signal: controller.signal,
      wantsCheckpoint() {
        const wanted = warned;
        warned = false;
        return wanted;
      },
      onMetrics({ steps }) {
        bar ??= progressBar(config.steps, 'Steps');
        bar.update(steps);
      },
    });
  } finally {
    bar?.stop();
    client?.close();
    for (const signal of endings) process.off(signal, stop);
    for (const signal of WARNINGS) process.off(signal, warn);
  }
}
