import { afterAll, beforeAll, expect, test } from 'vitest';
import { Router } from 'zeromq';
import { type Client, connect, type Server, ServerError, serve } from '../../bridge/index.ts';
import { InputError, make, makeVec } from '../../index.ts';
import { Random } from '../../sim/random.ts';

const TASK = 'FindWater-v1';
let server: Server;
let client: Client;

/** Arrays become text, which is compared many times faster. */
const spelled = (result: unknown): string =>
  JSON.stringify(result, (_key, value) => {
    if (ArrayBuffer.isView(value)) return `${value.constructor.name} ${value}`;
    return value?.shape ? { shape: value.shape, data: value.data } : sorted(value);
  });
const sorted = (value: unknown): unknown =>
  value?.constructor === Object ? Object.fromEntries(Object.entries(value as object).sort()) : value;

beforeAll(async () => {
  server = await serve();
  client = await connect(server.endpoint);
});

afterAll(async () => {
  client.close();
  await server.close();
});

test('four busy clients each get what an env in this process gives', async () => {
  const kinds = ['blocks', 'packed', 'flat', 'text'] as const;
  await Promise.all(
    kinds.map(async (observation, i) => {
      const own = await connect(server.endpoint);
      const options = { observation, maxSteps: 25, reward: 'shaped', lawSplit: 'train' } as const;
      const [remote, local] = [await own.make(TASK, options), make(TASK, options)];
      expect(remote.observationSpace).toEqual(local.observationSpace);
      expect(remote.describe()).toEqual(local.describe());
      const seed = 2n ** 100n + BigInt(i);
      const random = new Random(seed, 'actions');
      const [got, wanted]: unknown[][] = [[await remote.reset({ seed })], [local.reset({ seed })]];
      for (let step = 0; step < 60; step++) {
        const action = random.int(local.actionSpace.n);
        const result = local.step(action);
        got.push(await remote.step(action));
        wanted.push(result);
        if (!result.terminated && !result.truncated) continue;
        got.push(await remote.reset());
        wanted.push(local.reset());
      }
      // Compared only now, to show that later steps left earlier results alone.
      expect(got.map(spelled)).toEqual(wanted.map(spelled));
      expect(await remote.hash()).toBe(local.hash());
      own.close();
    }),
  );
});

test('snapshots cross the bridge in both directions', async () => {
  const [remote, local] = [await client.make(TASK), make(TASK)];
  local.reset({ seed: 1 });
  expect(spelled(await remote.restore(local.snapshot(), { reseed: 4 }))).toBe(
    spelled(local.restore(local.snapshot(), { reseed: 4 })),
  );
  await remote.step(1);
  local.restore(await remote.snapshot());
  expect(local.hash()).toBe(await remote.hash());
  await expect(remote.step(-1)).rejects.toThrow(InputError);
  await remote.close();
  await remote.close();
  await expect(remote.step(0)).rejects.toThrow(/closed/);
});

test.each(['next-step', 'same-step'] as const)('a %s batch equals one in this process', async (autoreset) => {
  const options = { numEnvs: 3, threads: 0, autoreset, maxSteps: 4 };
  const [remote, local] = [await client.makeVec(TASK, options), await makeVec(TASK, options)];
  const random = new Random(0n, 'actions');
  const both = async (call: (envs: typeof remote | typeof local) => Promise<unknown>): Promise<void> =>
    expect(spelled(await call(remote))).toBe(spelled(await call(local)));
  await both((envs) => envs.reset({ seed: 7 }));
  // Stepping some alone makes the episodes end at different times.
  await both((envs) => envs.step([1, 2], { envs: [2, 0] }));
  for (let step = 0; step < 10; step++) {
    const actions = Int32Array.from({ length: 3 }, () => random.int(local.actionSpace.n));
    await both((envs) => envs.step(actions));
  }
  await both((envs) => envs.reset({ seed: [null, 2n ** 70n], envs: [1, 2] }));
  const snapshots = await remote.snapshot({ envs: [2] });
  await both((envs) => envs.restore(snapshots, { envs: [0], reseed: 1 }));
  await both((envs) => envs.hash());
  await Promise.all([remote.close(), local.close()]);
});

test('snapshots larger than a message are restored, all or none', async () => {
  const narrow = await serve({ maxMessage: 1024 });
  const own = await connect(narrow.endpoint);
  const [single, batch] = [await own.make(TASK), await own.makeVec(TASK, { numEnvs: 3, threads: 0 })];
  await batch.reset({ seed: 1 });
  const [snapshots, hashes] = [await batch.snapshot(), await batch.hash()];
  expect(snapshots[0].length).toBeGreaterThan(2048);
  await single.restore(snapshots[2]);
  expect(await single.hash()).toBe(hashes[2]);
  await expect(batch.restore([snapshots[1], new Uint8Array(), snapshots[0]])).rejects.toThrow(/not a snapshot/);
  expect(await batch.hash()).toEqual(hashes);
  await batch.restore(snapshots.toReversed());
  expect(await batch.hash()).toEqual(hashes.toReversed());
  own.close();
  await narrow.close();
});

test('an error arrives as data too, with its env', async () => {
  const batch = await client.makeVec(TASK, { numEnvs: 2, threads: 0, autoreset: 'disabled', maxSteps: 1 });
  await batch.reset({ seed: 0 });
  await batch.step([0], { envs: [1] });
  await expect(batch.step([0, 0])).rejects.toMatchObject({ fault: { code: 'episode-ended', env: 1 } });
  await expect(client.make(TASK, { maxSteps: 0 })).rejects.toMatchObject({ fault: { path: ['maxSteps'] } });
  await batch.close();
});

test('a server that is gone, absent or silent is an error and never a hang', async () => {
  const brief = await serve({ endpoint: 'tcp://127.0.0.1:*' });
  await expect(connect(brief.endpoint)).rejects.toThrow(/token/);
  const env = await (await connect(brief.endpoint, { token: brief.token })).make(TASK);
  await brief.close();
  await expect(env.reset()).rejects.toThrow(ServerError);
  await env.close();
  await expect(connect(`${server.endpoint}-absent`)).rejects.toThrow(/no server answers/);

  const silent = new Router({ linger: 0 });
  await silent.bind('tcp://127.0.0.1:*');
  await expect(connect(silent.lastEndpoint as string, { timeout: 0.1 })).rejects.toThrow(/no answer within 0.1 s/);
  silent.close();
});
