import { expect, test } from 'vitest';
import { make } from '../../../env/env.ts';
import { CHANNELS } from '../../../env/options.ts';
import { ACTION } from '../../../env/rules/actions.ts';
import { ITEM } from '../../../env/rules/items.ts';
import { type Block, yard } from '../support.ts';

function flatAfter(prepare: (scene: ReturnType<typeof yard<'flat'>>) => void): Record<string, number> {
  const scene = yard({ observation: 'flat' });
  prepare(scene);
  const { data } = scene.env.step(ACTION.noop).observation;
  const names = scene.env.describe().flat;
  expect([data.length, new Set(names).size]).toEqual([names.length, names.length]);
  expect(names.length).toBeLessThanOrEqual(600);
  return Object.fromEntries(names.map((name, i) => [name, data[i]]));
}

test('self gives each field under its name, and the short way round to a plot', () => {
  const { env, body } = yard();
  Object.assign(body, { facing: 3, bucket: 1, bucketLevel: 9, bucketTemperature: 39 }).items[ITEM.coal] = 7;
  env.engine.episode.plots.push({ x: 30, y: 4, z: 11 });
  const { self } = env.step(ACTION.noop).observation;
  const fields = env.describe().self.flatMap((name, i) => (self.get(i) === 0 ? [] : [[name, self.get(i)]]));
  expect(Object.fromEntries(fields)).toEqual({
    ...{ health: 1, thirst: expect.closeTo(0.001, 5), hunger: expect.closeTo(0.0005, 5), breath: 1, body_heat: 37 },
    ...{ facing_west: 1, height: 5, time_of_day: expect.closeTo(1 / 1200, 5), time_left: expect.closeTo(0.9999, 5) },
    ...{ coal: 7, bucket: 1, bucket_level: 9, bucket_celsius: 60, plot1: 1, plot1_dx: -10, plot1_dy: -1, plot1_dz: 3 },
  });
});

test('flat points up a slope of moisture', () => {
  const flat = flatAfter(({ fill }) => {
    for (let x = 4; x <= 12; x++) fill([x, 4, 4], [x, 4, 12], { material: 'dirt', amount: x });
  });
  expect(flat['slope_east.moisture']).toBe(1);
  expect(flat['slope_south.moisture']).toBeCloseTo(0);
  expect([flat['near_west.moisture'], flat['near_here.moisture']]).toEqual([expect.closeTo(-1 / 3), 0]);
});

test('flat shows walls, steps, water and what is within reach', () => {
  const flat = flatAfter(({ fill }) => {
    fill([9, 5, 8], [9, 6, 8], { material: 'stone' });
    fill([7, 5, 8], [7, 5, 8], { material: 'stone' });
    fill([8, 4, 7], [8, 4, 7], { material: 'water', level: 48 });
    fill([8, 4, 12], [8, 4, 12], { material: 'lava' });
  });
  expect(flat).toMatchObject({
    'move_east.blocked': 1,
    'move_west.blocked': 0,
    'move_west.rise': expect.closeTo(1 / 3),
    'move_north.into_water': 1,
    'ahead_below.water': 1,
    'ahead_below.level': 0.75,
    'near_east.height': expect.closeTo(2 / 3),
    'near_north.water': 1,
    'far_north.hot': 0,
  });
  expect(flat['far_south.hot']).toBeGreaterThan(0.5);
});

test.each(CHANNELS)('hiding %s zeroes that channel alone', (channel) => {
  const [open, hidden] = [[], [channel]].map((hide) => {
    const { env, planet } = yard({ hide });
    planet.set(8, 4, 7, { material: 'water', level: 40, amount: 3 });
    return env.step(ACTION.noop).observation.window.data;
  });
  const cells = open.length / CHANNELS.length;
  const start = CHANNELS.indexOf(channel) * cells;
  expect(hidden).not.toEqual(open);
  expect(hidden).toEqual(open.fill(0, start, start + cells));
});

const TWINS: [(typeof CHANNELS)[number], Block, Block][] = [
  ['material', { material: 'water' }, { material: 'ice' }],
  ['level', { material: 'water', level: 8 }, { material: 'water', level: 60 }],
  ['amount', { material: 'dirt', amount: 2 }, { material: 'dirt', amount: 12 }],
  ['impurity', { material: 'stone', impurity: 'iron', amount: 5 }, { material: 'stone', impurity: 'gold', amount: 5 }],
  ['temperature', { material: 'stone', celsius: 0 }, { material: 'stone', celsius: 60 }],
];

test.each(TWINS)(
  'worlds that differ in a hidden %s look the same in every observation and mask',
  (channel, ...blocks) => {
    for (const observation of ['blocks', 'packed', 'flat', 'text'] as const) {
      const [first, second] = blocks.map((block) => {
        const { env, planet } = yard({ observation, hide: [channel, 'pressure'] });
        planet.set(8, 4, 7, block);
        return env.step(ACTION.noop);
      });
      expect(first).toEqual(second);
    }
  },
);

test('what lies outside the window shows in no observation or mask', () => {
  for (const observation of ['flat', 'text'] as const) {
    const [first, second] = ['air', 'lava'].map((material) => {
      const { env, fill } = yard({ observation, window: [3, 3, 3] });
      fill([7, 2, 7], [7, 4, 9], { material: 'air' });
      fill([7, 2, 7], [7, 2, 9], { material });
      fill([10, 4, 6], [10, 6, 10], { material });
      return env.step(ACTION.noop);
    });
    expect(first).toEqual(second);
  }
});

test('the largest window fits every observation', () => {
  const look = <Kind extends 'blocks' | 'flat' | 'text'>(observation: Kind) =>
    make('Sandbox-v1', { observation, window: [65, 65, 65] }).reset({ seed: 1 }).observation;
  expect(look('blocks').window.shape).toEqual([6, 65, 65, 65]);
  expect(look('flat').data.every((value) => Math.abs(value) <= 1)).toBe(true);
  expect(look('text')).toContain('z\\x -6 -5 -4');
});
