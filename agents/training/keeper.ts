/** Keeps a run's folder while it trains: its lock, its logs and its checkpoints. */
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { removeDrafts, writeFiles } from '../../env/node/write-file.ts';
import type { Backend } from '../models/backend.ts';
import { checkpointFiles, loadCheckpoint } from './checkpoint.ts';
import { lock } from './lock.ts';
import { TFJS_VERSION, type Training } from './prepare.ts';
import { CHECKPOINT_EVERY, type Request } from './request.ts';
import { checkVacant, createRun, FILES, type Metrics, openLogs } from './run-folder.ts';

export const hasCheckpoint = (folder: string): boolean =>
  [FILES.checkpoint, FILES.policy].some((name) => existsSync(join(folder, name)));

async function begin(folder: string, training: Training, backend: Backend, request: Request): Promise<void> {
  // Another process may have begun a run here while this one waited for the lock.
  checkVacant(folder, request.overwrite ?? false);
  const { version } = createRequire(import.meta.url)('microplanet/package.json');
  const { libtensorflow } = backend;
  const about = {
    versions: { microplanet: version, tfjs: TFJS_VERSION, libtensorflow, node: process.versions.node },
    backend: backend.name,
    envOptions: training.envs.description.options,
    curriculum: request.episodeOptions !== undefined,
  };
  createRun(folder, training.config, about, await checkpointFiles(folder, training));
}

/** Begins or resumes the run in `folder`, and calls `learn` with what to do after each update. */
export async function keepRun(
  folder: string,
  training: Training,
  backend: Backend,
  request: Request,
  learn: (afterUpdate: (metrics: Metrics) => Promise<void>) => Promise<void>,
): Promise<void> {
  const { envs } = training;
  const { checkpointEvery = CHECKPOINT_EVERY, wantsCheckpoint, onProgress } = request;
  let saved = 0;
  async function save(): Promise<void> {
    writeFiles(await checkpointFiles(folder, training));
    saved = envs.steps;
  }
  const held = await lock(folder);
  try {
    removeDrafts(folder);
    if (request.resume) {
      if (hasCheckpoint(folder)) await loadCheckpoint(folder, training);
      // A kill may have left the policy older than the checkpoint. A full disk shows here too, before any work.
      await save();
    } else {
      await begin(folder, training, backend, request);
    }
    const log = openLogs(folder, envs.steps);
    await learn(async (metrics) => {
      held.check();
      log(metrics);
      onProgress?.(metrics);
      if (wantsCheckpoint?.() || envs.steps - saved >= checkpointEvery) await save();
    });
    if (saved < envs.steps) await save();
  } finally {
    await held.release();
  }
}
