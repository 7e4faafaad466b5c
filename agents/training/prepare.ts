/** Builds the parts of a training from its config. Importing this loads TensorFlow.js. */
import * as tf from '@tensorflow/tfjs';
import { InputError } from '../../sim/input/errors.ts';
import { Random } from '../../sim/random.ts';
import { createDqn } from '../learners/dqn.ts';
import { type Curriculum, Envs, type TrainingEnvs } from '../learners/envs.ts';
import type { Learner } from '../learners/learner.ts';
import { createPpo } from '../learners/ppo.ts';
import type { Backend } from '../models/backend.ts';
import { EGOCENTRIC, type Encoder, isLinear, LINEAR } from '../models/encoder.ts';
import { Model } from '../models/model.ts';
import { inputShapeOf, Rows } from '../models/rows.ts';
import { turningOf } from '../models/turning.ts';
import type { TrainConfig } from './config.ts';

export interface Training {
  config: TrainConfig;
  envs: Envs;
  model: Model;
  learner: Learner;
  random: Random;
}

export interface Parts extends Curriculum {
  batch: TrainingEnvs;
  backend: Backend;
  encoder?: Encoder;
  /** Whether a checkpoint is to be loaded next. */
  willRestore: boolean;
}

export const TFJS_VERSION: string = tf.version.tfjs;

export const countTensors = (): number => tf.memory().numTensors;

/** These kernels of the wasm backend give wrong gradients, and no error. */
const WRONG_ON_WASM = ['Conv3DBackpropInputV2', 'MaxPoolGrad'];

/** Differentiates the encoder once, so that one which this backend cannot train is refused before the run begins. */
async function checkEncoder(model: Model, backend: Backend): Promise<void> {
  const { encoder, input } = model.architecture;
  if (isLinear(encoder)) return;
  const refusal = (cause: string) =>
    new InputError(
      `encoder: "${encoder}" cannot be trained on the ${backend.name} backend (${cause})` +
        (backend.name === 'wasm' ? '; try the native one' : ''),
    );
  const batch = { rows: new Rows(input, 2), chosen: [0, 1], state: model.firstState(2) };
  let failure: Error | undefined;
  // An error that passed through the profiler would leave it running.
  const { kernelNames } = await tf.profile(() => {
    try {
      model.differentiate(batch, (outputs) => ({ value: 0, slopes: outputs }));
    } catch (error) {
      failure = error as Error;
    }
  });
  if (failure instanceof InputError) throw failure;
  // This is how TensorFlow.js says that a weight has no gradient.
  if (failure?.message.includes('Cannot compute gradient of y=f(x)')) {
    throw new InputError(`encoder: "${encoder}" lists a weight that its features do not depend on; use it, or drop it`);
  }
  if (failure) throw refusal(failure.message);
  const wrong = backend.name === 'wasm' && WRONG_ON_WASM.find((kernel) => kernelNames.includes(kernel));
  if (wrong) throw refusal(`its ${wrong} is wrong`);
}

export async function prepare(config: TrainConfig, parts: Parts): Promise<Training> {
  const { batch, backend, encoder, willRestore } = parts;
  const random = new Random(BigInt(config.seed), 'training');
  const envs = new Envs(batch, [config.task].flat(), parts);
  // Worlds come from 64-bit draws, so runs with different seeds share none.
  await envs.reset(random.seed(), { willRestore });
  const { description } = envs;
  const architecture = {
    input: { ...inputShapeOf(description), ...(config.encoder === EGOCENTRIC && { turning: turningOf(description) }) },
    encoder: config.encoder ?? LINEAR,
    hidden: config.hidden,
    memory: config.memory,
    outputs: description.actions.length + 1,
  };
  const model = new Model(architecture, { encoder, backend: backend.id });
  model.randomise(random);
  await checkEncoder(model, backend);
  const setting = { envs, model, random, totalSteps: config.steps };
  const learner = config.agent === 'ppo' ? createPpo(setting, config.ppo) : createDqn(setting, config.dqn);
  return { config, envs, model, learner, random };
}
