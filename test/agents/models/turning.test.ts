import '@tensorflow/tfjs';
import { expect, test } from 'vitest';
import { withBackend } from '../../../agents/models/backend.ts';
import { Model } from '../../../agents/models/model.ts';
import { inputShapeOf, Rows } from '../../../agents/models/rows.ts';
import { turningOf } from '../../../agents/models/turning.ts';
import { ACTION, make, mutatePuzzle, type Puzzle } from '../../../index.ts';
import { Random } from '../../../sim/random.ts';
import { example } from '../../env/puzzles/support.ts';

const env = make('Puzzle-v0');
const description = env.describe();
const input = { ...inputShapeOf(description), turning: turningOf(description) };
const OUTPUTS = description.actions.length + 1;
const FACING = input.turning.facing;

/** One puzzle, turned clockwise by 0 to 3 quarters with its body. */
function turnedFourWays() {
  const rows = new Rows(input, 4);
  let puzzle: Puzzle = example({ regions: { basin: { from: [3, 7, 1], to: [5, 8, 1] } } });
  for (let turns = 0; turns < 4; turns++) {
    rows.write(env.reset({ seed: 0, options: { puzzle } }).observation, turns);
    puzzle = mutatePuzzle(puzzle, { seed: 0, edits: ['turn'] });
  }
  return { rows, chosen: [0, 1, 2, 3] };
}

function modelBlindToTheCompass() {
  const model = new Model({ input, encoder: 'egocentric', hidden: [8], memory: 'none', outputs: OUTPUTS });
  model.randomise(new Random(0n, 'test'));
  model.inputs.gain
    .fill(0.1)
    .fill(0, model.inputs.width - input.vector + FACING, model.inputs.width - input.vector + FACING + 4);
  return model;
}

test('a world that is turned with its body reads the same, and the walks turn with it', () =>
  withBackend('wasm', () => {
    const batch = turnedFourWays();
    const { outputs } = modelBlindToTheCompass().predict(batch);
    const withoutFacing = (row: number) => [...batch.rows.vector(row)].map((value) => value + 0).toSpliced(FACING, 4);
    expect(new Set(outputs.subarray(ACTION.north, ACTION.north + 4)).size).toBe(4);
    for (const turns of [1, 2, 3]) {
      expect(batch.rows.window(turns)).toEqual(batch.rows.window(0));
      expect(withoutFacing(turns)).toEqual(withoutFacing(0));
      for (let way = 0; way < 4; way++) {
        expect(outputs[turns * OUTPUTS + ACTION.north + ((way + turns) & 3)]).toBeCloseTo(
          outputs[ACTION.north + way],
          6,
        );
      }
    }
  }));

test('walking on has one gradient, whichever way that is', () =>
  withBackend('wasm', () => {
    const [model, { rows }] = [modelBlindToTheCompass(), turnedFourWays()];
    const gradients = [0, 1].map((turns) => {
      const slopes = new Float32Array(OUTPUTS).fill(1, ACTION.north + turns, ACTION.north + turns + 1);
      return [...model.differentiate({ rows, chosen: [turns] }, () => ({ value: 0, slopes })).gradient.slice(-OUTPUTS)];
    });
    expect(gradients).toEqual([0, 1].map(() => Array.from({ length: OUTPUTS }, (_, i) => +(i === ACTION.north))));
  }));

test('a window that cannot be turned is refused', () => {
  expect(() => turningOf(make('Puzzle-v0', { window: [9, 7, 5] }).describe())).toThrow(/equal sides along x and z/);
  expect(() => turningOf(make('Puzzle-v0', { observation: 'flat' }).describe())).toThrow(/use "blocks"/);
});
