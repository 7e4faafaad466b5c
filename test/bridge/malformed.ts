/** Sends a server generated nonsense while another client plays, and checks that neither is the worse for it. */
import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { expect, vi } from 'vitest';
import { connect } from '../../bridge/index.ts';
import { serveWithExperts } from '../../bridge/server.ts';
import { locate } from '../../env/node/locate.ts';
import { make } from '../../index.ts';
import { MATERIAL } from '../../sim/materials.ts';
import { RawClient } from './raw-client.ts';

const TASK = 'FindWater-v1';
const [SINGLE, BATCH] = [1, 2];
const CHECKSUM_BYTES = 32;
const ROUND = 100;

type Message = (string | Uint8Array)[];

const box = { origin: [0, 20, 0], size: [2, 2, 2] };
const WELL_FORMED = [
  { type: 'hello', version: 1 },
  { type: 'make', task: TASK, options: {} },
  { type: 'make', task: TASK, batch: { numEnvs: 1, threads: 0 } },
  { type: 'reset', env: SINGLE, seed: 1 },
  { type: 'reset', env: BATCH, envs: [1], seeds: [1] },
  { type: 'make', task: [TASK, TASK], batch: { numEnvs: 2, threads: 0 } },
  { type: 'reset', env: SINGLE, seed: 1, options: { difficulty: 'easy' } },
  { type: 'reset', env: BATCH, seed: 1, options: [{ laws: { wind: 0 } }, null] },
  { type: 'queue', env: SINGLE, options: { maxSteps: 9 } },
  { type: 'queue', env: BATCH, envs: [1], options: [{ worldSeed: '3' }] },
  { type: 'episodes', env: SINGLE, with: ['seeds'] },
  { type: 'episodes', env: BATCH, envs: [0], with: ['options', 'queued'] },
  { type: 'record', env: SINGLE, on: false },
  { type: 'step', env: SINGLE, actions: [0] },
  { type: 'step', env: BATCH, envs: [0, 1], actions: [0, 0] },
  { type: 'restore', env: SINGLE, saved: 1, reseed: 1 },
  { type: 'snapshot', env: BATCH, envs: [0] },
  { type: 'render', env: SINGLE, options: { width: 64, height: 64 } },
  { type: 'render', env: BATCH, envs: [1], text: true },
  { type: 'free', env: SINGLE, saved: [2] },
  { type: 'get', env: SINGLE, position: [0, 0, 0] },
  { type: 'read', env: SINGLE, ...box, packed: true },
  { type: 'set', env: SINGLE, ...box, block: { material: 'water', level: 3 } },
  { type: 'make', task: 'Commons-v1', batch: { numEnvs: 1, threads: 0, parallel: true } },
  { type: 'save', env: BATCH, envs: [1], free: [2] },
  { type: 'restore', env: BATCH, envs: [0], saved: [1] },
  { type: 'free', env: BATCH, saved: [2] },
  { type: 'observe', env: BATCH, envs: [0] },
  { type: 'locate', env: BATCH, envs: [0] },
  { type: 'state', env: BATCH, envs: [0] },
  { type: 'expert', env: SINGLE },
  { type: 'expert', env: BATCH, envs: [0], name: 'greedy' },
  { type: 'tick', env: SINGLE, ticks: 1 },
  { type: 'tick', env: BATCH, envs: [1], ticks: 1 },
  { type: 'read', env: BATCH, origins: [box.origin, box.origin], size: box.size },
  { type: 'write', env: SINGLE, ...box, packed: true },
];
const BINARY_STEPS = [
  [0, 1, SINGLE, 0, 1],
  [0, 1, BATCH, 0, 1, 2],
  [0, 1, BATCH, 1, 1, 2],
];
const BOX_BYTES = 4 * 2 * 2 * 2;
const STONE_BOX = new Uint8Array(new Uint32Array(BOX_BYTES / 4).fill(MATERIAL.stone).buffer);
const OPTIONS =
  'planet laws observation window hide worldSeed split lawSplit stream maxSteps difficulty __proto__'.split(' ');
const NESTED = 'preset size height liveRadius surfaceRule ores flow dayLength material level celsius'.split(' ');

const edge = fc.constantFrom(-1, 0.5, 2 ** 31, 2 ** 53, 1e300, '', 'constructor', null, [], [-1], [1e9, 1e9, 1e9]);
const plain = fc.oneof(edge, fc.jsonValue({ maxDepth: 2 }));
const junk = fc.oneof(plain, fc.dictionary(fc.constantFrom(...NESTED), plain, { maxKeys: 2 }));
const bytes = fc.uint8Array({ maxLength: 64 });
const header = (fields: object): string => JSON.stringify({ id: 1, ...fields });

const asBytes = (numbers: number[]): Uint8Array => new Uint8Array(Float64Array.from(numbers).buffer);

function signed(body: Uint8Array): Uint8Array {
  return Buffer.concat([body, createHash('sha256').update(body).digest()]);
}

function messages(snapshot: Uint8Array): fc.Arbitrary<Message> {
  const request = fc.constantFrom(...WELL_FORMED);
  const place = fc.nat(snapshot.length - CHECKSUM_BYTES - 1);
  const changed = fc.tuple(place, fc.integer({ min: 1, max: 255 })).map(([at, bits]) => {
    const copy = snapshot.slice();
    copy[at] ^= bits;
    return copy;
  });
  const cut = place.map((at) => snapshot.slice(0, at));
  // With a true checksum, the damage gets as far as the decoders.
  const resigned = fc
    .oneof(
      changed.map((copy) => copy.subarray(0, -CHECKSUM_BYTES)),
      cut,
    )
    .map(signed);
  return fc.oneof(
    fc.array(bytes, { minLength: 1, maxLength: 3 }),
    fc
      .tuple(fc.constantFrom(...BINARY_STEPS), fc.nat(6), fc.oneof(fc.double(), fc.integer({ min: -1, max: 30 })))
      .map(([step, at, value]) => [asBytes(step.toSpliced(at, 1, value))]),
    fc.tuple(fc.constantFrom(...BINARY_STEPS), fc.nat(47)).map(([step, length]) => [asBytes(step).slice(0, length)]),
    fc
      .oneof(edge, fc.array(fc.nat(3), { maxLength: 3 }))
      .map((saved) => [header({ type: 'restore', env: BATCH, saved })]),
    // The first env's blocks are sound.
    fc
      .uint8Array({ minLength: BOX_BYTES, maxLength: BOX_BYTES })
      .map((words) => [header({ type: 'write', env: BATCH, ...box, packed: true }), STONE_BOX, words]),
    fc.jsonValue().map((value) => [JSON.stringify(value)]),
    fc.tuple(request, fc.nat(20)).map(([fields, length]) => [header(fields).slice(0, length)]),
    fc.tuple(request, bytes).map(([fields, frame]) => [header(fields), frame]),
    fc.tuple(request, fc.nat(), junk).map(([fields, pick, value]) => {
      const keys = Object.keys(fields);
      return [header({ ...fields, [keys[pick % keys.length]]: value })];
    }),
    fc
      .tuple(fc.constantFrom(...OPTIONS), junk)
      .map(([name, value]) => [header({ type: 'make', task: TASK, options: { [name]: value } })]),
    // In the batch the first entry is sound, so a refusal that came too late would show in that env.
    fc
      .tuple(fc.constantFrom('reset', 'queue'), fc.constantFrom(SINGLE, BATCH), fc.constantFrom(...OPTIONS), junk)
      .map(([type, env, name, value]) => {
        const options = { [name]: value };
        return [header({ type, env, options: env === SINGLE ? options : [{ maxSteps: 7 }, options] })];
      }),
    fc
      .tuple(fc.constantFrom({ env: SINGLE }, { env: BATCH, envs: [1] }), fc.oneof(changed, cut, resigned))
      .map(([target, frame]) => [header({ type: 'restore', ...target }), frame]),
  );
}

async function withEnvs(endpoint: string): Promise<RawClient> {
  const client = await RawClient.greeted(endpoint);
  await client.ask({ type: 'make', task: TASK });
  await client.ask({ type: 'make', task: TASK, batch: { numEnvs: 2, threads: 0 } });
  for (const env of [SINGLE, BATCH]) await client.ask({ type: 'reset', env, seed: 0 });
  await client.ask({ type: 'save', env: BATCH });
  return client;
}

async function stateOf(client: RawClient): Promise<unknown[]> {
  const state = [];
  for (const env of [SINGLE, BATCH]) {
    const { options, queued } = await client.ask({ type: 'episodes', env, with: ['options', 'queued'] });
    state.push(options, queued, (await client.ask({ type: 'hash', env })).hashes);
  }
  return state;
}

/** Goes on until `count` messages have been refused. Some come out well formed by chance, and are not counted. */
export async function withstand(count: number): Promise<void> {
  const logged = vi.spyOn(console, 'error');
  const server = await serveWithExperts({}, locate('#experts'));
  // The control is sent only what was accepted, so the two agree as long as refusals change nothing.
  const [sender, control] = [await withEnvs(server.endpoint), await withEnvs(server.endpoint)];
  const client = await connect(server.endpoint);
  const [bystander, twin] = [await client.make(TASK), make(TASK)];
  twin.reset({ seed: 3 });
  await bystander.reset({ seed: 3 });
  const arbitrary = messages(twin.snapshot());

  let refused = 0;
  for (let seed = 0; refused < count; seed++) {
    for (const message of fc.sample(arbitrary, { seed, numRuns: ROUND })) {
      const { error, env } = await sender.exchange(message);
      expect(error?.code, `${message[0]}: ${error?.message}`).not.toBe('internal');
      if (error) refused++;
      else if (env) await sender.ask({ type: 'close', env });
      else await control.exchange(message);
    }
    expect(await stateOf(sender)).toEqual(await stateOf(control));
    await bystander.step(seed % 5);
    const { terminated, truncated } = twin.step(seed % 5);
    expect(await bystander.hash()).toBe(twin.hash());
    if (terminated || truncated) await Promise.all([bystander.reset(), twin.reset()]);
  }
  expect(logged).not.toHaveBeenCalled();
  for (const { socket } of [sender, control]) socket.close();
  client.close();
  await server.close();
}
