import { describe, expect, test } from 'vitest';
import experts from '../../agents/experts.ts';
import { sceneOf } from '../../env/internal.ts';
import { makeParallel, type ParallelEnv } from '../../env/multi-agent.ts';
import type { EnvOptions } from '../../env/options.ts';
import { ACTION } from '../../env/rules/actions.ts';
import type { Body } from '../../env/rules/body.ts';
import { wrap } from '../../env/rules/torus.ts';
import type { Plot } from '../../env/tasks/task.ts';
import { Advice } from '../../env/vector/advice.ts';
import { Random } from '../../sim/random.ts';
import { ADVISED_TASKS, actAtRandom, LEARNERS, type Learner, meanScore } from './experts.support.ts';

const HALF_BLIND: EnvOptions = { observation: 'flat', window: [3, 3, 3], hide: ['material'], occlusion: true };
const bodyOf = (env: ParallelEnv): Body => sceneOf(env).bodies[0];

function started(task: string, options: EnvOptions = {}): ParallelEnv {
  const env = makeParallel(task, options);
  env.reset({ seed: 1 });
  return env;
}

/** Follows a new expert, and returns the first body's actions. */
function follow(env: ParallelEnv, isOver = (): boolean => false): number[] {
  const advice = new Advice(env, experts);
  const played: number[] = [];
  while (!env.done && !isOver()) {
    const actions = advice.ask(undefined);
    env.step(actions);
    played.push(actions[0]);
  }
  return played;
}

function fillAround(env: ParallelEnv, { x, y, z }: Plot, reach: number, material: string): void {
  for (let dz = -reach; dz <= reach; dz++) {
    for (let dx = -reach; dx <= reach; dx++) env.planet.set(x + dx, y, z + dz, { material });
  }
}

test.each(ADVISED_TASKS)('%s advises allowed actions and changes nothing, amid random actions and edits', (task) => {
  const random = new Random(0, task);
  const env = started(task, { ...HALF_BLIND, maxSteps: task.startsWith('Survive') ? 10 : 48 });
  const advice = new Advice(env, experts);
  actAtRandom(env, random, 4);
  for (let step = 0; !env.done; step++) {
    const isEdited = step % 8 === 4;
    if (isEdited) {
      const { x, y, z } = bodyOf(env);
      const middle = { x: x + random.between(-2, 2), y: y + random.between(-1, 1), z };
      fillAround(env, middle, random.int(6), random.pick(['air', 'water', 'dirt', 'bricks']));
      advice.forget();
    }
    const before = isEdited && env.hash();
    const actions = advice.ask(undefined);
    expect(isEdited && env.hash()).toBe(before);
    expect(advice.ask(undefined)).toEqual(actions);
    for (const [body, { info }] of env.observe().entries()) expect(info.action_mask[actions[body]]).toBe(1);
    env.step(actions.map((action) => (random.int(3) === 0 ? random.int(27) : action)));
  }
  expect(advice.ask(undefined)).toEqual(new Array(env.bodies).fill(ACTION.noop));
});

test.each(['FindWater-v1', 'Artesian-v1'])('the advice for %s is the same whatever the learner is shown', (task) => {
  expect(follow(started(task, HALF_BLIND))).toEqual(follow(started(task)));
});

test('an action that the mask bars is not advised', () => {
  // The script cuts wood and lights a fire, but one log is too little for that.
  const env = started('ColdNight-v1');
  const { x, y, z } = bodyOf(env);
  env.planet.set(x + 1, y, z, { material: 'spruce_log' });
  expect(follow(env, () => sceneOf(env).steps === 12)).not.toContain(ACTION.light_fire);
});

test('the advice for Thaw-v1 goes on after a fall from which no ice can be seen', () => {
  const env = started('Thaw-v1');
  const advice = new Advice(env, experts);
  while (advice.ask(undefined)[0] !== ACTION.light_fire) env.step(advice.ask(undefined));
  const { x, y, z } = bodyOf(env);
  for (let depth = 1; depth <= 8; depth++) env.planet.set(x, y - depth, z, { material: 'air' });
  for (let step = 0; step < 8; step++) env.step(advice.ask(undefined));
  expect([bodyOf(env).y, ...advice.ask(undefined)]).toEqual([y - 8, ACTION.noop]);
});

test('a new expert of ColdNight-v1 stays in the refuge that the last one made', () => {
  const env = makeParallel('ColdNight-v1');
  for (let seed = 0; seed < 8; seed++) {
    env.reset({ seed });
    follow(env, () => sceneOf(env).steps === 100);
    const played = follow(env, () => sceneOf(env).steps === 110);
    expect(played.filter((action) => action !== ACTION.noop)).toEqual([]);
  }
});

describe('an expert wins most episodes', () => {
  const moveBy =
    (dx: number, y: number): Learner['prelude'] =>
    (env) => {
      env.step([ACTION.noop]);
      const { x, z } = sceneOf(env).plots[0];
      Object.assign(bodyOf(env), { x: wrap(x + dx, 32), y, z: wrap(z + dx, 32) });
    };
  const act =
    (...actions: number[]): Learner['prelude'] =>
    (env) => {
      for (const action of actions) env.step([action]);
    };
  const { place_below, dig_below } = ACTION;

  test.each<[string, string, Learner['prelude']]>([
    ['Artesian-v1', 'far from the cistern', moveBy(-9, 17)],
    ['Irrigate-v1', 'away from the field', moveBy(16, 18)],
    ['CrossLava-v1', 'out of sight of the pool', moveBy(16, 21)],
    ['CatchRain-v1', 'in a pit that was dug too soon', act(dig_below, dig_below)],
    ['HoldTheFlood-v1', 'on a pile of its blocks', act(place_below, place_below, place_below)],
    ['Thaw-v1', 'on a pile of its wood', act(place_below, place_below, place_below)],
  ])('of %s when first asked %s', (task, _, prelude) => {
    expect(meanScore(task, { prelude }, 6)).toBeGreaterThan(0.5);
  });

  test.each(['Commons-v1', 'Thaw-v1'])('of %s when some of its actions are replaced by moves', (task) => {
    expect(meanScore(task, LEARNERS.move, 4)).toBeGreaterThan(0.5);
  });
});

test('a new expert of Survive-v1 does not make a second bucket', () => {
  const env = started('Survive-v1');
  follow(env, () => bodyOf(env).bucket > 0);
  const { steps } = sceneOf(env);
  expect(follow(env, () => sceneOf(env).steps === steps + 60)).not.toContain(ACTION.place_table);
});

test('a task with no expert, and a name with no script, are refused', () => {
  const ask = (task: string, name?: string) => () => new Advice(started(task), experts).ask(name);
  expect(ask('Sandbox-v1')).toThrow('Sandbox-v1 has no expert');
  expect(ask('Commons-v1', 'polite')).toThrow('choose restrained or greedy');
  expect(ask('Thaw-v1', 'greedy')).toThrow('it has one script');
});
