/** The training loop: it drives a learner through a run, and reports on each update. */
import { setImmediate } from 'node:timers/promises';
import { makeVec } from '../env/vector/vector-env.ts';
import { InputError } from '../sim/input/errors.ts';
import type { FinishedEpisode, TrainingEnvs } from './learners/envs.ts';
import { openPolicy } from './load.ts';
import { mean, meanByName } from './means.ts';
import { hashArrays } from './models/archive.ts';
import { inputShapeOf } from './models/rows.ts';
import type { TrainedPolicy } from './policy.ts';
import { policyBytes } from './training/checkpoint.ts';
import { checkRoom } from './training/config.ts';
import type { Training } from './training/prepare.ts';
import { type Request, readRequest, type TrainOptions } from './training/request.ts';
import type { Metrics } from './training/run-folder.ts';

export interface TrainResult {
  steps: number;
  /** It is false if the signal ended the run early. */
  finished: boolean;
  backend: 'native' | 'wasm';
  /** A digest of the model. On one backend, the same seed and config give the same. */
  weightsHash: string;
  policy: TrainedPolicy;
}

/** A batch's own advice for several bodies is of no use to the caller of `train`. */
function explainRefusal(cause: InputError): never {
  if (cause.fault?.code !== 'several-bodies') throw cause;
  throw new InputError(`train: ${cause.fault.task} has several bodies, and these learners play one`, { cause });
}

/** Calls `use` with a batch of the request's envs, and closes it afterwards. */
async function withBatch<Result>(
  { config, envOptions, client }: Request,
  size: { numEnvs: number; threads: number },
  use: (batch: TrainingEnvs) => Promise<Result>,
): Promise<Result> {
  const options = { ...envOptions, ...size, autoreset: 'next-step' } as const;
  const made = client?.makeVec(config.task, options) ?? makeVec(config.task, { ...options, reuseBuffers: true });
  const batch = (await made.catch(explainRefusal)) as TrainingEnvs;
  return use(batch).finally(() => batch.close());
}

const successRateOf = (episodes: FinishedEpisode[]): number => mean(episodes.map(({ success }) => success));

function summarise(episodes: FinishedEpisode[], isMixed: boolean) {
  if (episodes.length === 0) return { episodes: 0 };
  const achievements = meanByName(episodes.map((episode) => episode.achievements));
  const tasks = [...new Set(episodes.map(({ task }) => task))].sort();
  const rates = tasks.map((id) => [id, successRateOf(episodes.filter(({ task }) => task === id))]);
  return {
    episodes: episodes.length,
    meanReturn: mean(episodes.map((episode) => episode.return)),
    successRate: successRateOf(episodes),
    meanLength: mean(episodes.map((episode) => episode.steps)),
    ...(Object.keys(achievements).length > 0 ? { achievements } : {}),
    ...(isMixed ? { tasks: Object.fromEntries(rates) } : {}),
  };
}

async function learn(
  { config, envs, learner }: Training,
  signal: AbortSignal | undefined,
  afterUpdate: (metrics: Metrics) => unknown,
): Promise<void> {
  const { countTensors } = await import('./training/prepare.ts');
  while (envs.steps < config.steps && !signal?.aborted) {
    const [before, started] = [envs.steps, performance.now()];
    const figures = await learner.iterate();
    const metrics = {
      steps: envs.steps,
      ...summarise(envs.finished.splice(0), Array.isArray(config.task)),
      ...figures,
      stepsPerSecond: Math.round((1000 * (envs.steps - before)) / (performance.now() - started)),
      tensors: countTensors(),
    };
    // A signal, a lost lock and the caller's own timers need a turn of the event loop.
    await setImmediate();
    await afterUpdate(metrics);
  }
}

/** Trains PPO or DQN. It takes the keys of a run's config, and beside them how the run is carried out. */
export async function train(options: TrainOptions): Promise<TrainResult> {
  const request = await readRequest(options);
  const { config: wanted, out, encoder, signal, threads = 0 } = request;
  // One env of each task tells the size of an observation, before thousands are built.
  const few = { numEnvs: [wanted.task].flat().length, threads: 0 };
  checkRoom(wanted, inputShapeOf(await withBatch(request, few, async (batch) => batch.describe())));

  // TensorFlow.js loads only now, so that a program which does not train never pays for it.
  const { withBackend } = await import('./models/backend.ts');
  const { prepare } = await import('./training/prepare.ts');
  const { hasCheckpoint, keepRun } = await import('./training/keeper.ts');
  const { training, backend } = await withBatch(request, { numEnvs: wanted.numEnvs, threads }, (batch) =>
    withBackend(wanted.backend, async (backend) => {
      const willRestore = Boolean(out && request.resume && hasCheckpoint(out));
      const training = await prepare({ ...wanted, backend: backend.name }, { ...request, batch, backend, willRestore });
      if (out) await keepRun(out, training, backend, request, (afterUpdate) => learn(training, signal, afterUpdate));
      else await learn(training, signal, (metrics) => request.onProgress?.(metrics));
      return { training, backend };
    }),
  );
  const { steps } = training.envs;
  return {
    steps,
    finished: steps >= wanted.steps,
    backend: backend.name,
    weightsHash: hashArrays(training.model.arrays),
    policy: await openPolicy(policyBytes(training), out ?? 'the policy', { encoder }),
  };
}
