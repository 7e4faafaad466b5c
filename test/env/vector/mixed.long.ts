import { expect, test } from 'vitest';
import { z } from 'zod';
import { make, makeVec, registerTask, standOnDryGround, type Task } from '../../../index.ts';
import { checkMixedBatch, groupsOfTasks } from './mixed.ts';

const groups = groupsOfTasks();
const largest = groups.reduce((a, b) => (b.length > a.length ? b : a));

test.each([0, 1, 2])('a mixed batch on %i threads equals its single envs', async (threads) => {
  for (const tasks of threads === 0 ? groups : [largest.slice(-5)]) await checkMixedBatch(tasks, threads, 1);
});

const BARE: Task = {
  id: 'Plain-v0',
  goal: 'Wait.',
  maxSteps: 9,
  setup: (scene) => void standOnDryGround(scene, scene.bodies[0]) ?? {},
};
const withInfo = (id: string, name: string, type: 'int' | 'bool'): Task => ({
  ...BARE,
  id,
  info: { fields: [{ name, type }], write: (_scene, _state, _body, out, at) => void out.fill(1, at, at + 1) },
});
registerTask(BARE);
registerTask({
  ...withInfo('Prized-v0', 'prize', 'int'),
  options: { prize: z.int().optional() },
  rules: { laws: [{ name: 'luck', standard: true }] },
});
registerTask(withInfo('Flagged-v0', 'prize', 'bool'));
registerTask(withInfo('Nested-v0', 'prize.size', 'int'));

test.each([
  [['Thaw-v1', 'Survive-v1'], /Thaw-v1 and Survive-v1 cannot share a batch: the range of "height" is \[0,64\]/],
  [['Thaw-v1', 'Commons-v1'], /Commons-v1 has several bodies/],
  [['Prized-v0', 'Flagged-v0'], /the bool "prize", and another task's has the int "prize"/],
  [['Prized-v0', 'Nested-v0'], /"prize.size", and another task's has the int "prize"/],
  [['Thaw-v1', 'Thaw-v1', 'Thaw-v1'], /3 tasks need at least as many envs/],
  [[], /the list of tasks is empty/],
])('%j cannot be a batch of two', async (tasks, cause) => {
  await expect(makeVec(tasks, { numEnvs: 2, threads: 0 })).rejects.toThrow(cause);
});

test("options for all go to the tasks that have them, and an env's own entry must suit its task", async () => {
  const tasks = ['Plain-v0', 'Prized-v0'];
  const envs = await makeVec(tasks, { numEnvs: 2, threads: 0, prize: 1 });
  expect([0, 1].map((env) => envs.describe(env))).toEqual([
    make(tasks[0]).describe(),
    make(tasks[1], { prize: 1 }).describe(),
  ]);
  const { info } = await envs.reset({ options: { prize: 2, laws: { luck: false, wind: 0 } } });
  expect(info.prize).toEqual(Float64Array.of(0, 1));
  expect(await envs.episodeOptions()).toEqual([{ laws: { wind: 0 } }, { prize: 2, laws: { luck: false, wind: 0 } }]);
  await envs.reset({ options: [{}, { prize: null }] });
  expect(await envs.episodeOptions()).toEqual([{}, { prize: null }]);
  await expect(envs.reset({ options: [{ prize: 2 }, null] })).rejects.toThrow('env 0: options: unknown option "prize"');
  await expect(envs.reset({ options: { price: 2 } })).rejects.toThrow('unknown option "price"');
  await expect(makeVec(tasks, { numEnvs: 2, threads: 0, price: 1 })).rejects.toThrow('unknown option "price"');
});

test('states carry their options between threads, and a refusal moves no env', async () => {
  const envs = await makeVec(['Thaw-v1', 'Irrigate-v1'], { numEnvs: 6, threads: 2, maxSteps: 1 });
  const options = { difficulty: 'easy', laws: { seepage: 0.25 } } as const;
  await envs.reset({ seed: 0 });
  await envs.reset({ seed: 5, options, envs: [0] });
  const [saved] = await envs.save({ envs: [0] });
  // Env 2 is on the other thread, and env 4 on the same.
  await envs.restore([saved, saved], { envs: [2, 4] });
  expect(await envs.episodeOptions()).toEqual([options, {}, options, {}, options, {}]);
  const before = await envs.hash();
  expect([before[2], before[4]]).toEqual([before[0], before[0]]);

  const [snapshot] = await envs.snapshot({ envs: [1] });
  const bad = [{ maxSteps: 5 }, { maxSteps: 0 }];
  const refusals: [() => Promise<unknown>, RegExp][] = [
    [() => envs.reset({ options: bad, envs: [0, 3] }), /env 3: options: maxSteps/],
    [() => envs.queue(bad, { envs: [0, 3] }), /env 3: options: maxSteps/],
    [() => envs.queue(bad), /expected an array of 6/],
    [() => envs.queue({ laws: { wind: (() => 0) as never } }), /functions/],
    [() => envs.restore([snapshot, saved], { envs: [3, 1] }), /env 1: .*from Thaw-v1, and this env runs Irrigate-v1/],
    [() => envs.restore([snapshot, snapshot], { envs: [3, 2] }), /env 2: .*from Irrigate-v1/],
  ];
  for (const [call, cause] of refusals) await expect(call()).rejects.toThrow(cause);
  expect(await envs.hash()).toEqual(before);
  for (let step = 0; step < 2; step++) await envs.step(new Int32Array(6));
  expect(await envs.episodeOptions({ envs: [0] })).toEqual([options]);
  await envs.close();
});
