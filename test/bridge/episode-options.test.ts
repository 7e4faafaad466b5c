import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { connect, type ServerOptions, serve } from '../../bridge/index.ts';
import { Scribe } from '../../env/state/recording.ts';
import { make, makeVec } from '../../index.ts';
import { RawClient } from './raw-client.ts';

const MIB = 1 << 20;
const EASY = { difficulty: 'easy', laws: { seepage: 0.25 }, worldSeed: String(2n ** 70n) } as const;

async function start(options?: ServerOptions) {
  const server = await serve(options);
  const [client, raw] = [await connect(server.endpoint), await RawClient.greeted(server.endpoint)];
  onTestFinished(async () => {
    client.close();
    raw.socket.close();
    await server.close();
  });
  return { client, raw };
}

test('a remote env takes options as one in this process does', async () => {
  const { client } = await start();
  const [remote, local] = [await client.make('Thaw-v1'), make('Thaw-v1')];
  for (const request of [{ seed: 1, options: EASY }, {}]) {
    await Promise.all([remote.reset(request), local.reset(request)]);
    expect([await remote.hash(), await remote.episodeSeed(), await remote.episodeOptions()]).toEqual([
      local.hash(),
      local.episodeSeed,
      local.episodeOptions,
    ]);
    await Promise.all([remote.queue({ maxSteps: 4 }), local.queue({ maxSteps: 4 })]);
  }
  await expect(remote.reset({ option: EASY } as object)).rejects.toThrow('"option"');
});

test('a remote mixed batch equals one in this process', async () => {
  const { client } = await start();
  const [tasks, options] = [
    ['FindWater-v1', 'Irrigate-v1'],
    { numEnvs: 3, threads: 0, maxSteps: 1, observation: 'text' } as const,
  ];
  const play = async (envs: Awaited<ReturnType<typeof client.makeVec<'text'> | typeof makeVec<'text'>>>) => [
    envs.describe(1),
    await envs.reset({ seed: 0, options: [EASY, null, { maxSteps: 5 }] }),
    await envs.queue([EASY], { envs: [1] }),
    await envs.step([0, 0, 0]),
    await envs.step([0, 0, 0]),
    await envs.episodeSeeds(),
    await envs.episodeOptions({ envs: [1, 2] }),
    await envs.hash(),
  ];
  const played = await play(await client.makeVec(tasks, options));
  expect(played).toEqual(await play(await makeVec(tasks, options)));
  expect(played).toContainEqual([EASY, { maxSteps: 5 }]);
});

test('the client reads the files that options name, and the server reads none', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'episode-options-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const legend = join(folder, 'cold.json');
  writeFileSync(legend, '{"celsius": -10}');
  const { client, raw } = await start();
  const remote = await client.make('Map-v1');
  await remote.reset({ options: { legend } });
  expect(await remote.episodeOptions()).toEqual({ legend: { celsius: -10 } });
  for (const batch of [undefined, { numEnvs: 1, threads: 0 }]) {
    const { env } = await raw.ask({ type: 'make', task: 'Map-v1', batch });
    for (const type of ['reset', 'queue']) {
      expect((await raw.ask({ type, env, options: { legend } })).error.message).toMatch(/a path is never read/);
    }
  }
});

/** A legend that takes about so many MiB of a server's memory. */
const bulky = (mebibytes: number) => ({ legend: { areas: new Array(mebibytes * 3300).fill({ from: [0, 0] }) } });

test.each([undefined, { numEnvs: 1, threads: 0 }])(
  "options count toward the server's memory (batch: %j)",
  async (batch) => {
    const { raw } = await start({ maxMemory: 12 * MIB });
    const open = async (): Promise<number> => (await raw.ask({ type: 'make', task: 'Map-v1', batch })).env;
    const code = async (fields: object, ...frames: Uint8Array[]) => (await raw.ask(fields, ...frames)).error?.code;
    const large = make('Map-v1', bulky(5));
    large.reset({ seed: 0 });

    const [first, second] = [await open(), await open()];
    for (const type of ['reset', 'queue']) expect(await code({ type, env: first, options: bulky(5) })).toBe('limit');
    expect(await code({ type: 'restore', env: first }, large.snapshot())).toBe('limit');
    for (let again = 0; again < 3; again++)
      expect(await code({ type: 'queue', env: first, options: bulky(2) })).toBeUndefined();
    expect(await code({ type: 'queue', env: second, options: bulky(2) })).toBe('limit');
    await raw.ask({ type: 'close', env: first });
    expect(await code({ type: 'queue', env: second, options: bulky(2) })).toBeUndefined();
  },
);

test('a saved state books the options that it keeps alive', async () => {
  const { raw } = await start({ maxMemory: 12 * MIB });
  const { env } = await raw.ask({ type: 'make', task: 'Map-v1' });
  const codes = [];
  for (let saves = 0; saves < 4; saves++) {
    await raw.ask({ type: 'reset', env, options: bulky(2) });
    codes.push((await raw.ask({ type: 'save', env })).error?.code);
  }
  expect([codes[0], codes[3]]).toEqual([undefined, 'limit']);
});

test('while an env is recorded, it refuses what could not be replayed or would not fit', async () => {
  const { raw } = await start();
  const { env } = await raw.ask({ type: 'make', task: 'FindWater-v1' });
  await raw.ask({ type: 'record', env, on: true });
  const [hash] = (await raw.ask({ type: 'reset', env, seed: 0 })).recorded.hashes;
  const { saved } = await raw.ask({ type: 'save', env });
  const box = { origin: [0, 9, 0], size: [1, 1, 1], block: { material: 'glass' } };
  for (const fields of [
    { type: 'restore', saved },
    { type: 'set', ...box },
  ]) {
    expect((await raw.ask({ env, ...fields })).error.message).toMatch(/a recording holds only/);
  }
  const full = vi.spyOn(Scribe.prototype, 'lackOfRoom').mockReturnValue('it is full');
  onTestFinished(() => full.mockRestore());
  for (const fields of [{ type: 'step', actions: [1] }, { type: 'reset' }]) {
    expect((await raw.ask({ env, ...fields })).error).toEqual({ code: 'limit', message: 'it is full' });
  }
  expect((await raw.ask({ type: 'hash', env })).hashes[0]).toMatch(new RegExp(`^${hash}`));
  await raw.ask({ type: 'record', env, on: false });
  expect(Object.keys(await raw.ask({ type: 'step', env, actions: [1] }))).toEqual(['id', 'frames']);
});
