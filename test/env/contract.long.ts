/** What every registered task promises. */

import type { NdArray } from 'ndarray';
import { describe, expect, test } from 'vitest';
import { sampleMask } from '../../agents/baselines.ts';
import { Engine } from '../../env/core/engine.ts';
import { createBuffers } from '../../env/core/results.ts';
import { makeParallel, ParallelEnv } from '../../env/multi-agent.ts';
import { RESULT, RESULTS } from '../../env/rules/action-results.ts';
import { ACTION, ACTION_NAMES } from '../../env/rules/actions.ts';
import { FACINGS } from '../../env/rules/geometry.ts';
import { ITEM } from '../../env/rules/items.ts';
import { wrap } from '../../env/rules/torus.ts';
import { ARRAY_TYPES, type Space } from '../../env/spaces.ts';
import { isBadSpawn } from '../../experiments/audit/probes.ts';
import { amountOf, impurityOf, levelOf, materialOf, pressureOf, temperatureOf } from '../../sim/blocks/word.ts';
import { MATERIAL } from '../../sim/materials.ts';
import { Random } from '../../sim/random.ts';
import { NEWEST_TASKS } from '../newest-tasks.ts';
import { hashTrail, LAWS_OFF, wander } from './support.ts';

const FIELDS = [materialOf, levelOf, impurityOf, amountOf, pressureOf, temperatureOf];

function isInSpace(value: unknown, space: Space): boolean {
  if (space.type === 'text') {
    return typeof value === 'string' && value.length <= space.maxLength && /^[ -~\n]+$/.test(value);
  }
  if (space.type === 'dict') {
    const parts = Object.entries(value as object);
    const sameKeys = parts.map(([name]) => name).join() === Object.keys(space.spaces).join();
    return sameKeys && parts.every(([name, part]) => isInSpace(part, space.spaces[name]));
  }
  const { data, shape } = value as NdArray<Float32Array>;
  const bound = (limit: number | number[], i: number) => (typeof limit === 'number' ? limit : limit[i]);
  const inBounds = data.every((entry, i) => entry >= bound(space.low, i) && entry <= bound(space.high, i));
  return data instanceof ARRAY_TYPES[space.dtype] && shape.join() === space.shape.join() && inBounds;
}

const typesOf = (info: object): string =>
  JSON.stringify(info, (_, value) => (typeof value === 'object' ? value : typeof value));

function started(task: string, seed: bigint, options = {}): Engine {
  const engine = new Engine(task, options);
  engine.reset(seed);
  return engine;
}

const all = (engine: Engine, action: number): number[] => engine.bodies.map(() => action);

function maskOf(engine: Engine): Uint8Array {
  const buffers = createBuffers(engine.layout, engine.bodies.length);
  engine.write(buffers);
  return buffers.mask;
}

function equip({ bodies: [body] }: Engine): void {
  Object.assign(body, { pickaxe: 3, bucket: 1, bucketLevel: 8, bucketTemperature: 24 });
  for (const item of [ITEM.dirt, ITEM.wood, ITEM.seeds]) body.items[item] = 9;
}

type ActionName = (typeof ACTION_NAMES)[number];

/** Each leaves the world as it found it. */
const LOOPS: ActionName[][] = [
  ['place_below', 'dig_below'],
  ['place_ahead', 'dig_ahead'],
  ['light_fire', 'dig_ahead'],
  ['pour_below', 'scoop'],
  ['turn', 'turn', 'turn', 'turn'],
];

describe.each(NEWEST_TASKS)('%s', (task) => {
  test('observations lie in their space, and info keeps its keys and types', () => {
    // The mask of a picture allows more, so every kind replays the actions drawn under the first.
    const drawn: number[][] = [];
    const hashes = (['blocks', 'packed', 'flat', 'text', 'pixels'] as const).map((observation) => {
      const env = makeParallel(task, { observation, reward: 'shaped', lawSplit: 'test', maxSteps: 8 });
      const random = new Random(1n, 'actions');
      let results = env.reset({ seed: 1 });
      const types = typesOf(results[0].info);
      for (let step = 0; ; step++) {
        expect(results.every((result) => isInSpace(result.observation, env.observationSpace))).toBe(true);
        expect(typesOf(results[0].info)).toBe(types);
        if (env.done) return env.hash();
        drawn[step] ??= results.map(({ info }) => sampleMask(info.action_mask, random));
        const stepped = env.step(drawn[step]);
        expect(stepped.every(({ reward }) => Number.isFinite(reward))).toBe(true);
        results = stepped;
      }
    });
    expect(new Set(hashes).size, 'what is observed changes nothing').toBe(1);
  });

  test('the window equals a slow reading of the planet, at the seams, the floor and the ceiling', () => {
    const window = [5, 7, 3];
    const [blocks, packed] = ['blocks', 'packed'].map((observation) => started(task, 2n, { observation, window }));
    const { planet } = blocks;
    const { width, height, depth } = planet;
    const [start] = blocks.bodies.map(({ x, y, z }) => [x, y, z]);
    const places = [start, [0, start[1], 0], [width - 1, 0, depth - 1], [15, height - 1, 16], [16, 16, depth - 1]];
    for (const [x, y, z] of places) {
      const [fields, words] = [blocks, packed].map((engine) => {
        for (const body of engine.bodies) Object.assign(body, { x, y, z, terminated: body.index > 0 });
        const buffers = createBuffers(engine.layout, engine.bodies.length);
        engine.write(buffers);
        return [...buffers.observation[0].subarray(0, engine.layout.parts[0].length)];
      });
      const cells = Array.from({ length: 5 * 7 * 3 }, (_, i) => {
        const cellY = y - 3 + Math.floor(i / 15);
        if (cellY >= 0 && cellY < height) {
          return planet.word(wrap(x - 2 + (i % 5), width), cellY, wrap(z - 1 + (Math.floor(i / 5) % 3), depth));
        }
        expect(materialOf(words[i])).toBe(cellY < 0 ? MATERIAL.bedrock : MATERIAL.air);
        return words[i];
      });
      expect(words).toEqual(cells);
      expect(fields).toEqual(FIELDS.flatMap((field) => cells.map(field)));
    }
  });

  test('a seed decides the episode, whatever came before, and another seed gives another', () => {
    const engine = started(task, 3n);
    const trail = hashTrail(engine, 12, 1n);
    engine.reset(4n);
    const other = [engine.planet.hash(), engine.bodies[0].x, engine.bodies[0].z, engine.bodies[0].facing];
    wander(engine, 60, 2n);
    engine.reset(3n);
    expect([engine.planet.hash(), engine.bodies[0].x, engine.bodies[0].z, engine.bodies[0].facing]).not.toEqual(other);
    expect(hashTrail(engine, 12, 1n)).toEqual(trail);
  });

  test('snapshots and saves carry on alike in another env, through the next unseeded reset', () => {
    const options = { reward: 'shaped', maxSteps: 36 };
    const engine = started(task, 5n, options);
    wander(engine, 25, 1n);
    expect(JSON.parse(JSON.stringify([engine.episode.state])), 'its state is JSON').toEqual([engine.episode.state]);
    const copies = [engine.snapshot(), engine.save()];
    const trail = hashTrail(engine, 15, 2n);
    const other = started(task, 6n, options);
    for (const copy of copies) {
      other.restore(copy);
      expect(hashTrail(other, 15, 2n)).toEqual(trail);
    }
  });

  test.each(['as it starts', 'equipped'])('a barred action does nothing that standing still does not: %s', (kit) => {
    const engine = started(task, 7n);
    wander(engine, 10, 1n);
    if (engine.done) engine.reset();
    // An empty-handed body is barred for want of items, and an equipped one by the cells around it.
    if (kit === 'equipped') equip(engine);
    const mask = maskOf(engine);
    const saved = engine.save();
    const barred = [...ACTION_NAMES.keys()].filter((action) => mask[action] === 0);
    expect(barred).not.toEqual([]);
    const outcomes = [ACTION.noop, ...barred].map((action) => {
      engine.restore(saved);
      engine.step(all(engine, ACTION.noop).with(0, action));
      const [body] = engine.bodies;
      expect(body.result === RESULT.ok).toBe(action === ACTION.noop);
      return JSON.stringify([engine.planet.hash(), { ...body, action: 0, result: 0 }]);
    });
    expect(new Set(outcomes).size).toBe(1);
  });

  test('the step limit truncates, not a step sooner, and does not terminate', () => {
    const env = makeParallel(task, { maxSteps: 2 });
    env.reset({ seed: 8 });
    for (const atLimit of [false, true]) {
      for (const { terminated, truncated } of env.step(new Array(env.bodies).fill(ACTION.noop))) {
        expect({ terminated, truncated, done: env.done }).toEqual({
          terminated: false,
          truncated: atLimit,
          done: atLimit,
        });
      }
    }
  });

  test('death terminates, even at the step limit, with no more than standing still earns', () => {
    const [idle, dead] = [1, 0].map((health) => {
      const engine = started(task, 8n, { reward: 'shaped', maxSteps: 1 });
      const [body] = engine.bodies;
      if (health === 0) Object.assign(body, { health: 1e-9, thirst: 1 });
      engine.step(all(engine, ACTION.noop));
      return body;
    });
    expect([dead.terminated, dead.truncated, dead.success]).toEqual([true, false, false]);
    expect(dead.reward).toBeLessThanOrEqual(idle.reward);
  });

  // The laws are off, so that the loop itself is all that tells the two courses apart. The audit loops under the laws.
  test('going round a loop earns nothing over standing still', () => {
    const engine = started(task, 9n, { reward: 'shaped', laws: LAWS_OFF });
    const [body] = engine.bodies;
    equip(engine);
    for (let turns = 0; turns < 4 && maskOf(engine)[ACTION.light_fire] === 0; turns++)
      body.facing = (body.facing + 1) % 4;
    const start = engine.save();
    const earnedBy = (names: readonly ActionName[]) =>
      names.reduce((earned, name) => {
        engine.step(all(engine, ACTION.noop).with(0, ACTION[name]));
        expect(RESULTS[body.result], name).toBe('ok');
        return earned + body.reward;
      }, 0);
    const toAndFro = [FACINGS[body.facing], FACINGS[(body.facing + 2) % 4]];
    for (const loop of [...LOOPS, toAndFro]) {
      engine.restore(start);
      // The first of each deed may be an achievement.
      earnedBy(loop);
      const saved = engine.save();
      const laps = [...loop, ...loop];
      const looping = earnedBy(laps);
      engine.restore(saved);
      expect(looping, loop.join(', ')).toBeCloseTo(earnedBy(laps.map(() => 'noop')), 9);
    }
  });

  test('no start is fatal or already won', () => {
    const engine = new Engine(task);
    expect([0n, 1n, 2n].filter((seed) => isBadSpawn(new ParallelEnv(engine), seed))).toEqual([]);
  });
});
