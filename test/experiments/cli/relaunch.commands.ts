import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { connect } from '../../../bridge/client.ts';
import { CLI } from '../../user-project.ts';

/** The arguments of a shell that becomes Node, with 12 GiB of address space. */
const limitedNode = (...words: string[]): string[] => [
  '-c',
  `ulimit -v ${12 << 20} && exec "$0" "$@"`,
  process.execPath,
  ...words,
];

async function limitedServer() {
  const launcher = spawn('sh', limitedNode(CLI, 'serve', '--json'), { stdio: ['ignore', 'pipe', 'inherit'] });
  onTestFinished(() => void launcher.kill());
  const { endpoint }: { endpoint: string } = JSON.parse((await once(launcher.stdout, 'data'))[0]);
  return { launcher, endpoint };
}

describe.runIf(process.platform === 'linux')('under ulimit -v', () => {
  test('a server runs 128 envs, and a signal to the process that was started closes it in good order', async () => {
    const { launcher, endpoint } = await limitedServer();
    const client = await connect(endpoint);
    const envs = await client.makeVec('FindWater-v1', { numEnvs: 128, threads: 1 });
    await envs.reset({ seed: 0, envs: [127] });
    expect([...(await envs.step([0], { envs: [127] })).info.steps]).toEqual([1]);
    client.close();
    launcher.kill('SIGTERM');
    expect(await once(launcher, 'exit')).toEqual([0, null]);
    expect(existsSync(endpoint.slice('ipc://'.length))).toBe(false);
  });

  test('a command does not outlive the process that was started', async () => {
    const { launcher, endpoint } = await limitedServer();
    launcher.kill('SIGKILL');
    await vi.waitFor(() => expect(connect(endpoint).then((client) => client.close())).rejects.toThrow(), 20_000);
  });

  test('a command keeps its message and its exit code', () => {
    const { status, stderr } = spawnSync('sh', limitedNode(CLI, 'run', 'Fly-v0'), { encoding: 'utf8' });
    expect({ status, stderr }).toEqual({ status: 1, stderr: expect.stringMatching(/^microplanet: .*Fly-v0.*\n$/) });
  });

  test("a user's own process is told the remedy", () => {
    const { stderr } = spawnSync('sh', limitedNode('dist/index.js'), { encoding: 'utf8' });
    expect(stderr).toMatch(/InputError: .*--disable-wasm-trap-handler/);
  });
});
