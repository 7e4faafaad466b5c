/** Training as a command does it: behind a progress bar, and heeding signals. */
import type { TrainConfig } from '../runs/config.ts';
import type { TrainOptions, TrainResult } from '../runs/train.ts';
import { progressBar } from './shared.ts';
import { isUnderNohup, WARNINGS } from './signals.ts';

/** The exit code by which a shell reports a process that Ctrl-C ended. */
const INTERRUPTED = 130;

/**
 * Ctrl-C, a request to end and a hang-up stop the run at a checkpoint, and set the exit code. A scheduler's warning
 * brings on a checkpoint, and the run goes on.
 */
export async function trainWatched(config: TrainConfig, folder: string, options: TrainOptions): Promise<TrainResult> {
  const { train } = await import('../runs/train.ts');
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
    for (const signal of endings) process.off(signal, stop);
    for (const signal of WARNINGS) process.off(signal, warn);
  }
}
