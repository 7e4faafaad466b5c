/** Training as a command does it: behind a progress bar, and heeding signals. */

import type { TrainResult } from '../../agents/train.ts';
import type { TrainConfig } from '../../agents/training/config.ts';
import type { Conduct } from '../../agents/training/request.ts';
import { InputError } from '../../sim/input/errors.ts';
import { checkOutputFolder } from '../outputs.ts';
import { progressBar } from './shared.ts';
import { isUnderNohup, WARNINGS } from './signals.ts';

/** The exit code by which a shell reports a process that Ctrl-C ended. */
const INTERRUPTED = 130;

/** Trains on this process's own envs, or on those of the server at `connect`. */
export async function trainWatched(
  config: TrainConfig,
  folder: string,
  { connect: endpoint, ...options }: Conduct & { connect?: string },
): Promise<TrainResult> {
  checkOutputFolder(folder);
  if (endpoint === undefined) return trainHeedingSignals(config, folder, options);

  const { connect } = await import('../../bridge/client.ts');
  const { ServerError } = await import('../../bridge/connection.ts');
  try {
    const client = await connect(endpoint);
    return await trainHeedingSignals(config, folder, { ...options, client }).finally(() => client.close());
  } catch (cause) {
    // The fault lies with the server or its endpoint, so this process's stack would tell nothing.
    throw cause instanceof ServerError ? new InputError(`--connect: ${cause.message}`, { cause }) : cause;
  }
}

/**
 * Ctrl-C, a request to end and a hang-up stop the run at a checkpoint, and set the exit code. A scheduler's warning
 * brings on a checkpoint, and the run goes on.
 */
async function trainHeedingSignals(config: TrainConfig, folder: string, options: Conduct): Promise<TrainResult> {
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
    return await train({
      ...config,
      out: folder,
      ...options,
      signal: controller.signal,
      wantsCheckpoint() {
        const wanted = warned;
        warned = false;
        return wanted;
      },
      onProgress({ steps }) {
        bar ??= progressBar(config.steps, 'Steps');
        bar.update(steps);
      },
    });
  } finally {
    bar?.stop();
    for (const signal of endings) process.off(signal, stop);
    for (const signal of WARNINGS) process.off(signal, warn);
  }
}
