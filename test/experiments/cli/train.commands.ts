/** From a sweep file to a report, and a run through a kill, as a user would do them. They run the build. */

import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, expect, test, vi } from 'vitest';
import { mean } from '../../../agents/means.ts';
import { readScores } from '../../../agents/scores.ts';
import { readMetrics } from '../../../agents/training/run-folder.ts';

const folder = mkdtempSync(join(tmpdir(), 'train-cli-'));
afterAll(() => rmSync(folder, { recursive: true }));

const MAIN = 'dist/experiments/cli/main.js';
const TASKS = ['--tasks', 'test/agents/about-turn.mjs'];
const SMALL = { numEnvs: 4, hidden: [8], ppo: { rolloutSteps: 5, epochs: 1, minibatches: 1 } };

const node = (words: string[]) => promisify(execFile)(process.execPath, words);
const microplanet = async (...words: string[]) => JSON.parse((await node([MAIN, ...words, '--json'])).stdout);

/** As an editor on Windows would save it. */
function save(name: string, value: object): string {
  writeFileSync(join(folder, name), `\uFEFF${JSON.stringify(value, null, 1).replaceAll('\n', '\r\n')}`);
  return join(folder, name);
}

test('a run that is interrupted and then killed ends with the weights and the log of an unbroken one', async () => {
  const config = save('config.json', { ...SMALL, task: 'AboutTurn-v0', steps: 99 });
  const words = ['train', '--config', config, '--steps', '1200', ...TASKS, '--checkpoint-every', '200'];
  const [whole, broken] = [join(folder, 'whole'), join(folder, 'broken')];
  const unbroken = microplanet(...words, '--out', whole);

  async function stop(signal: NodeJS.Signals, ...more: string[]): Promise<unknown[]> {
    const lines = readMetrics(broken).length + 3;
    const child = spawn(process.execPath, [MAIN, ...words, '--out', broken, ...more], { stdio: 'ignore' });
    await vi.waitUntil(() => readMetrics(broken).length >= lines, { timeout: 100_000, interval: 5 });
    child.kill(signal);
    return once(child, 'exit');
  }
  expect(await stop('SIGINT')).toEqual([130, null]);
  expect(await stop('SIGKILL', '--resume')).toEqual([null, 'SIGKILL']);
  const resumed = await microplanet('train', '--resume', '--out', broken, ...TASKS);
  expect(resumed).toEqual({ ...(await unbroken), out: broken, steps: 1200 });
  const losses = (run: string) => readMetrics(run).map(({ steps, valueLoss }) => [steps, valueLoss]);
  expect(losses(broken)).toEqual(losses(whole));
}, 300_000);

test('a sweep skips what is done, falls back to wasm, scores as eval does, and is reported', async () => {
  const group = {
    name: 'trial',
    tasks: ['AboutTurn-v0'],
    agents: ['random', 'ppo'],
    seeds: [1, 2],
    config: { ...SMALL, steps: 60 },
    episodes: 20,
  };
  const out = join(folder, 'sweep');
  const words = ['sweep', save('sweep.json', { groups: [group] }), '--out', out, ...TASKS];
  expect(await microplanet(...words, '--only', 'random')).toMatchObject({ runs: 1, finished: 1 });
  // Without addons the native backend cannot load.
  const { stdout, stderr } = await node(['--no-addons', MAIN, ...words, '--json']);
  expect(JSON.parse(stdout)).toMatchObject({ runs: 3, skipped: 1, finished: 2 });
  expect(stderr.split('\n').filter((line) => !/^(\d\/3 |$)/.test(line))).toEqual([
    expect.stringMatching(/^Using the wasm backend.*npm run install --prefix ".*tfjs-node"$/),
  ]);

  const run = join(out, 'trial/AboutTurn-v0/ppo-2');
  const { successes = [], hash } = readScores(run)?.tests.test ?? {};
  const evaluation = await microplanet('eval', 'AboutTurn-v0', '--agent', run, '--episodes', '20', ...TASKS);
  expect(evaluation).toMatchObject({ successRate: mean(successes), hash });

  const { page, summary, files } = await microplanet('report', out);
  expect(summary).toMatchObject([
    { agent: 'ppo', seeds: 2 },
    { agent: 'random', seeds: 1 },
  ]);
  expect(files).toEqual(expect.arrayContaining(['AboutTurn-v0-return-curve.svg', 'results.csv', 'curves.csv']));
  expect(readFileSync(page, 'utf8').match(/(?<=(src|href)=")[^:"]*/g)).toEqual(['data', 'data', 'data']);
});

test('a server that is not there ends a run in one message', async () => {
  const endpoint = `ipc://${join(folder, 'nobody')}`;
  const words = [MAIN, 'train', 'FindWater', '--out', join(folder, 'unserved'), '--connect', endpoint];
  await expect(node(words)).rejects.toMatchObject({
    code: 1,
    stderr: `microplanet: --connect: no server answers at ${endpoint}\n`,
  });
});
