import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { random } from '../../../agents/baselines.ts';
import { playEpisodes } from '../../../agents/play.ts';
import { findWater } from '../../../agents/scripted/find-water.ts';
import { envOptions } from '../../../experiments/cli/env-flags.ts';
import { CLI } from '../../user-project.ts';

const folder = mkdtempSync(join(tmpdir(), 'run-cli-'));
afterAll(() => rmSync(folder, { recursive: true }));

const microplanet = (words: string) =>
  spawnSync(process.execPath, [CLI, ...words.split(' ')], {
    encoding: 'utf8',
  });

test('run prints one JSON object, with the hash of the same episodes played here', () => {
  const seed = '9007199254740993';
  const { stdout } = microplanet(
    `run FindWater-v1 --seed ${seed} --episodes 2 --reward shaped --laws sun=false --json`,
  );
  const expected = playEpisodes('FindWater-v1', { reward: 'shaped', laws: { sun: false } }, random, {
    seed,
    episodes: 2,
  });
  expect(JSON.parse(stdout)).toMatchObject(expected);
});

test('eval plays the test worlds', () => {
  const { stdout } = microplanet('eval FindWater-v1 --agent scripted --episodes 3 --json');
  expect(JSON.parse(stdout)).toMatchObject(
    playEpisodes('FindWater-v1', { split: 'test' }, findWater, { seed: 0, episodes: 3 }),
  );
});

test.each([
  ['run FindWater-v1 --window 9,4,9', /window\[1\]: each side must be an odd number/],
  ['run FindWater-v1 --sead 1', /Unknown argument: sead/],
  ['generate --span 2', /the first flag needs the second: span -> out/],
])('%s fails with one line', (words, message) => {
  const { status, stdout, stderr } = microplanet(words);
  expect([status, stdout, stderr.trim().split('\n')]).toEqual([1, '', [expect.stringMatching(message)]]);
});

test('flags take precedence over a file of options, however it was saved', async () => {
  const options = join(folder, 'options.json');
  writeFileSync(options, '\uFEFF{\r\n "difficulty": "easy", "reward": "sparse",\r\n "laws": {"sun": false}}\r\n');
  expect(
    await envOptions('Commons-v1', { options, reward: 'shaped', laws: 'wind=0.5, flow=false', set: 'bodies=4' }),
  ).toEqual({
    difficulty: 'easy',
    reward: 'shaped',
    laws: { sun: false, wind: 0.5, flow: false },
    bodies: 4,
  });
  await expect(envOptions('Commons-v1', { laws: 'sun' })).rejects.toThrow('--laws: expected name=value, not "sun"');
});

test.each(['replay', 'view --recording'])('%s refuses a file past the limit without reading it', (command) => {
  const file = join(folder, 'huge.json');
  writeFileSync(file, '');
  // A hole takes no room on the disk, and is more than Node could read.
  truncateSync(file, 2 ** 32);
  expect(microplanet(`${command} ${file}`).stderr).toMatch(/huge.json: 4294967296 bytes is over the limit/);
});
