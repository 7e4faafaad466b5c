import { expect, test } from 'vitest';
import { sampleMask } from '../../../agents/baselines.ts';
import { type Explorer, type Script, script } from '../../../agents/scripted/explorer.ts';
import { Engine } from '../../../env/core/engine.ts';
import { ACTION } from '../../../env/rules/actions.ts';
import { ITEM } from '../../../env/rules/items.ts';
import { UNKNOWN } from '../../../env/rules/paths.ts';
import { wrap } from '../../../env/rules/torus.ts';
import { MATERIAL } from '../../../sim/materials.ts';
import { playOn, yard } from '../../env/support.ts';

/** Runs a script to its end in a yard, where its own frame has x = z = 0 at 8, 8. */
function perform<Result>({ env }: ReturnType<typeof yard<'blocks'>>, play: (me: Explorer) => Script<Result>): Result {
  const results: Result[] = [];
  const player = script(function* (me) {
    results.push(yield* play(me));
  }).create(env.describe(), 0);
  let turn = env.step(ACTION.noop);
  while (results.length === 0) turn = env.step(player.act(turn));
  return results[0];
}

test('dead reckoning holds through random play on a live planet', () => {
  const engine = new Engine('Sandbox-v1', { maxSteps: 500 });
  const [body] = engine.bodies;
  const policy = script(function* (me) {
    const { x, z } = body;
    while (true) {
      yield me.random.int(2) ? ACTION.east + me.random.int(2) : sampleMask(me.mask, me.random);
      expect([wrap(x + me.x, 32), me.y, wrap(z + me.z, 32), me.facing]).toEqual([body.x, body.y, body.z, body.facing]);
      expect(me.map.material(me.x + 2, me.y - 1, me.z)).toBe(engine.planet.materialAt(body.x + 2, body.y - 1, body.z));
    }
  });
  for (const seed of [1n, 2n]) expect(playOn(engine, policy, seed).steps).toBeGreaterThan(100);
});

test('it finds its way to an unseen goal: round a wall, past lava and across the seam', () => {
  const scene = yard();
  scene.fill([5, 5, 2], [5, 6, 14], { material: 'bricks' });
  scene.fill([30, 4, 4], [31, 4, 12], { material: 'lava' });
  expect(perform(scene, (me) => me.goTo(-13, 0))).toBe(true);
  expect([scene.place(), scene.body.health]).toEqual([[27, 5, 8], 1]);
});

test('walled in, it gives up unless it may dig or build', () => {
  const results = [{}, { dig: true }, { build: true }].map((options) => {
    const scene = yard();
    scene.fill([7, 5, 7], [9, 7, 9], { material: 'dirt' });
    scene.fill([8, 5, 8], [8, 7, 8], { material: 'air' });
    scene.body.items[ITEM.stone] = 3;
    return perform(scene, (me) => me.goTo(3, 0, options));
  });
  expect(results).toEqual([false, true, true]);
});

test('it aims at a cell and digs it', () => {
  const scene = yard();
  scene.body.pickaxe = 1;
  perform(scene, function* (me) {
    yield ACTION.dig_ahead + ((yield* me.aimAt(6, 4, -7)) ?? Number.NaN);
  });
  expect(scene.planet.materialAt(14, 4, 1)).toBe(MATERIAL.air);
});

test('exploring ends with all the ground seen', () => {
  const scene = yard();
  const unseen = perform(scene, function* (me) {
    while (yield* me.explore());
    return Array.from({ length: 1024 }, (_, i) => me.map.material(i & 31, 4, i >> 5)).filter(
      (seen) => seen === UNKNOWN,
    );
  });
  expect(unseen).toEqual([]);
});
