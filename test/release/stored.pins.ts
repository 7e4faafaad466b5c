/** What format version 1 stored must open whole in every later release. Never write the files in v1 again. */
import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { make } from '../../index.ts';
import { CLI, userProject } from '../user-project.ts';

const V1 = 'test/release/v1';
const expected = JSON.parse(readFileSync(join(V1, 'expected.json'), 'utf8'));
/** Users' own files, by task: a map with its tileset and legend, and a planet's rule, noises and ores. */
const options = JSON.parse(readFileSync(join(V1, 'options.json'), 'utf8'));

const microplanet = (...words: string[]) =>
  JSON.parse(execFileSync(process.execPath, [CLI, ...words, '--json'], { encoding: 'utf8', stdio: 'pipe' }));

test.each(['HoldTheFlood-v0', 'Survive-v0', 'Map-v0', 'Sandbox-v0'])('a snapshot of %s goes on as it did', (task) => {
  const env = make(task, options[task]);
  env.restore(readFileSync(join(V1, `${task}.snapshot`)));
  const restored = env.hash();
  for (let step = 0; step < 20; step++) env.step(step % 5);
  expect([restored, env.hash()]).toEqual(expected.snapshots[task]);
});

test('a recording replays', () => {
  expect(microplanet('replay', join(V1, 'recording.json'))).toMatchObject({ verified: true, ...expected.recording });
});

test.each(['ppo', 'dqn'])('a stopped %s run plays as it did, and resumes', (agent) => {
  const run = join(userProject(), agent);
  cpSync(join(V1, 'stopped', agent), run, { recursive: true });
  expect(microplanet('eval', 'FindWater-v0', '--agent', run, '--episodes', '2').hash).toBe(expected.played[agent]);
  const logged = readFileSync(join(run, 'metrics.jsonl'), 'utf8');
  const { steps } = JSON.parse(readFileSync(join(run, 'config.json'), 'utf8'));
  expect(microplanet('train', '--resume', '--out', run)).toMatchObject({ finished: true, steps });
  expect(readFileSync(join(run, 'metrics.jsonl'), 'utf8').startsWith(logged)).toBe(true);
});

// The window's three sides differ, so that a swap of axes shows. The hash covers where the policy's choices led.
// Thaw, on which it was trained, is dry; the damp ground of FindWater tries its reading of moisture.
test.each([
  ['Thaw-v0', '10', 'edcd2a4f5e1dc5b3257be3c86fb6c99f3595ca788e91f016a160649e9a2f8ed2'],
  ['FindWater-v0', '5', '65ac50df73ffe9793d012dd0143973398a9bdba2f047b03531e9af111b9639d5'],
])('a policy that reads blocks plays %s as it did', (task, episodes, hash) => {
  expect(microplanet('eval', task, '--agent', join(V1, 'blocks'), '--episodes', episodes).hash).toBe(hash);
});

test("a sweep's runs are reported", () => {
  expect(microplanet('report', join(V1, 'sweep'), '--out', userProject()).summary).toMatchObject(expected.summary);
});
