/** What every registered task promises. */

import type { NdArray } from 'ndarray';
import { describe, expect, test } from 'vitest';
import { sampleMask } from '../../agents/baselines.ts';
import { ACTION, ACTION_NAMES } from '../../env/body/actions.ts';
import { ITEM } from '../../env/body/items.ts';
import { RESULT } from '../../env/body/results.ts';
import { createBuffers } from '../../env/buffers.ts';
import { Engine } from '../../env/engine.ts';
import { makeParallel, ParallelEnv } from '../../env/parallel.ts';
import { ARRAY_TYPES, type Space } from '../../env/spaces.ts';
import { listTasks } from '../../env/tasks/registry.ts';
import { wrap } from '../../env/torus.ts';
import { isBadSpawn } from '../../experiments/tasks/probes.ts';
import { amountOf, impurityOf, levelOf, materialOf, pressureOf, temperatureOf } from '../../sim/block.ts';
import { MATERIAL } from '../../sim/materials.ts';
import { Random } from '../../sim/random.ts';
import { hashTrail, wander } from './support.ts';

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

describe.each(listTasks())('%s', (task) => {
  test('observations lie in their space, and info keeps its keys and types', () => {
    const hashes = (['blocks', 'packed', 'flat', 'text'] as const).map((observation) => {
      const env = makeParallel(task, { observation, reward: 'shaped', lawSplit: 'test', maxSteps: 8 });
      const random = new Random(1n, 'actions');
      let results = env.reset({ seed: 1 });
      const types = typesOf(results[0].info);
      while (true) {
        expect(results.every((result) => isInSpace(result.observation, env.observationSpace))).toBe(true);
        expect(typesOf(results[0].info)).toBe(types);
        if (env.done) return env.hash();
        const stepped = env.step(results.map(({ info }) => sampleMask(info.action_mask, random)));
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
    expect(JSON.parse(JSON.stringify([engine.scene.state])), 'its state is JSON').toEqual([engine.scene.state]);
    const copies = [engine.snapshot(), engine.save()];
    const trail = hashTrail(engine, 15, 2n);
    const other = started(task, 6n, options);
    for (const copy of copies) {
      other.restore(copy);
      expect(hashTrail(other, 15, 2n)).toEqual(trail);
    }
  });

  test('an action that the mask bars does nothing that standing still does not', () => {
    const engine = started(task, 7n);
    wander(engine, 10, 1n);
    if (engine.done) engine.reset();
    const buffers = createBuffers(engine.layout, engine.bodies.length);
    engine.write(buffers);
    const saved = engine.save();
    const barred = [...ACTION_NAMES.keys()].filter((action) => buffers.mask[action] === 0);
    const planets = [ACTION.noop, ...barred].map((action) => {
      engine.restore(saved);
      engine.step(all(engine, ACTION.noop).with(0, action));
      expect(engine.bodies[0].result === RESULT.ok).toBe(action === ACTION.noop);
      return engine.planet.hash();
    });
    expect(new Set(planets).size).toBe(1);
  });

  test('the step limit truncates, and death terminates with no more than standing still earns', () => {
    const [idle, dead] = [1, 0].map((health) => {
      const engine = started(task, 8n, { reward: 'shaped', maxSteps: 1 });
      const [body] = engine.bodies;
      if (health === 0) Object.assign(body, { health: 1e-9, thirst: 1 });
      engine.step(all(engine, ACTION.noop));
      return body;
    });
    expect(idle.terminated).toBe(!idle.truncated);
    expect([dead.terminated, dead.truncated, dead.success]).toEqual([true, false, false]);
    expect(dead.reward).toBeLessThanOrEqual(idle.reward);
  });

  test('going round a loop of place and dig, or pour and scoop, earns nothing', () => {
    const engine = started(task, 9n, { reward: 'shaped' });
    const [body] = engine.bodies;
    Object.assign(body, { pickaxe: 3, bucket: 1, bucketLevel: 8, bucketTemperature: 24 }).items[ITEM.stone] = 9;
    const lap = () => {
      const { progress } = body;
      let earned = 0;
      for (const action of [ACTION.place_below, ACTION.dig_below, ACTION.pour_below, ACTION.scoop]) {
        engine.step(all(engine, ACTION.noop).with(0, action));
        earned += body.reward;
      }
      // The world may move on by itself meanwhile.
      return earned - (body.progress - progress);
    };
    // The first of each deed may be an achievement.
    lap();
    expect(lap() + lap()).toBeCloseTo(0, 9);
  });

  test('no start is fatal or already won', () => {
    const engine = new Engine(task);
    expect([0n, 1n, 2n].filter((seed) => isBadSpawn(new ParallelEnv(engine), seed))).toEqual([]);
  });
});
