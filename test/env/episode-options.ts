/** The properties of options for each episode, over every registered task. */
import fc from 'fast-check';
import { expect } from 'vitest';
import { mergeOptions } from '../../env/core/merge-options.ts';
import { getTask } from '../../env/tasks/registry.ts';
import { type EpisodeOptions, InputError, makeParallel, type ParallelEnv, type Saved } from '../../index.ts';
import { LAWS, type Law } from '../../sim/laws.ts';
import { Random } from '../../sim/random.ts';
import { draw } from '../sim/rpg-maker/drawings.ts';

/** There are few seeds, so that the same one often comes back under other options. */
export const seeds = fc.nat(2);

function valuesOf(law: Law): fc.Arbitrary<boolean | number> {
  if (!('min' in law)) return fc.boolean();
  // A law split scales the varied laws by 0.6 to 1.5, and they must stay within their bounds.
  const [min, max] = law.varied ? [law.min * 2, law.max / 2] : [law.min, law.max];
  return law.whole ? fc.integer({ min, max }) : fc.nat(8).map((eighths) => min + ((max - min) * eighths) / 8);
}

const laws = fc
  .subarray([...LAWS], { maxLength: 4 })
  .chain((chosen) => fc.record(Object.fromEntries(chosen.map((law) => [law.name, valuesOf(law)]))));

const COMMON = {
  laws,
  difficulty: fc.constantFrom('easy', 'normal'),
  worldSeed: fc.constantFrom(0, 1, null),
  maxSteps: fc.integer({ min: 2, max: 30 }),
};

/** Maps of one size, and legends that change their heights, their climate and their materials. */
const MAPS = [draw(['...~', '.#..', '1...']), draw(['~~.1', '....', '.##.'])];
const LEGENDS = [
  { byKind: true },
  { byKind: true, celsius: -10, regions: { 1: { goal: true } } },
  { byKind: true, groundLevel: 5, materials: ['marble'], classes: { ground: { material: 'marble' } } },
];
const MAP_OPTIONS = { map: fc.constantFrom(...MAPS), legend: fc.constantFrom(...LEGENDS) };
const takesMap = (task: string): boolean => 'legend' in (getTask(task).options ?? {});

export const episodeOptions = (task: string) =>
  fc.record(
    { ...COMMON, ...(takesMap(task) ? MAP_OPTIONS : {}) },
    { requiredKeys: [] },
  ) as fc.Arbitrary<EpisodeOptions>;

const FIXED = {
  observation: fc.constantFrom('blocks', 'flat', 'text', 'pixels'),
  reward: fc.constantFrom('sparse', 'shaped'),
  split: fc.constantFrom('train', 'test'),
  lawSplit: fc.constant('train'),
  stream: fc.nat(1),
};

/** Options for the constructor. */
const envOptions = (task: string) =>
  fc
    .tuple(fc.record(FIXED, { requiredKeys: [] }), episodeOptions(task))
    .map(([fixed, own]) => ({ ...(takesMap(task) && { map: MAPS[0], legend: LEGENDS[0] }), ...fixed, ...own }))
    .map((options) => options as EpisodeOptions);

/** Arrays become text, which is compared many times faster. */
const spell = (results: unknown): string =>
  JSON.stringify(results, (_key, value) =>
    ArrayBuffer.isView(value) ? Buffer.from(value.buffer, value.byteOffset, value.byteLength).toString('hex') : value,
  );

/** The hash and all the results, now and after each step of random play. It goes on into the next episodes. */
function trail(env: ParallelEnv, steps: number): string[] {
  const random = new Random(0n, 'actions');
  const seen = [env.hash() + spell(env.observe())];
  for (let step = 0; step < steps; step++) {
    const actions = Array.from({ length: env.bodies }, () => random.int(env.actionSpace.n));
    const results = env.done ? env.reset() : env.step(actions);
    seen.push(env.hash() + spell(results));
  }
  return seen;
}

function expectSameTrail(env: ParallelEnv, other: ParallelEnv, steps: number): void {
  const expected = trail(other, steps);
  expect(
    trail(env, steps).findIndex((seen, step) => seen !== expected[step]),
    'the first step that differs',
  ).toBe(-1);
  expect(env.describe()).toEqual({ ...other.describe(), options: expect.anything() });
}

export function checkResetEqualsMake(task: string, numRuns: number, steps: number): void {
  const property = fc.property(envOptions(task), episodeOptions(task), seeds, (base, options, seed) => {
    const [env, made] = [makeParallel(task, base), makeParallel(task, mergeOptions(base, options))];
    expect(spell(env.reset({ seed, options })) === spell(made.reset({ seed }))).toBe(true);
    expectSameTrail(env, made, steps);
  });
  fc.assert(property, { seed: 1, numRuns });
}

type Deed = (env: ParallelEnv, kept: (Saved | Uint8Array)[]) => unknown;
const deed = (name: string, input: unknown, act: Deed): Deed =>
  Object.assign(act, { toString: () => `${name} ${JSON.stringify(input)}` });

/** A reset that fails half way, as one does when a task's `setup` throws. */
function failToReset(env: ParallelEnv, seed: number, options: EpisodeOptions): void {
  const task = getTask(env.task);
  const { setup } = task;
  task.setup = (scene) => {
    setup(scene);
    throw new RangeError('no room');
  };
  try {
    expect(() => env.reset({ seed, options })).toThrow('no room');
  } finally {
    task.setup = setup;
  }
}

function deeds(task: string): fc.Arbitrary<Deed> {
  const request = fc.record({ seed: seeds, options: episodeOptions(task) });
  const partial = fc.record({ seed: seeds, options: episodeOptions(task) }, { requiredKeys: [] });
  return fc.oneof(
    partial.map((given) => deed('reset', given, (env) => env.reset(given))),
    request.map((given) =>
      deed('reset twice, play and keep', given, (env, kept) => {
        env.reset(given);
        env.reset({ seed: given.seed, options: env.episodeOptions });
        env.step(new Array(env.bodies).fill(1));
        env.planet.set(0, 1, 0, { material: 'glass' });
        env.planet.setLaws({ flow: false });
        kept.push(given.seed % 2 === 0 ? env.save() : env.snapshot());
      }),
    ),
    episodeOptions(task).map((options) => deed('queue', options, (env) => env.queue(options))),
    fc.nat().map((pick) => deed('restore', pick, (env, kept) => kept.length && env.restore(kept[pick % kept.length]))),
    request.map((given) => deed('fail', given, (env) => failToReset(env, given.seed, given.options))),
    request.map((given) =>
      deed('be refused', given, (env) => {
        expect(() => env.reset({ ...given, options: { ...given.options, maxSteps: 0 } })).toThrow(InputError);
      }),
    ),
  );
}

export function checkUsedEqualsFresh(task: string, numRuns: number, steps: number): void {
  const past = fc.array(deeds(task), { minLength: 2, maxLength: 6 });
  const last = fc.option(episodeOptions(task), { nil: undefined, freq: 3 });
  const ways = fc.constantFrom('reset', 'episodeOptions', 'save', 'snapshot');
  const property = fc.property(envOptions(task), past, last, seeds, ways, (base, past, options, seed, way) => {
    const [used, fresh] = [makeParallel(task, base), makeParallel(task, base)];
    const kept: (Saved | Uint8Array)[] = [];
    used.reset({ seed });
    for (const act of past) act(used, kept);
    fresh.reset({ seed, options });
    if (way === 'save' || way === 'snapshot') used.restore(fresh[way]());
    else used.reset({ seed, options: way === 'reset' ? options : fresh.episodeOptions });
    expect(used.episodeOptions).toEqual(fresh.episodeOptions);
    expectSameTrail(used, fresh, steps);
    // Whatever was left queued or cached would show in the next episode.
    for (const env of [used, fresh]) env.reset();
    expectSameTrail(used, fresh, 1);
  });
  fc.assert(property, { seed: 2, numRuns });
}
