/** A trained model as a policy. It needs nothing of Node, so the viewer plays it too. */
import { InputError } from '../../sim/input/errors.ts';
import { epsilonGreedy, FINAL_EPSILON, Softmax } from '../learners/choose.ts';
import { playerStream, type TrainedPlayer, type TrainedPolicy } from '../policy.ts';
import { copyArrays } from './archive.ts';
import { Model, type ModelOptions } from './model.ts';
import { checkShape, decodePolicy } from './policy-file.ts';
import { NO_LAST_ACTION, type Readable, Rows } from './rows.ts';

/** Makes a policy of a run's `policy.safetensors`. `name` is what errors call the file. */
export function policyOf(file: Uint8Array, name: string, modelOptions?: ModelOptions): TrainedPolicy {
  const { note, arrays } = decodePolicy(file, name);
  const { input, outputs } = note.architecture;
  const checkSize = (weights: number): void => {
    if (weights * Float32Array.BYTES_PER_ELEMENT <= file.length) return;
    throw new InputError(`${name}: it names more weights than it holds; restore it from a copy, or train again`);
  };
  const model = new Model(note.architecture, { ...modelOptions, checkSize });
  copyArrays(arrays, model.arrays, name);
  // Which worlds to play on is the caller's choice, and a single env takes no limit on memory.
  const { split: _split, stream: _stream, maxMemory: _maxMemory, ...options } = note.options;
  return {
    task: note.task,
    steps: note.steps,
    options,
    create(description, seed) {
      checkShape(input, description, name);
      if (description.actions.length !== outputs - 1) {
        throw new InputError(
          `${name}: it chooses among ${outputs - 1} actions, and ${description.task} has ${description.actions.length}`,
        );
      }
      const random = playerStream(seed);
      const rows = new Rows(input, 1);
      const softmax = new Softmax(outputs - 1);
      let state = model.firstState(1);
      const player = {
        outputs: new Float32Array(outputs),
        act({ observation, info, reward }) {
          rows.write(observation as Readable);
          // A caller's own loop may hand over the result of a step, whose reward can be shaped.
          rows.lastRewards[0] = Number(info.sparse_reward ?? reward);
          if (state && rows.lastActions[0] !== NO_LAST_ACTION && Number.isNaN(rows.lastRewards[0])) {
            throw new InputError(`${name}: it has memory, so give act() the reward of the last step`);
          }
          const prediction = model.predict({ rows, chosen: [0], state });
          state = prediction.state;
          player.outputs.set(prediction.outputs);
          const action =
            note.agent === 'dqn'
              ? epsilonGreedy(prediction.outputs, info.action_mask, FINAL_EPSILON, random)
              : softmax.read(prediction.outputs, 0, info.action_mask, 0).draw(random);
          rows.lastActions[0] = action;
          return action;
        },
      } satisfies TrainedPlayer;
      return player;
    },
  };
}
