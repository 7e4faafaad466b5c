/** The arithmetic of the learners, each part against another way to work it out. */
import { createHash } from 'node:crypto';
import * as tf from '@tensorflow/tfjs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { Adam } from '../../../agents/learners/adam.ts';
import { sampleLogits } from '../../../agents/learners/choose.ts';
import { doubleValue } from '../../../agents/learners/dqn.ts';
import { estimateAdvantages } from '../../../agents/learners/ppo.ts';
import { differentiate, predict } from '../../../agents/learners/tensors.ts';
import { decodeArchive, encodeArchive } from '../../../agents/models/archive.ts';
import { chooseBackend } from '../../../agents/models/backend.ts';
import { Inputs, inputShapeOf } from '../../../agents/models/inputs.ts';
import { Network } from '../../../agents/models/network.ts';
import { decodePolicy } from '../../../agents/models/trained.ts';
import { InputError, make } from '../../../index.ts';
import { Random } from '../../../sim/random.ts';
import { BACKENDS } from './backends.ts';

const closeTo = (values: ArrayLike<number>, digits: number) =>
  Array.from(values, (value) => expect.closeTo(value, digits));

test('advantages bootstrap from the final observation after a truncation, and from nothing after a termination', () => {
  // Two envs take turns in each array. Both end at their second step: the first is truncated, the second terminates.
  const rollout = {
    rewards: Float32Array.of(1, 1, 2, 2, 0, 0, 4, 4),
    values: Float32Array.of(0, 0, 1, 1, 10, 10, 3, 3, 20, 20),
    terminated: Uint8Array.of(0, 0, 0, 1, 0, 0, 0, 0),
    resetting: Uint8Array.of(0, 0, 0, 0, 1, 1, 0, 0),
  };
  const [gamma, lambda] = [0.5, 0.25];
  const [truncated, terminated, unfinished] = [2 + gamma * 10 - 1, 2 - 1, 4 + gamma * 20 - 3];
  const first = (next: number): number => 1 + gamma * 1 - 0 + gamma * lambda * next;
  expect([...estimateAdvantages(rollout, 8, 2, gamma, lambda).subarray(0, 8)]).toEqual([
    ...[first(truncated), first(terminated), truncated, terminated],
    ...[0, 0, unfinished, unfinished],
  ]);
});

test('double DQN picks among the allowed actions with one network, and values with the other', () => {
  const [online, target] = [Float32Array.of(9, 5, 1, 0), Float32Array.of(0, 1, 8, 10)];
  expect(doubleValue(online, target, Uint8Array.of(0, 1, 1))).toBe(10 + 1 - 3);
});

test('actions are drawn as often as their log-probabilities say, and never against the mask', () => {
  const [logits, mask] = [Float32Array.of(0, 50, Math.log(3)), Uint8Array.of(1, 0, 1)];
  const random = new Random(0n, 'test');
  const draws = Array.from({ length: 4000 }, () => sampleLogits(logits, mask, random));
  const shares = [0, 1, 2].map((action) => draws.filter((draw) => draw.action === action).length / draws.length);
  expect(shares).toEqual([expect.closeTo(0.25, 1), 0, expect.closeTo(0.75, 1)]);
  for (const { action, logProbability } of draws.slice(0, 20)) {
    expect(Math.exp(logProbability)).toBeCloseTo(action === 0 ? 0.25 : 0.75, 6);
  }
});

test("Adam takes the steps of TensorFlow.js's own", () => {
  const parameters = Float32Array.of(1, -2, 3);
  const variable = tf.variable(tf.tensor1d([...parameters]));
  const [ours, theirs] = [new Adam(parameters, Number.POSITIVE_INFINITY), tf.train.adam(0.1, 0.9, 0.999, 1e-5)];
  for (let step = 0; step < 10; step++) {
    ours.descend({ loss: 0, gradient: parameters.map((value) => 2 * value) }, 0.1);
    theirs.minimize(() => tf.sum(tf.square(variable)), false, [variable]);
  }
  expect([...parameters]).toEqual(closeTo(variable.dataSync(), 4));
});

test('a row holds the window column by column, with materials as numbers to look up', () => {
  const env = make('FindWater-v1', { window: [3, 5, 7] });
  const { observation } = env.reset({ seed: 1 });
  const inputs = new Inputs(inputShapeOf(env.describe()));
  const row = new Float32Array(inputs.width);
  inputs.write(observation, row);
  for (let cell = 0; cell < 105; cell++) {
    const [z, x, y] = [Math.floor(cell / 15), Math.floor(cell / 5) % 3, cell % 5];
    expect(row[cell]).toBe(observation.window.get(0, y, z, x));
    expect(row[210 + 4 * cell + 3]).toBeCloseTo(observation.window.get(5, y, z, x) / 63, 6);
  }
});

describe.each(BACKENDS)('on the %s backend', (backend) => {
  test.each(backend === 'native' ? (['flat', 'blocks'] as const) : (['flat'] as const))(
    'the network for %s gives the outputs of the plain one, and the gradient of finite differences',
    async (kind) => {
      await chooseBackend(backend);
      const env = make('FindWater-v1', { observation: kind, window: [3, 3, 5] });
      const inputs = new Inputs(inputShapeOf(env.describe()));
      const rows = new Float32Array(2 * inputs.width);
      for (const seed of [0, 1]) inputs.write(env.reset({ seed }).observation, rows, seed);
      const network = new Network({ input: inputs.shape, hidden: [6, 5], outputs: 3 });
      const random = new Random(0n, 'test');
      network.parameters.set(network.parameters.map(() => 0.4 * (random.float() - 0.5)));
      const plain = () =>
        [0, 1].flatMap((i) => [...network.forward(rows.subarray(i * inputs.width, (i + 1) * inputs.width))]);
      expect([...predict(network, rows)]).toEqual(closeTo(plain(), 5));

      const { gradient } = differentiate(network, rows, (outputs) => tf.sum(outputs));
      for (const [name, weights] of Object.entries(network.weights)) {
        const own = gradient.subarray(weights.byteOffset / 4).subarray(0, weights.length);
        const steepest = own.reduce((best, slope, i) => (Math.abs(slope) > Math.abs(own[best]) ? i : best), 0);
        const [was, step] = [weights[steepest], 0.002];
        const [above, below] = [was + step, was - step].map((weight) => {
          weights[steepest] = weight;
          return plain().reduce((sum, output) => sum + output);
        });
        weights[steepest] = was;
        expect((above - below) / (2 * step) / own[steepest], name).toBeCloseTo(1, 1);
      }
    },
  );
});

describe('an archive', () => {
  const arrays = { bytes: Uint8Array.of(1, 2, 3), reals: Float64Array.of(Math.PI), words: Uint32Array.of(7, 2 ** 31) };
  const file = encodeArchive('policy', { name: 'é' }, arrays);
  const decode = (bytes: Uint8Array) => decodeArchive('policy', z.object({ name: z.string() }), bytes, 'file');

  test('comes back as it was', () => {
    expect(decode(Buffer.from(file))).toEqual({ note: { name: 'é' }, arrays });
  });

  test('is refused with any bit changed, or cut anywhere', () => {
    const place = fc.nat(file.length - 1);
    fc.assert(
      fc.property(place, fc.nat(7), (at, bit) => {
        expect(() => decode(file.map((byte, i) => (i === at ? byte ^ (1 << bit) : byte)))).toThrow(InputError);
        expect(() => decode(file.subarray(0, at))).toThrow(/file: this policy is damaged/);
      }),
      { seed: 1, numRuns: 300 },
    );
  });

  test.each([
    ['overlap', '{}', { a: ['U8', 8], b: ['U8', 8] }, /its arrays do not fit/],
    ['end within a number', '{}', { a: ['F32', 3] }, /its arrays do not fit/],
    ['come with a broken note', '{', {}, /file: .*not valid JSON/],
  ])('whose arrays %s is refused, though its checksum matches', (_, note, ends, message) => {
    const entries = Object.fromEntries(
      Object.entries(ends).map(([name, [dtype, end]]) => [name, { dtype, shape: [], data_offsets: [0, end] }]),
    );
    const data = Buffer.alloc(8);
    const sha256 = createHash('sha256')
      .update(JSON.stringify([note, entries]))
      .update(data)
      .digest('hex');
    const header = JSON.stringify({
      __metadata__: { format: 'microplanet-policy', version: '1', note, sha256 },
      ...entries,
    });
    const length = new Uint8Array(BigUint64Array.of(BigInt(header.length)).buffer);
    expect(() => decode(Buffer.concat([length, Buffer.from(header), data]))).toThrow(message);
  });

  test('of another kind or version says so', () => {
    expect(() => decode(encodeArchive('checkpoint', {}, arrays))).toThrow(/expected a policy, not a .*checkpoint/);
    const newer = Buffer.from(Buffer.from(file).toString('latin1').replace('"version":"1"', '"version":"2"'), 'latin1');
    expect(() => decode(newer)).toThrow(/format version 2, and this release reads 1/);
  });
});

test.each([
  [{ hidden: [1e6, 1e6] }, /file: architecture.hidden\[0\]: .*2048/],
  [{ hidden: new Array(9).fill(1) }, /file: architecture.hidden: .*8/],
  [{ input: { vector: 1e12 } }, /file: it names more weights than it holds/],
  [{ input: { vector: 1, window: [1e5, 1e5, 1e5] } }, /file: it names more weights than it holds/],
])('a small policy file that claims the network %j is refused', (claim, message) => {
  const architecture = { input: { vector: 1 }, hidden: [], outputs: 1, ...claim };
  const file = encodeArchive('policy', { task: 'Thaw-v1', agent: 'ppo', steps: 1, options: {}, architecture }, {});
  expect(() => decodePolicy(file, 'file')).toThrow(message);
});
