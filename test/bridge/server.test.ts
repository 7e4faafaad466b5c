import { afterEach, describe, expect, test, vi } from 'vitest';
import { MAX_IN_FLIGHT } from '../../bridge/protocol.ts';
import { type Server, type ServerOptions, serve } from '../../bridge/server.ts';
import { Engine } from '../../env/core/engine.ts';
import { make } from '../../index.ts';
import { MATERIAL } from '../../sim/materials.ts';
import { KeptChunk } from '../../sim/store/kept-chunk.ts';
import { RawClient } from './raw-client.ts';

const TASK = 'FindWater-v1';
const MIB = 1 << 20;
let server: Server;
const clients: RawClient[] = [];

async function start(options?: ServerOptions): Promise<void> {
  server = await serve(options);
}

async function join(): Promise<RawClient> {
  clients.push(await RawClient.greeted(server.endpoint));
  return clients[clients.length - 1];
}

/** A client whose env 1 is in an episode. */
async function playing(): Promise<RawClient> {
  const client = await join();
  await client.ask({ type: 'make', task: TASK, options: { maxSteps: 2 } });
  await client.ask({ type: 'reset', env: 1, seed: 5 });
  return client;
}

const hashOf = async (client: RawClient): Promise<string> => (await client.ask({ type: 'hash', env: 1 })).hashes[0];
const refusal = (code: string, cause: RegExp) =>
  expect.objectContaining({ code, message: expect.stringMatching(cause) });

afterEach(async () => {
  for (const client of clients.splice(0)) client.socket.close();
  await server.close();
});

test('a frame can be read with nothing but the columns that make returned', async () => {
  await start();
  const client = await join();
  const { env, rows, columns } = await client.ask({ type: 'make', task: TASK, options: { reward: 'shaped' } });
  await client.ask({ type: 'reset', env, seed: '18446744073709551617' });
  const [frame] = (await client.ask({ type: 'step', env, actions: [2] })).frames;

  const types = { uint8: Uint8Array, float32: Float32Array, float64: Float64Array };
  const read: Record<string, number[]> = {};
  const bytes = new Uint8Array(frame).buffer;
  let offset = 0;
  for (const { name, dtype, shape } of columns as { name: string; dtype: keyof typeof types; shape: number[] }[]) {
    const array = new types[dtype](
      bytes,
      offset,
      shape.reduce((a, b) => a * b, rows),
    );
    read[name] = [...array];
    offset += Math.ceil(array.byteLength / 8) * 8;
  }
  expect(offset).toBe(frame.length);

  const local = make(TASK, { reward: 'shaped' });
  local.reset({ seed: 2n ** 64n + 1n });
  const { observation, reward, info } = local.step(2);
  expect(read).toEqual({
    window: [...observation.window.data],
    self: [...observation.self.data],
    reward: [reward],
    terminated: [0],
    truncated: [0],
    action_mask: [...info.action_mask],
    info: [info.action_result, 0, 1, info.sparse_reward],
  });
});

describe('a bad request names its cause and changes nothing', () => {
  test('in an episode', async () => {
    await start();
    const client = await playing();
    const before = await hashOf(client);
    const box = { env: 1, origin: [0, 0, 0], size: [2, 2, 2] };
    const requests: [object, RegExp][] = [
      [{ type: 'step', env: 1, actions: [999] }, /999 is out of range/],
      [{ type: 'step', env: 1, actions: [1.5] }, /actions\[0\]/],
      [{ type: 'step', env: 1, actions: [] }, /expected 1 actions/],
      [{ type: 'step', env: 1, actions: [0], extra: true }, /extra/],
      [{ type: 'step', env: 2, actions: [0] }, /no env 2/],
      [{ type: 'reset', env: 1, seed: -1 }, /seed/],
      [{ type: 'reset', env: 1, seed: 2 ** 60 }, /seed/],
      [{ type: 'reset', env: 1, envs: [0] }, /batches only/],
      [{ type: 'restore', env: 1 }, /takes 1 frames/],
      [{ type: 'restore', env: 1, saved: 7 }, /no saved state 7/],
      [{ type: 'read', ...box, size: [4096, 256, 4096] }, /at most 4194304 blocks/],
      [{ type: 'set', ...box, block: { material: 'cheese' } }, /cheese/],
      [{ type: 'set', ...box, origin: [0, 31, 0], block: { material: 'stone' } }, /y runs from 0 to 31/],
      [{ type: 'make', task: 'Nope-v0' }, /unknown task "Nope-v0"/],
      [{ type: 'make', task: TASK, options: { colour: 1 } }, /unknown option "colour"/],
      [{ type: 'make', task: TASK, options: { tasks: ['x.js'] }, batch: { numEnvs: 1 } }, /unknown option/],
      [{ type: 'make', task: TASK, options: { worldSeed: '1'.repeat(4001) } }, /at most 4000 digits/],
      [{ type: 'fly' }, /type/],
    ];
    for (const [request, cause] of requests) expect((await client.ask(request)).error).toEqual(refusal('input', cause));
    for (const text of ['', '{"id":', 'null', '[]', '\u0000']) {
      expect(await client.exchange([text])).toMatchObject({ id: null, error: refusal('input', /^header: /) });
    }
    expect(await hashOf(client)).toBe(before);
  });

  test('out of order', async () => {
    await start();
    const client = await playing();
    const step = { type: 'step', env: 1, actions: [0] };
    await client.ask(step);
    await client.ask(step);
    const ended = await hashOf(client);
    expect((await client.ask(step)).error).toEqual(refusal('input', /after the episode ended/));
    expect(await hashOf(client)).toBe(ended);
    await client.ask({ type: 'make', task: TASK });
    expect((await client.ask({ ...step, env: 2 })).error).toEqual(refusal('input', /before reset/));
  });
});

test('nothing is served before a greeting with the right version and, on TCP, the token', async () => {
  await start({ endpoint: 'tcp://127.0.0.1:*' });
  const client = new RawClient(server.endpoint);
  clients.push(client);
  const { token } = server;
  expect(token).toMatch(/^[0-9a-f]{32}$/);
  const greetings: [object, RegExp][] = [
    [{ version: 1 }, /token/],
    [{ version: 1, token: 'wrong' }, /token/],
    [{ version: 3, token, newField: true }, /version 3 and the server version 2/],
  ];
  for (const [greeting, cause] of greetings) {
    expect((await client.ask({ type: 'hello', ...greeting })).error).toEqual(refusal('protocol', cause));
    expect((await client.ask({ type: 'make', task: TASK })).error).toEqual(refusal('protocol', /hello first/));
  }
  expect((await client.ask({ type: 'hello', version: 1, token })).tasks).toContain(TASK);
  await expect(serve({ endpoint: server.endpoint })).rejects.toThrow(/cannot listen on .*in use/);
});

test('a client reaches only its own envs', async () => {
  await start();
  const [owner, other] = [await playing(), await join()];
  const before = await hashOf(owner);
  for (const request of [{ type: 'step', actions: [1] }, { type: 'snapshot' }, { type: 'close' }]) {
    expect((await other.ask({ ...request, env: 1 })).error).toEqual(refusal('input', /no env 1/));
  }
  expect(await hashOf(owner)).toBe(before);
});

test.each([undefined, 'tcp://127.0.0.1:*'])('the envs of a vanished client are freed (%s)', async (endpoint) => {
  await start({ endpoint, maxEnvs: 3 });
  const [leaver, stayer] = [await join(), await join()];
  for (const client of clients) await client.ask({ type: 'hello', version: 1, token: server.token });
  const two = { type: 'make', task: TASK, batch: { numEnvs: 2, threads: 0 } };
  expect((await leaver.ask(two)).rows).toBe(2);
  expect((await stayer.ask(two)).error).toEqual(refusal('limit', /limit of 3, with 2 open.*--max-envs/));
  leaver.socket.close();
  await vi.waitFor(async () => expect((await stayer.ask(two)).rows).toBe(2), 10_000);
});

test('saved states and batches count toward the memory limit', async () => {
  await start({ maxMemory: 8 * MIB });
  const client = await playing();
  const tooMuch = refusal('limit', /memory limit of 8 MiB/);
  expect((await client.ask({ type: 'make', task: TASK, batch: { numEnvs: 1000 } })).error).toEqual(tooMuch);
  const replies = [];
  for (let i = 0; i < 64; i++) replies.push(await client.ask({ type: 'save', env: 1 }));
  expect(replies[0].saved).toBe(1);
  expect(replies[63].error).toEqual(tooMuch);
  await client.ask({ type: 'free', env: 1, saved: [1] });
  expect((await client.ask({ type: 'save', env: 1 })).error).toBeUndefined();
});

test('visited chunks count toward the memory limit, once for all the saved states that hold them', async () => {
  await start({ maxMemory: 16 * MIB });
  const client = await join();
  const planet = { preset: 'void', size: 64, height: 16, memoryBudget: MIB };
  await client.ask({ type: 'make', task: 'Sandbox-v1', options: { planet } });
  const countSaves = async (visitsAnew: boolean): Promise<number> => {
    const saved: number[] = [];
    for (let isFull = false; !isFull; ) {
      if (visitsAnew || saved.length === 0) {
        await client.ask({ type: 'reset', env: 1, seed: 0 });
        await client.ask({ type: 'set', env: 1, origin: [0, 9, 64], size: [400, 1, 1], block: { material: 'stone' } });
      }
      const reply = await client.ask({ type: 'save', env: 1 });
      isFull = reply.error?.code === 'limit';
      if (!isFull) saved.push(reply.saved);
    }
    await client.ask({ type: 'free', env: 1, saved });
    return saved.length;
  };
  const [sharing, apart] = [await countSaves(false), await countSaves(true)];
  expect(apart).toBeGreaterThan(1);
  expect(apart).toBeLessThan(sharing);
  expect(await countSaves(false)).toBe(sharing);
});

test('an upload is booked until it is used or dropped, and its pieces must come in order', async () => {
  await start({ maxMemory: 8 * MIB });
  const [client, other] = [await playing(), await playing()];
  const upload = async (from: RawClient, index: number, offset: number, size: number) =>
    (await from.ask({ type: 'upload', env: 1, index, offset, size }, new Uint8Array(10))).error;
  const restore = async () => (await client.ask({ type: 'restore', env: 1, uploaded: true })).error;
  expect(await restore()).toEqual(refusal('input', /nothing has been uploaded/));
  expect(await upload(client, 0, 0, 4 * MIB)).toBeUndefined();
  expect(await upload(other, 0, 0, 4 * MIB)).toEqual(refusal('limit', /memory limit/));
  expect(await upload(client, 0, 0, 4 * MIB)).toBeUndefined();
  expect(await restore()).toEqual(refusal('input', /lacks its last/));
  expect(await upload(other, 0, 0, 4 * MIB)).toBeUndefined();
  expect(await upload(other, 0, 20, 4 * MIB)).toEqual(refusal('input', /does not follow/));
  expect(await upload(client, 0, 0, 5)).toEqual(refusal('input', /does not follow/));
  expect(await upload(client, 0, 0, 10)).toBeUndefined();
  expect(await upload(client, 1, 0, 10)).toEqual(refusal('input', /at most 1 snapshots/));
});

test.each([undefined, { numEnvs: 2, threads: 1 }])(
  'a binary step is the step that JSON asks for, with batch %j',
  async (batch) => {
    await start();
    const [client, twin] = [await join(), await join()];
    for (const each of [client, twin]) {
      await each.ask({ type: 'make', task: TASK, batch });
      await each.ask({ type: 'reset', env: 1, seed: 0 });
    }
    const members = batch ? [1] : [];
    const binary = Float64Array.of(0, 3, 1, members.length, ...members, 2);
    const wanted = await twin.exchange([
      JSON.stringify({ id: 3, type: 'step', env: 1, envs: batch && members, actions: [2] }),
    ]);
    expect(wanted.frames).toHaveLength(1);
    expect(await client.exchange([new Uint8Array(binary.buffer)])).toEqual(wanted);
  },
);

test('the limit on a message counts all its frames', async () => {
  await start({ maxMessage: 4096 });
  const client = await playing();
  const frames = Array.from({ length: 5 }, () => new Uint8Array(1000));
  expect((await client.ask({ type: 'restore', env: 1 }, ...frames)).error).toEqual(refusal('limit', /limit of 4096/));
  expect(await hashOf(client)).toMatch(/^[0-9a-f]+$/);
});

test('requests sent without waiting are carried out in order', async () => {
  await start();
  const client = await join();
  const requests = [
    { type: 'make', task: TASK, batch: { numEnvs: 1, threads: 0 } },
    { type: 'reset', env: 1, seed: 9 },
    ...[1, 2, 3].map((action) => ({ type: 'step', env: 1, actions: [action] })),
    { type: 'hash', env: 1 },
  ];
  for (const [id, request] of requests.entries()) await client.socket.send(JSON.stringify({ id, ...request }));
  const replies = [];
  for (const _ of requests) replies.push(await client.receive());
  const local = make(TASK);
  local.reset({ seed: 9 });
  for (const action of [1, 2, 3]) {
    const { data } = local.step(action).observation.window;
    expect(replies[action + 1].frames[0].subarray(0, data.length).equals(data)).toBe(true);
  }
  expect(replies.map(({ id }) => id)).toEqual([...requests.keys()]);
  expect(replies[5].hashes).toEqual([local.hash()]);
});

test('busy clients leave the event loop its turns, on which the threads of batches are heard', async () => {
  await start();
  const busy = [await playing(), await playing(), await playing(), await playing()];
  let [sinceTurn, longest] = [0, 0];
  const { hash } = Engine.prototype;
  const hashing = vi.spyOn(Engine.prototype, 'hash').mockImplementation(function (this: Engine) {
    if (sinceTurn === 0) setImmediate(() => (sinceTurn = 0));
    longest = Math.max(longest, ++sinceTurn);
    return hash.call(this);
  });
  const senders = busy.flatMap((client) => Array<RawClient>(MAX_IN_FLIGHT).fill(client));
  for (const [id, { socket }] of senders.entries()) await socket.send(JSON.stringify({ id, type: 'hash', env: 1 }));
  for (const client of senders) expect((await client.receive()).hashes).toHaveLength(1);
  hashing.mockRestore();
  expect(longest).toBeLessThanOrEqual(MAX_IN_FLIGHT);
});

test('a wide box is filled and read without going back to each chunk for every row', async () => {
  await start();
  const client = await join();
  const planet = { preset: 'void', size: 16, height: 16, cacheChunks: 10, memoryBudget: 20 * 16 ** 3 * 4 };
  await client.ask({ type: 'make', task: 'Sandbox-v1', options: { planet } });
  await client.ask({ type: 'reset', env: 1, seed: 0 });
  const box = { env: 1, origin: [3, 9, 64], size: [250, 2, 32] };
  const expansions = vi.spyOn(KeptChunk.prototype, 'copyTo');
  await client.ask({ type: 'set', ...box, block: { material: 'stone' } });
  const { frames } = await client.ask({ type: 'read', ...box });
  const { length } = expansions.mock.calls;
  expansions.mockRestore();
  expect(new Set(frames[0].subarray(0, 250 * 2 * 32))).toEqual(new Set([MATERIAL.stone]));
  // The box lies in 32 chunks.
  expect(length).toBeLessThan(64);
});
