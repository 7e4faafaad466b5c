import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { z } from 'zod';
import { makeParallel as makeBare } from '../../env/multi-agent.ts';
import { parseRecording, Recorder, replay } from '../../env/state/recording.ts';
import {
  type EpisodeOptions,
  Landscape,
  make,
  makeParallel,
  makeVec,
  registerTask,
  standOnDryGround,
} from '../../index.ts';
import { NEWEST_TASKS } from '../newest-tasks.ts';
import { draw } from '../sim/rpg-maker/drawings.ts';
import { checkResetEqualsMake, checkUsedEqualsFresh } from './episode-options.ts';

describe.each(NEWEST_TASKS)('%s', (task) => {
  test('options at a reset give what they give at make', () => checkResetEqualsMake(task, 3, 4));
  test('a used env equals a fresh one', () => checkUsedEqualsFresh(task, 3, 2));
});

test.each<[string, EpisodeOptions, RegExp]>([
  ['Commons-v1', { bodies: 3 }, /bodies: .*the number of agents/],
  ['Map-v1', { map: draw(['.'.repeat(70)]), legend: { byKind: true } }, /map: .*the size of the planet/],
  ['Thaw-v1', { window: [5, 5, 5] }, /window: this cannot change between episodes/],
  ['Thaw-v1', { difficultly: 'easy' }, /unknown option "difficultly"/],
  ['Thaw-v1', { laws: { seepage: 9 } }, /seepage: must be/],
])('%s refuses by name, and changes nothing: %#', (task, options, cause) => {
  const [env, twin] = [makeParallel(task), makeParallel(task)];
  for (const each of [env, twin]) {
    each.reset({ seed: 1 });
    each.queue({ maxSteps: 5 });
  }
  expect(() => env.reset({ seed: 2, options })).toThrow(cause);
  expect(() => env.queue(options)).toThrow(cause);
  expect(env.hash()).toBe(twin.hash());
  for (const each of [env, twin]) each.reset();
  expect([env.hash(), env.episodeOptions]).toEqual([twin.hash(), { maxSteps: 5 }]);
});

test('a plain reset takes what is queued or keeps the last options, and any other starts from those of make', () => {
  const env = make('FindWater-v1', { laws: { wind: 0 }, worldSeed: 4 });
  const after = (request?: Parameters<typeof env.reset>[0]): EpisodeOptions => {
    env.reset(request);
    return env.episodeOptions;
  };
  const options = { laws: { seepage: 0.5 }, worldSeed: null };
  expect([after({ options }), after()]).toEqual([options, options]);
  expect(env.planet.laws).toMatchObject({ wind: 0, seepage: 0.5 });
  env.queue({ maxSteps: 1 });
  env.queue({ difficulty: 'easy' });
  expect([env.episodeOptions, after(), after()]).toEqual([options, { difficulty: 'easy' }, { difficulty: 'easy' }]);
  env.queue(options);
  expect([after({ seed: 0 }), after()]).toEqual([{}, {}]);
});

const BARE = { goal: 'None.', maxSteps: 9, defaults: { planet: 'void' } };

test.each([
  ['Doubled-v0', z.number().transform((number) => 2 * number), [1, 2]],
  ['Split-v0', z.string().transform((list) => list.split(',')), ['a,b', 'c']],
])('an option that its schema transforms is transformed once: %s', (id, schema: z.ZodType, [own, other]) => {
  registerTask({
    ...BARE,
    id,
    options: { own: schema },
    setup(scene) {
      standOnDryGround(scene, scene.bodies[0]);
      return scene.config.own;
    },
  });
  const [env, made] = [make(id, { own }), make(id, { own, maxSteps: 5 })];
  env.reset({ seed: 0, options: { maxSteps: 5 } });
  made.reset({ seed: 0 });
  expect(env.hash()).toBe(made.hash());
  env.restore(made.snapshot());
  expect(env.episodeOptions).toEqual({ maxSteps: 5 });
  expect(() => env.reset({ options: { own: other } })).toThrow(/own: the task transforms this option/);
  expect(() => make(id, { own: other }).restore(made.snapshot())).toThrow(/another value of the option "own"/);
});

test('envs cannot share a terrain, which would give one the land of the other', () => {
  const land = new Landscape({ columns: { plain: { top: 3 } }, draw() {} });
  registerTask({ ...BARE, id: 'SharedLand-v0', terrain: () => land, setup: () => null });
  make('SharedLand-v0');
  expect(() => make('SharedLand-v0')).toThrow(/make a new one in each call/);
});

test("changing what episodeOptions gave leaves the episode's own alone", () => {
  const env = make('Map-v1');
  env.reset({ seed: 0, options: { legend: { celsius: 3 } } });
  Object.assign(env.episodeOptions.legend as object, { celsius: 30 });
  expect(env.episodeOptions).toEqual({ legend: { celsius: 3 } });
});

test('a legend may be a path in the package, but never in a recording', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'episode-options-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const [legend, contents] = [join(folder, 'cold.json'), { celsius: -10 }];
  writeFileSync(legend, `\uFEFF${JSON.stringify(contents)}`);
  const [env, made] = [make('Map-v1'), make('Map-v1', { legend: contents })];
  const envs = await makeVec('Map-v1', { numEnvs: 2, threads: 0 });
  made.reset({ seed: 0 });
  env.reset({ seed: 0, options: { legend } });
  await envs.reset({ seed: [0, 0], options: [{ legend }, null] });
  expect([env.hash(), ...(await envs.hash())].map((hash) => hash === made.hash())).toEqual([true, true, false]);
  env.queue({ legend });
  await envs.queue({ legend });

  const [recorder, recorded] = [new Recorder(), makeBare('Map-v1')];
  for (const options of [{ legend: contents }, {}]) {
    recorded.reset({ seed: 0, options });
    recorder.onStep(recorded);
  }
  const recording = parseRecording(JSON.stringify(recorder.recording), 'file');
  expect(replay(recording)).toEqual({ episodes: 2, steps: 0 });
  recording.episodes[0].options = { legend };
  expect(() => replay(recording)).toThrow(/a path is never read/);
});
