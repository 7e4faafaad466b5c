/** Drives a learner through a run, and keeps the run's folder. */

import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import * as tf from '@tensorflow/tfjs';
import { checkWritableFolder, removeDrafts } from '../env/node/write-file.ts';
import type { VectorOptions } from '../env/vector/options.ts';
import { makeVec } from '../env/vector/vector-env.ts';
import { InputError } from '../sim/input/errors.ts';
import { Random } from '../sim/random.ts';
import { createDqn } from './learners/dqn.ts';
import { Envs, type FinishedEpisode, type TrainingEnvs } from './learners/learner.ts';
import { createPpo } from './learners/ppo.ts';
import { mean, meanByName } from './means.ts';
import { type Backend, chooseBackend } from './models/backend.ts';
import { inputShapeOf, widthOf } from './models/inputs.ts';
import { weightsHash } from './models/trained.ts';
import { checkpointFiles, loadCheckpoint, saveCheckpoint, type Training } from './training/checkpoint.ts';
import { checkRoom, type TrainConfig } from './training/config.ts';
import { type Lock, lock } from './training/lock.ts';
import { checkResumable, checkVacant, createRun, FILES, type Metrics, openLogs } from './training/run-folder.ts';

/** How a run is carried out. Nothing here changes its result. */
export interface TrainOptions {
  resume?: boolean;
  overwrite?: boolean;
  /** Worker threads for the envs. With 0 they step on the learner's thread. */
  threads?: number;
  /** A connection to a server that hosts the envs. */
  client?: { makeVec(task: string, options: VectorOptions): Promise<unknown> };
  /** Steps between checkpoints, beside those at the start and the end. */
  checkpointEvery?: number;
  /** Asked after each update, for a checkpoint out of turn. */
  wantsCheckpoint?: () => boolean;
  /** Ends the run early, with a checkpoint. */
  signal?: AbortSignal;
  onMetrics?: (metrics: Metrics) => void;
}

export interface TrainResult {
  steps: number;
  finished: boolean;
  backend: Backend['name'];
  weightsHash: string;
}

/** Calls `use` with the config's envs, and closes them afterwards. */
async function withBatch<Result>(
  { task, env, numEnvs }: TrainConfig,
  { threads = 0, client }: TrainOptions,
  use: (batch: TrainingEnvs) => Promise<Result>,
): Promise<Result> {
  const options = { ...env, numEnvs, threads, autoreset: 'next-step' } as const;
  const batch = (await (client?.makeVec(task, options) ??
    makeVec(task, { ...options, reuseBuffers: true }))) as TrainingEnvs;
  return use(batch).finally(() => batch.close());
}

async function prepare(config: TrainConfig, batch: TrainingEnvs): Promise<Training> {
  const random = new Random(BigInt(config.seed), 'training');
  // Worlds come from 64-bit draws, so runs with different seeds share none.
  const envs = await Envs.start(batch, random.seed());
  const setting = { envs, random, hidden: config.hidden, totalSteps: config.steps };
  const learner = config.agent === 'ppo' ? createPpo(setting, config.ppo) : createDqn(setting, config.dqn);
  return { config, envs, learner, random };
}

function summarise(episodes: FinishedEpisode[]) {
  if (episodes.length === 0) return { episodes: 0 };
  const achievements = meanByName(episodes.map((episode) => episode.achievements));
  return {
    episodes: episodes.length,
    meanReturn: mean(episodes.map((episode) => episode.return)),
    successRate: mean(episodes.map((episode) => episode.success)),
    meanLength: mean(episodes.map((episode) => episode.steps)),
    ...(Object.keys(achievements).length > 0 ? { achievements } : {}),
  };
}

async function learn(folder: string, training: Training, held: Lock, options: TrainOptions): Promise<void> {
  const { config, envs, learner } = training;
  const { checkpointEvery = Number.POSITIVE_INFINITY, wantsCheckpoint, signal, onMetrics } = options;
  const log = openLogs(folder, envs.steps);
  let saved = envs.steps;
  while (envs.steps < config.steps && !signal?.aborted) {
    const [before, started] = [envs.steps, performance.now()];
    const figures = await learner.iterate();
    const metrics = {
      steps: envs.steps,
      ...summarise(envs.finished.splice(0)),
      ...figures,
      stepsPerSecond: Math.round((1000 * (envs.steps - before)) / (performance.now() - started)),
      tensors: tf.memory().numTensors,
    };
    // A signal or a lost lock during the update needs a turn of the event loop.
    await setImmediate();
    held.check();
    log(metrics);
    onMetrics?.(metrics);
    if (wantsCheckpoint?.() || envs.steps - saved >= checkpointEvery) {
      await saveCheckpoint(folder, training);
      saved = envs.steps;
    }
  }
  if (saved < envs.steps) await saveCheckpoint(folder, training);
}

export async function train(asked: TrainConfig, folder: string, options: TrainOptions = {}): Promise<TrainResult> {
  const { resume = false, overwrite = false } = options;
  checkWritableFolder(folder);
  if (!resume) checkVacant(folder, overwrite);
  const wanted = resume ? checkResumable(folder, asked) : asked;
  // One env tells the size of an observation, before thousands are built.
  const sample = await withBatch({ ...wanted, numEnvs: 1 }, { ...options, threads: 0 }, async (one) => one.describe());
  checkRoom(wanted, widthOf(inputShapeOf(sample)));

  return withBatch(wanted, options, async (batch) => {
    const backend = await chooseBackend(wanted.backend);
    const config = { ...wanted, backend: backend.name };
    if (config.env.observation === 'blocks' && backend.name !== 'native') {
      throw new InputError(
        'observation: "blocks" needs the native backend, as wasm cannot train convolutions; use "flat"',
      );
    }
    const training = await prepare(config, batch);
    const { envs, learner } = training;
    const held = await lock(folder);
    try {
      removeDrafts(folder);
      if (!resume) {
        // Another process may have begun a run here while this one waited for the lock.
        checkVacant(folder, overwrite);
        const { version } = createRequire(import.meta.url)('microplanet/package.json');
        const versions = {
          microplanet: version,
          tfjs: tf.version.tfjs,
          libtensorflow: backend.libtensorflow,
          node: process.versions.node,
        };
        const about = { versions, backend: backend.name, envOptions: envs.description.options };
        createRun(folder, config, about, await checkpointFiles(folder, training));
      } else {
        if ([FILES.checkpoint, FILES.policy].some((name) => existsSync(join(folder, name)))) {
          await loadCheckpoint(folder, training);
        }
        // A kill may have left the policy older than the checkpoint. A full disk shows here too, before any work.
        await saveCheckpoint(folder, training);
      }
      await learn(folder, training, held, options);
    } finally {
      await held.release();
    }
    const { steps } = envs;
    return { steps, finished: steps >= config.steps, backend: backend.name, weightsHash: weightsHash(learner) };
  });
}
