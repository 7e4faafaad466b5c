import { randomBytes } from 'node:crypto';
import { expect, onTestFinished, test } from 'vitest';
import { type Client, connect, type ServerOptions, serve } from '../../bridge/index.ts';
import { registerTask } from '../../index.ts';

async function clientOf(options?: ServerOptions): Promise<Client> {
  const server = await serve(options);
  const client = await connect(server.endpoint, { timeout: 600 });
  onTestFinished(async () => {
    client.close();
    await server.close();
  });
  return client;
}

test('a server holds as many envs as it says', async () => {
  const client = await clientOf();
  const options = { numEnvs: 6000, threads: 1, planet: { preset: 'void', size: 1, height: 16 } } as const;
  for (let i = 0; i < 2; i++) {
    const envs = await client.makeVec('Sandbox-v1', options);
    await envs.reset({ seed: 0, envs: [5999] });
    expect([...(await envs.step([0], { envs: [5999] })).info.steps]).toEqual([1]);
  }
  await expect(client.make('Sandbox-v1')).rejects.toThrow(/limit of 12000/);
});

test('a batch whose snapshots pass 64 MiB is restored', async () => {
  registerTask({
    id: 'Hoard-v0',
    goal: 'Keep a large state.',
    maxSteps: 10,
    defaults: { planet: 'void' },
    setup: () => ({ hoard: randomBytes(9 << 20).toString('hex') }),
  });
  const envs = await (await clientOf()).makeVec('Hoard-v0', { numEnvs: 4, threads: 0 });
  await envs.reset({ seed: 0 });
  const [snapshots, hashes] = [await envs.snapshot(), await envs.hash()];
  expect(snapshots.reduce((sum, { length }) => sum + length, 0)).toBeGreaterThan(64 << 20);
  await envs.restore(snapshots.toReversed());
  expect(await envs.hash()).toEqual(hashes.toReversed());
});
