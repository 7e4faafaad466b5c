import type { NdArray } from 'ndarray';
import { expect } from 'vitest';
import { make } from '../../../env/env.ts';
import type { VectorOptions } from '../../../env/vector/options.ts';
import type { VectorReset } from '../../../env/vector/presenter.ts';
import { makeVec } from '../../../env/vector/vector-env.ts';
import { Random } from '../../../sim/random.ts';

type Tree = Record<string, unknown>;

const isNdArray = (value: unknown): value is NdArray<Uint8Array> =>
  typeof value === 'object' && 'stride' in (value as Tree);
const mapTree = (tree: unknown, change: (value: unknown) => unknown): Tree =>
  Object.fromEntries(Object.entries(tree as Tree).map(([key, value]) => [key, change(value)]));
const bytesOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView): string =>
  Buffer.from(buffer, byteOffset, byteLength).toString('base64');

/** A single env's observation or info, in a form that is quick to compare. */
function plain(value: unknown): unknown {
  if (typeof value === 'boolean') return Number(value);
  if (typeof value !== 'object') return value;
  if (isNdArray(value)) return [value.shape, bytesOf(value.data)];
  return ArrayBuffer.isView(value) ? bytesOf(value) : mapTree(value, plain);
}

/** The same form, for one row of a batch's. */
function plainRow(value: unknown, row: number, rows: number): unknown {
  const cut = (array: Uint8Array): string =>
    bytesOf(array.subarray((row * array.length) / rows, ((row + 1) * array.length) / rows));
  if (isNdArray(value)) return [value.shape.slice(1), cut(value.data)];
  if (!Array.isArray(value) && !ArrayBuffer.isView(value)) return mapTree(value, (part) => plainRow(part, row, rows));
  const column = value as Uint8Array;
  return column.length === rows ? column[row] : cut(column);
}

export function expectRow(
  batch: Partial<VectorReset>,
  row: number,
  single: { observation: unknown; info: unknown },
): void {
  const { observation, info } = batch;
  expect(plainRow({ observation, info }, row, info?.steps.length ?? 0)).toEqual(
    plain({ observation: single.observation, info: single.info }),
  );
}

/** Plays a batch beside single envs and compares every result. Returns how the episodes ended. */
export async function playInLockstep(task: string, options: VectorOptions, steps: number) {
  const {
    numEnvs,
    threads: _threads,
    tasks: _modules,
    autoreset = 'next-step',
    reuseBuffers: _reuse,
    ...envOptions
  } = options;
  const seed = 2n ** 53n - 1n;
  const envs = await makeVec(task, options);
  const singles = Array.from({ length: numEnvs }, () => make(task, envOptions));
  const ended = singles.map(() => false);
  const endings = { terminated: 0, truncated: 0 };
  const random = new Random(1n, 'actions');

  const first = await envs.reset({ seed });
  for (const [i, single] of singles.entries()) expectRow(first, i, single.reset({ seed: seed + BigInt(i) }));
  for (let step = 0; step < steps; step++) {
    const actions = singles.map(() => random.int(envs.actionSpace.n));
    const result = await envs.step(actions);
    for (const [i, single] of singles.entries()) {
      const restarts = autoreset === 'next-step' && ended[i];
      const expected = restarts
        ? { ...single.reset(), reward: 0, terminated: false, truncated: false }
        : single.step(actions[i]);
      const { reward, terminated, truncated } = expected;
      expect([result.reward[i], result.terminated[i], result.truncated[i]]).toEqual([reward, +terminated, +truncated]);
      endings.terminated += +terminated;
      endings.truncated += +truncated;
      ended[i] = terminated || truncated;
      const keepsFinal = autoreset === 'same-step' && ended[i];
      if (keepsFinal) expectRow({ observation: result.finalObservation, info: result.finalInfo }, i, expected);
      else expect(result.finalInfo?.steps[i]).toBe(autoreset === 'same-step' ? 0 : undefined);
      expectRow(result, i, keepsFinal ? single.reset() : expected);
    }
    const toReset = autoreset === 'disabled' ? [...ended.keys()].filter((i) => ended[i]).reverse() : [];
    if (toReset.length > 0) {
      const fresh = await envs.reset({ envs: toReset });
      for (const [row, i] of toReset.entries()) expectRow(fresh, row, singles[i].reset());
    }
    // A hash costs as much as a hundred steps, and covers all that went before.
    if (step % 10 === 0 || step === steps - 1)
      expect(await envs.hash()).toEqual(singles.map((single) => single.hash()));
  }
  await envs.close();
  return endings;
}
