import { fileURLToPath } from 'node:url';
import { Worker } from 'node:worker_threads';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { make } from '../../../env/env.ts';
import { ACTION } from '../../../env/rules/actions.ts';
import type { VectorOptions } from '../../../env/vector/options.ts';
import { makeVec, type VectorEnv } from '../../../env/vector/vector-env.ts';
import { InputError } from '../../../sim/input/errors.ts';
import { expectRow, playInLockstep } from './lockstep.ts';

const TASK = 'Faulty-v0';
const tasks = [fileURLToPath(new URL('faulty-task.ts', import.meta.url))];
const { noop, north, south } = ACTION;

async function expectRefusal(call: Promise<unknown>, message: RegExp): Promise<void> {
  await expect(call).rejects.toThrow(message);
  await expect(call).rejects.toBeInstanceOf(InputError);
}

// Starting a worker is slow, so every pairing of threads and modes is left to vector-env.slow.ts.
test.each<Partial<VectorOptions>>([
  { threads: 2, autoreset: 'same-step' },
  { threads: 0, autoreset: 'next-step', reuseBuffers: true },
  { threads: 0, autoreset: 'same-step', reuseBuffers: true, observation: 'flat', lawSplit: 'train' },
  { threads: 0, autoreset: 'next-step', observation: 'text', stream: 3 },
  { threads: 0, autoreset: 'disabled', observation: 'packed', reuseBuffers: true },
])('env i equals a single env with seed + i at every step: %j', async (options) => {
  const { terminated, truncated } = await playInLockstep(TASK, { numEnvs: 5, tasks, ...options }, 25);
  expect(Math.min(terminated, truncated)).toBeGreaterThan(0);
});

describe('a batch on two threads', () => {
  let envs: VectorEnv;
  const options = { faults: true };
  const all = (action: number): number[] => Array(4).fill(action);
  beforeAll(async () => {
    envs = await makeVec(TASK, { numEnvs: 4, threads: 2, autoreset: 'disabled', tasks, ...options });
  });
  afterAll(() => envs.close());

  test('refuses bad input, and no env moves', async () => {
    await expectRefusal(envs.step(all(noop)), /env 0 has no episode; call reset/);
    await envs.reset({ seed: 0 });
    await envs.step([south], { envs: [3] });
    const before = await envs.hash();
    await expectRefusal(envs.step(all(noop)), /env 3: the episode has ended/);
    await expectRefusal(envs.step([noop, 999], { envs: [0, 1] }), /env 1: action: 999 is out of range/);
    await expectRefusal(envs.step([0.5], { envs: [0] }), /0\.5/);
    await expectRefusal(envs.step([noop]), /array of 4 actions/);
    await expectRefusal(envs.step([noop, noop], { envs: [1, 1] }), /different env numbers from 0 to 3/);
    await expectRefusal(envs.reset({ envs: [4] }), /from 0 to 3/);
    await expectRefusal(envs.reset({ seed: [1, 2, 3, -4] }), /non-negative/);
    await expectRefusal(envs.reset({ seeds: 1 } as never), /seeds/);
    await expectRefusal(envs.step(all(noop), { env: [3, 2, 1, 0] } as never), /step: .*"env"/);
    await expectRefusal(envs.save([0] as never), /save: .*expected object/);
    await expectRefusal(envs.reset({ seed: Int32Array.of(1, 2, 3, 4) as never }), /plain array/);
    await expectRefusal(envs.receive(), /call send/);
    expect(await envs.hash()).toEqual(before);
  });

  test('resets and steps chosen envs, and leaves the others and earlier results alone', async () => {
    const first = await envs.reset({ seed: [5, 6, 7, 8] });
    const before = await envs.hash();
    const single = make(TASK, options);
    expectRow(await envs.reset({ seed: 10, envs: [3, 0] }), 0, single.reset({ seed: 13 }));
    expectRow(await envs.step([noop, north], { envs: [0, 3] }), 1, single.step(north));
    expect(await envs.hash({ envs: [1, 2, 3] })).toEqual([before[1], before[2], single.hash()]);
    expectRow(first, 3, single.reset({ seed: 8 }));
  });

  test('sends its threads no message for a step', async () => {
    await envs.reset({ seed: 0 });
    const posts = vi.spyOn(Worker.prototype, 'postMessage');
    await envs.step(all(north));
    expect(posts.mock.calls).toEqual([]);
    posts.mockRestore();
  });

  test('steps one half while the other is out', async () => {
    await envs.reset({ seed: 0 });
    envs.send([north, north], { envs: [2, 3] });
    envs.send([south, noop], { envs: [0, 1] });
    await expectRefusal(envs.reset({ envs: [2] }), /env 2 is busy/);
    const upper = await envs.receive();
    envs.send([noop, noop], { envs: upper.envs });
    expect(await envs.receive()).toMatchObject({ envs: [0, 1], terminated: Uint8Array.of(1, 0) });
    const single = make(TASK, options);
    single.reset({ seed: 3 });
    expectRow(upper, 1, single.step(north));
    expectRow(await envs.receive(), 1, single.step(noop));
  });

  test('restores one env into all, from a snapshot or a saved copy', async () => {
    await envs.reset({ seed: 0 });
    const [root] = await envs.hash({ envs: [1] });
    const [snapshot] = await envs.snapshot({ envs: [1] });
    const [saved] = await envs.save({ envs: [1] });
    const single = make(TASK, options);
    for (const from of [snapshot, saved]) {
      await envs.reset({ seed: 100 });
      expectRow(await envs.restore(Array(4).fill(from)), 2, single.restore(snapshot));
      expect(await envs.hash()).toEqual(Array(4).fill(root));
    }
    await envs.restore([saved], { envs: [2], reseed: 7 });
    single.restore(snapshot, { reseed: 9 });
    const before = await envs.hash();
    expect(before[2]).toBe(single.hash());

    await expectRefusal(envs.restore([snapshot, snapshot.slice(0, -9)], { envs: [2, 3] }), /^env 3: /);
    const pending = envs.restore([saved, snapshot], { envs: [1, 2] });
    saved.free();
    await expectRefusal(pending, /freed/);
    await expectRefusal(envs.restore([saved], { envs: [2] }), /freed/);
    expect(await envs.hash()).toEqual(before);
  });

  test('keeps a copy that is freed while another thread is yet to restore it', async () => {
    await envs.reset({ seed: 0 });
    const [wanted] = await envs.hash({ envs: [0] });
    const [saved] = await envs.save({ envs: [0] });
    await envs.step(all(north));
    const restoring = envs.restore([saved, saved], { envs: [1, 2] });
    saved.free();
    await Promise.all([envs.save({ envs: [0] }), restoring]);
    expect(await envs.hash({ envs: [1, 2] })).toEqual([wanted, wanted]);
  });

  test('passes on an error from a worker, and goes on once that env is reset', async () => {
    await envs.reset({ seed: 0 });
    const error = await envs.step([noop, ACTION.eat, ACTION.eat, noop]).catch((thrown) => thrown);
    expect(error).toMatchObject({ name: 'Error', message: 'env 1: nothing to eat' });
    expect(error.stack).toContain('faulty-task.ts');
    await expectRefusal(envs.step(all(noop)), /env 1 has no episode/);
    await envs.reset({ envs: [1, 2] });
    expect([...(await envs.step(all(noop))).info.steps]).toEqual([2, 1, 1, 2]);
  });

  test('reports a worker that dies, and closes while another is stuck', async () => {
    await envs.reset({ seed: 0 });
    await expect(envs.step([ACTION.plant], { envs: [0] })).rejects.toThrow(/died \(exit code 3\)/);
    await expect(envs.reset()).rejects.toThrow(/died/);
    const stuck = expectRefusal(envs.step([ACTION.drink], { envs: [1] }), /closed before this call finished/);
    await envs.close();
    await stuck;
    await expectRefusal(envs.hash(), /is closed/);
  });
});

test('streams share no episode, even where their seeds overlap', async () => {
  const windows = new Set<string>();
  for (const stream of [0, 1]) {
    const envs = await makeVec('FindWater-v1', { numEnvs: 3, threads: 0, stream, observation: 'text' });
    for (const text of (await envs.reset({ seed: stream })).observation) windows.add(text);
  }
  expect(windows.size).toBe(6);
});

test('refuses bad options, and a batch past its memory', async () => {
  await expectRefusal(makeVec('FindWater-v1', { numEnvs: 0 }), /numEnvs: must be a whole number from 1/);
  await expectRefusal(makeVec('FindWater-v1', { numEnvs: 2, thread: 2 } as never), /thread/);
  await expectRefusal(makeVec('FindWater-v1', { numEnvs: 2, tasks: ['no-such.js'] }), /no-such\.js/);
  const planet = { oreHooks: { veto: () => true } };
  await expectRefusal(makeVec('FindWater-v1', { numEnvs: 2, threads: 1, planet }), /cannot be sent to a worker/);
  await expectRefusal(
    makeVec('FindWater-v1', { numEnvs: 8000, maxMemory: 1 << 28 }),
    /over the limit of 256 MiB; ask for at most/,
  );
});
