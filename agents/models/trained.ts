/** A trained network as a policy, and its file. It needs neither Node nor TensorFlow.js. */
import { z } from 'zod';
import type { Description } from '../../env/core/description.ts';
import type { EnvOptions } from '../../env/options.ts';
import { InputError } from '../../sim/input/errors.ts';
import { epsilonGreedy, sampleLogits } from '../learners/choose.ts';
import { hiddenSchema } from '../learners/options.ts';
import { type Policy, playerStream } from '../policy.ts';
import { type Arrays, copyArrays, decodeArchive, encodeArchive, hashArrays } from './archive.ts';
import { type InputShape, Inputs, inputShapeOf, type Readable } from './inputs.ts';
import { countWeights, Network } from './network.ts';

/** A trained DQN still acts at random this often, or it would repeat a blocked move until time ran out. */
export const FINAL_EPSILON = 0.05;

const size = z.int().min(1);
export const inputShapeSchema = z.object({ window: z.tuple([size, size, size]).optional(), vector: size });

const noteSchema = z.object({
  task: z.string(),
  agent: z.enum(['ppo', 'dqn']),
  steps: z.int(),
  /** The env options of its training. */
  options: z.record(z.string(), z.unknown()),
  architecture: z.object({ input: inputShapeSchema, hidden: hiddenSchema, outputs: size }),
});

export interface Model {
  readonly inputs: Inputs;
  readonly network: Network;
}

export const arraysOf = ({ inputs, network }: Model): Arrays => ({
  'input.mean': inputs.mean,
  'input.gain': inputs.gain,
  ...network.weights,
});

export const weightsHash = (model: Model): string => hashArrays(arraysOf(model));

export function encodePolicy(model: Model, about: Omit<z.output<typeof noteSchema>, 'architecture'>): Uint8Array {
  const { architecture, shapes } = model.network;
  return encodeArchive('policy', { ...about, architecture }, arraysOf(model), shapes);
}

const spell = ({ window, vector }: InputShape): string =>
  window ? `a window of ${window.join(' x ')} and ${vector} values` : `${vector} flat values`;

export function checkShape(trained: InputShape, description: Description, name: string): void {
  const [needed, given] = [spell(trained), spell(inputShapeOf(description))];
  if (needed === given) return;
  throw new InputError(
    `${name}: it is for another observation shape: it reads ${needed}, and this env gives ${given}; ` +
      'use the observation and the window of its training',
  );
}

export interface TrainedPolicy extends Policy {
  readonly task: string;
  readonly steps: number;
  readonly options: EnvOptions;
}

/** Reads a run's `policy.safetensors`. `name` is what errors call the file. */
export function decodePolicy(file: Uint8Array, name: string): TrainedPolicy {
  const { note, arrays } = decodeArchive('policy', noteSchema, file, name);
  if (countWeights(note.architecture) * Float32Array.BYTES_PER_ELEMENT > file.length) {
    throw new InputError(`${name}: it names more weights than it holds; restore it from a copy, or train again`);
  }
  const inputs = new Inputs(note.architecture.input);
  const network = new Network(note.architecture);
  copyArrays(arrays, arraysOf({ inputs, network }), name);
  // Which worlds to play on is the caller's choice, and a single env takes no limit on memory.
  const { split: _split, stream: _stream, maxMemory: _maxMemory, ...options } = note.options;
  return {
    task: note.task,
    steps: note.steps,
    options,
    create(description, seed) {
      const random = playerStream(seed);
      checkShape(inputs.shape, description, name);
      const row = new Float32Array(inputs.width);
      return {
        act({ observation, info: { action_mask: mask } }) {
          inputs.write(observation as Readable, row);
          const outputs = network.forward(row);
          if (note.agent === 'dqn') return epsilonGreedy(outputs, mask, FINAL_EPSILON, random);
          return sampleLogits(outputs, mask, random).action;
        },
      };
    },
  };
}
