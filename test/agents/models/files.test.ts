import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { decodeArchive, encodeArchive } from '../../../agents/models/archive.ts';
import { policyOf } from '../../../agents/models/trained.ts';
import { InputError } from '../../../index.ts';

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
    const newer = Buffer.from(Buffer.from(file).toString('latin1').replace('"version":"2"', '"version":"3"'), 'latin1');
    expect(() => decode(newer)).toThrow(/format version 3, and this release reads 1 and 2/);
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
  expect(() => policyOf(file, 'file')).toThrow(message);
});
