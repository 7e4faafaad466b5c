import fc from 'fast-check';
import { expect, test } from 'vitest';
import { make } from '../../../env/env.ts';
import { RESULT } from '../../../env/rules/action-results.ts';
import { ACTION, ACTION_NAMES } from '../../../env/rules/actions.ts';
import { ITEM } from '../../../env/rules/items.ts';
import { MATERIALS } from '../../../sim/materials.ts';
import { countWater, wander, yard } from '../support.ts';

test('every material yields an item that a body can hold', () => {
  expect(MATERIALS.filter(({ yields }) => yields && !(yields in ITEM))).toEqual([]);
});

test.each([
  ['dirt', 0, 'dirt'],
  ['stone', 1, 'stone'],
  ['iron_ore', 2, 'iron'],
  ['diamond_ore', 3, 'diamond'],
] as const)('%s takes pickaxe %i and gives %s', (material, pickaxe, item) => {
  const { act, planet, body } = yard();
  planet.set(8, 5, 7, { material });
  for (; body.pickaxe < pickaxe; body.pickaxe++) expect(act('dig_ahead')).toBe('needs_tool');
  expect([act('dig_ahead'), planet.get(8, 5, 7).material, body.items[ITEM[item]]]).toEqual(['ok', 'air', 1]);
});

test.each(['air', 'water', 'ice', 'lava', 'bedrock', 'plot_marker'])('%s cannot be dug', (material) => {
  const { act, planet, body } = yard();
  planet.set(8, 5, 7, { material });
  body.pickaxe = 3;
  expect([act('dig_ahead'), planet.get(8, 5, 7).material]).toEqual(['no_target', material]);
});

test('each aim digs and fills its own cell', () => {
  const { act, planet, body, fill } = yard();
  Object.assign(body, { pickaxe: 1, facing: 1 });
  fill([9, 5, 8], [9, 5, 8], { material: 'stone' });
  fill([8, 6, 8], [8, 6, 8], { material: 'stone' });
  const cells = () => [planet.get(9, 5, 8), planet.get(9, 4, 8), planet.get(8, 6, 8), planet.get(8, 4, 8)];
  act('dig_ahead', 'dig_ahead_below', 'dig_above', 'dig_below');
  expect([body.y, ...cells().map(({ material }) => material)]).toEqual([4, 'air', 'air', 'air', 'air']);
  act('place_below', 'place_ahead_below', 'place_ahead', 'place_above');
  expect([body.y, ...cells().map(({ material }) => material)]).toEqual([5, ...Array(4).fill('cobblestone')]);
  expect(act('place_ahead')).toBe('needs_items');
});

test('dug soil keeps its moisture', () => {
  const { act, planet } = yard();
  planet.set(8, 5, 7, { material: 'dirt', amount: 11 });
  act('dig_ahead', 'turn', 'place_ahead');
  expect(planet.get(9, 5, 8)).toMatchObject({ material: 'dirt', impurity: 'water', amount: 11 });
});

test('a block pushes water up, and is refused where the water has no way out', () => {
  const { act, planet, body, fill } = yard();
  body.items[ITEM.stone] = 2;
  planet.set(8, 4, 7, { material: 'water', level: 40, celsius: 60 });
  expect(act('place_ahead_below')).toBe('ok');
  expect(planet.get(8, 5, 7)).toMatchObject({ material: 'water', level: 40, celsius: 60 });
  fill([9, 4, 8], [9, 4, 8], { material: 'water' });
  fill([9, 5, 8], [9, 5, 8], { material: 'stone' });
  expect([act('turn', 'place_ahead_below'), planet.get(9, 4, 8).level, body.items[ITEM.stone]]).toEqual([
    'no_room',
    64,
    1,
  ]);
});

test('a drink takes 16 levels, from the ground or else from the bucket', () => {
  const { act, planet, body } = yard();
  planet.set(8, 4, 7, { material: 'water', level: 31 });
  expect([act('drink'), planet.get(8, 4, 7).level, act('drink')]).toEqual(['ok', 15, 'no_target']);
  Object.assign(body, { bucket: 1, bucketLevel: 20 });
  expect([act('drink'), body.bucketLevel, body.drinks]).toEqual(['ok', 4, 2]);
});

test('a bucket carries water and its warmth, and keeps what does not fit', () => {
  const { act, planet, body } = yard();
  planet.set(8, 4, 7, { material: 'water', celsius: 60 });
  planet.set(9, 4, 8, { material: 'water', level: 50, celsius: 60 });
  expect(act('scoop')).toBe('needs_tool');
  body.bucket = 1;
  expect([act('scoop'), planet.get(8, 4, 7).material, act('scoop')]).toEqual(['ok', 'air', 'no_room']);
  act('turn', 'pour_ahead_below');
  expect([planet.get(9, 4, 8).level, body.bucketLevel]).toEqual([64, 50]);
  act('pour_below');
  expect(planet.get(8, 5, 8)).toMatchObject({ material: 'water', level: 50, celsius: 60 });
});

test('tools are made at a table, in order, and iron needs a fire as well', () => {
  const { act, body } = yard();
  expect(act('craft_pickaxe')).toBe('needs_items');
  body.items.fill(11);
  expect([act('craft_pickaxe'), act('place_table')]).toEqual(['needs_table', 'ok']);
  expect([act('craft_pickaxe', 'craft_pickaxe'), act('craft_pickaxe')]).toEqual(['ok', 'needs_table']);
  expect([act('turn', 'light_fire', 'craft_pickaxe'), act('craft_bucket')]).toEqual(['ok', 'ok']);
  expect([body.pickaxe, body.bucket]).toEqual([3, 1]);
  expect([ITEM.wood, ITEM.stone, ITEM.coal, ITEM.iron].map((item) => body.items[item])).toEqual([0, 8, 10, 9]);
});

test('seeds go in soil only', () => {
  const { act, planet, body } = yard();
  body.items[ITEM.seeds] = 1;
  expect(act('plant')).toBe('blocked');
  planet.set(8, 4, 7, { material: 'dirt' });
  expect([act('plant'), planet.get(8, 5, 7).material, body.items[ITEM.seeds]]).toEqual(['ok', 'wheat_seedling', 0]);
});

test('among any blocks, no action makes or loses water, and the mask bars none that works', () => {
  const block = fc.record({
    material: fc.constantFrom('air', 'air', 'cloud', 'water', 'water', 'snow', 'ice', 'dirt', 'sand', 'stone', 'wheat'),
    level: fc.integer({ min: 1, max: 64 }),
    amount: fc.nat(15),
  });
  const { env, planet, body } = yard({ planet: { preset: 'void', size: 1, height: 16 } });
  const empty = env.save();
  const actions = fc.array(fc.nat(ACTION_NAMES.length - 1), { minLength: 30, maxLength: 30 });
  const worked = new Set<number>();
  fc.assert(
    fc.property(fc.array(block, { minLength: 27, maxLength: 27 }), actions, (blocks, chosen) => {
      env.restore(empty);
      for (const [i, { material, level, amount }] of blocks.entries()) {
        const fields = {
          ...(['water', 'snow', 'ice'].includes(material) && { level }),
          ...(!['stone', 'wheat'].includes(material) && { amount }),
        };
        planet.set(7 + (i % 3), 4 + Math.floor(i / 9), 7 + (Math.floor(i / 3) % 3), { material, ...fields });
      }
      Object.assign(body, { pickaxe: 1, bucket: 1 }).items.fill(6);
      const water = countWater(env);
      let { action_mask: mask } = env.step(ACTION.noop).info;
      for (const action of chosen) {
        const { info } = env.step(action);
        if (info.action_result === RESULT.ok) worked.add(action);
        if (mask[action] === 0) expect(info.action_result, ACTION_NAMES[action]).not.toBe(RESULT.ok);
        mask = info.action_mask;
      }
      expect(countWater(env)).toBe(water);
    }),
    { seed: 1, numRuns: 300 },
  );
  expect(ACTION_NAMES.filter((_, action) => !worked.has(action))).toEqual(['craft_bucket']);
});

test('on a live planet, water is conserved through a long spell of random work', () => {
  const env = make('Sandbox-v1');
  env.reset({ seed: 3 });
  const [body] = env.engine.bodies;
  const [water, totals] = [countWater(env), env.planet.totals().water];
  wander(env.engine, 3000, 3n, () => Object.assign(body, { health: 1 }));
  expect([countWater(env), env.planet.totals().water]).toEqual([water, totals]);
  expect(body.water).toBeGreaterThan(0);
});
