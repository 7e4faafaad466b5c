/** The arithmetic of a model, each part against another way to work it out. */
import '@tensorflow/tfjs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { activate, passBack } from '../../../agents/models/activation.ts';
import { withBackend } from '../../../agents/models/backend.ts';
import { Inputs } from '../../../agents/models/inputs.ts';
import { Model } from '../../../agents/models/model.ts';
import { inputShapeOf, NO_LAST_ACTION, type Readable, Rows, rowsFrom } from '../../../agents/models/rows.ts';
import { SparseRows } from '../../../agents/models/sparse.ts';
import { make } from '../../../index.ts';
import { Random } from '../../../sim/random.ts';
import { closeTo } from '../close-to.ts';
import { BACKENDS } from '../learners/backends.ts';
import { ownEncoder } from './own-encoder.ts';

test('sparse rows give the product and the gradient of the dense ones', () => {
  const sparse = new SparseRows();
  const shape = { window: [3, 5, 3] as [number, number, number], vector: 3 };
  const size = fc.integer({ min: 1, max: 12 });
  fc.assert(
    fc.property(fc.nat(), size, fc.constantFrom(1, 5, 32, 40), (seed, count, width) => {
      const random = new Random(BigInt(seed), 'test');
      const draw = (length: number) => Float32Array.from({ length }, () => random.float() - 0.5);
      const [rows, inputs] = [new Rows(shape, count), new Inputs(shape)];
      for (let row = 0; row < count; row++) {
        rows.window(row).set(rows.window(row).map((_, i) => (random.int(4) ? i % 7 : random.int(256))));
        rows.vector(row).set(draw(3).map((value) => Math.round(3 * value)));
      }
      inputs.measure(rows, rowsFrom(0, Math.ceil(count / 2)));
      inputs.standardise();
      const chosen = rowsFrom(0, count).reverse();
      const [matrix, slopes, dense] = [draw(inputs.width * width), draw(count * width), inputs.dense(rows, chosen)];
      const [sums, gradient] = [new Float64Array(count * width), new Float64Array(matrix.length)];
      for (const [i, value] of dense.entries()) {
        const [row, feature] = [Math.floor(i / inputs.width), i % inputs.width];
        for (let column = 0; column < width; column++) {
          sums[row * width + column] += value * matrix[feature * width + column];
          gradient[feature * width + column] += value * slopes[row * width + column];
        }
      }
      const found = new Float32Array(matrix.length).fill(9);
      inputs.sparse(rows, chosen, sparse).differentiate(slopes, found);
      const worst = (a: Float32Array, b: Float64Array) => Math.max(...a.map((value, i) => Math.abs(value - b[i])));
      expect(worst(sparse.times(matrix), sums)).toBeLessThan(1e-4);
      expect(worst(found, gradient)).toBeLessThan(1e-4);
    }),
    { seed: 1, numRuns: 20 },
  );
});

test.each([1, 3, 64, 2047])("a layer %i wide has Math.tanh's values and slopes, over many rows", (width) => {
  const length = width * Math.ceil(20_000 / width);
  const sums = Float32Array.from({ length }, (_, i) => (24 * i) / length - 12);
  const bias = Float32Array.from({ length: width }, (_, i) => Math.sin(i));
  const slopes = sums.map((_, i) => Math.cos(i));
  const exact = Array.from(sums, (sum, i) => Math.tanh(Math.fround(sum + bias[i % width])));
  const inner = exact.map((value, i) => slopes[i] * (1 - value ** 2));
  const totals = new Float64Array(width);
  for (const [i, slope] of inner.entries()) totals[i % width] += slope;

  const values = activate(sums, bias, true);
  const back = passBack(slopes, values, width, true);
  const worst = (found: Float32Array, wanted: ArrayLike<number>) =>
    found.reduce((most, value, i) => Math.max(most, Math.abs(value - wanted[i])), 0);
  expect(worst(values, exact)).toBeLessThan(5e-7);
  expect(worst(back.sums, inner)).toBeLessThan(1e-6);
  expect(worst(back.bias, totals)).toBeLessThan(1e-4);
});

const [STEPS, ENVS] = [3, 2];

/** A model with weights of some size everywhere, and three steps of two envs, of which one begins anew half way. */
function sample(observation: 'flat' | 'blocks', encoder: string, memory: 'none' | 'gru') {
  const env = make('FindWater-v0', { observation, window: [3, 3, 5] });
  const input = inputShapeOf(env.describe());
  const [rows, chosen] = [new Rows(input, STEPS * ENVS), rowsFrom(0, STEPS * ENVS)];
  for (const row of chosen) rows.write(env.reset({ seed: row }).observation as Readable, row);
  rows.lastActions.set([1, 0, NO_LAST_ACTION, 1, 0, 0]);
  rows.lastRewards.set([0.5, 1, 0, -1, 0, 2]);
  const architecture = { input, encoder, hidden: [6, 5], memory, outputs: 3 };
  const model = new Model(architecture, { encoder: encoder === ownEncoder.name ? ownEncoder : undefined });
  model.inputs.measure(rows, chosen);
  model.inputs.standardise();
  const random = new Random(0n, 'test');
  for (const weights of Object.values(model.weights)) {
    const size = weights.length > 200 ? 0.2 : 1;
    weights.set(weights.map(() => size * (random.float() - 0.5)));
  }
  return { model, batch: { rows, chosen, state: model.firstState(ENVS)?.map(() => random.float() - 0.5) } };
}

describe.each(BACKENDS)('on the %s backend', (backend) => {
  test.each([
    ['flat', 'linear', 'none'],
    ['blocks', 'linear', 'none'],
    ['blocks', 'linear', 'gru'],
    ['blocks', ownEncoder.name, 'gru'],
    ...(backend === 'native' ? ([['blocks', 'convolution', 'none']] as const) : []),
  ] as const)('every weight for %s, %s, memory %s has the gradient of finite differences', (kind, encoder, memory) =>
    withBackend(backend, () => {
      const { model, batch } = sample(kind, encoder, memory);
      const shares = Float32Array.from({ length: 3 * STEPS * ENVS }, (_, i) => Math.sin(i + 1));
      const loss = () => model.predict(batch).outputs.reduce((sum, output, i) => sum + output * shares[i], 0);
      const { gradient } = model.differentiate(batch, () => ({ value: 0, slopes: shares }));
      for (const [name, weights] of Object.entries(model.weights)) {
        // Along a direction that moves every weight of the array, a wrong slope anywhere shows.
        const own = gradient.subarray(weights.byteOffset / 4).subarray(0, weights.length);
        const random = new Random(0n, name);
        const direction = own.map((slope) => (random.int(4) ? 1 : -1) * (slope < 0 ? -1 : 1) * random.float());
        const expected = own.reduce((sum, slope, i) => sum + slope * direction[i], 0);
        const was = weights.slice();
        // A long step crosses the kinks of ReLU, and a short one drowns in rounding. A wrong slope fails at both.
        const errors = [0.003, 0.0003].map((length) => {
          const step = length / Math.max(1, Math.abs(expected));
          const [above, below] = [step, -step].map((move) => {
            weights.set(was.map((weight, i) => weight + move * direction[i]));
            return loss();
          });
          return Math.abs((above - below) / (2 * step) / expected - 1);
        });
        weights.set(was);
        expect(Math.min(...errors), name).toBeLessThan(0.03);
      }
    }),
  );
});

test('memory gives the same one step at a time, and forgets when an episode begins', () => {
  const { model, batch } = sample('blocks', 'linear', 'gru');
  const whole = model.predict(batch);
  let { state } = batch;
  const outputs = rowsFrom(0, STEPS).flatMap((step) => {
    const prediction = model.predict({ ...batch, chosen: rowsFrom(step * ENVS, ENVS), state });
    state = prediction.state;
    return [...prediction.outputs];
  });
  expect([outputs, [...(state ?? [])]]).toEqual([closeTo(whole.outputs, 5), closeTo(whole.state ?? [], 5)]);

  const other = model.predict({ ...batch, state: model.firstState(ENVS) }).outputs;
  const differs = batch.chosen.map((row) => Math.abs(other[3 * row] - whole.outputs[3 * row]) > 1e-6);
  expect(differs).toEqual([true, true, false, true, false, true]);
});

test.each(['lastActions', 'lastRewards'] as const)('memory is fed the %s', (name) => {
  const { model, batch } = sample('flat', 'linear', 'gru');
  const [before] = model.predict(batch).outputs;
  batch.rows[name][0] = 0;
  expect(model.predict(batch).outputs[0]).not.toBeCloseTo(before, 3);
});
