import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ACTION } from '../../../env/rules/actions.ts';
import { ITEM } from '../../../env/rules/items.ts';
import { materialOf } from '../../../sim/blocks/word.ts';
import { MATERIAL } from '../../../sim/materials.ts';
import { Random } from '../../../sim/random.ts';
import { yard } from '../support.ts';

const STONE = { material: 'stone' };

/** The material that the window shows at each of some offsets from the body. */
function shownAt({ env }: ReturnType<typeof yard<'blocks'>>, ...offsets: number[][]): string[] {
  const { window } = env.observe().observation;
  return offsets.map(([dx, dy, dz]) => env.describe().materials[window.get(0, 3 + dy, 4 + dz, 4 + dx)]);
}

test('on a plain the body sees the sky and the top of the ground, and nothing under it', () => {
  const scene = yard({ occlusion: true });
  const { window } = scene.env.observe().observation;
  const layers = [0, 1, 2, 3, 4, 5, 6].map((y) => [...new Set(window.data.subarray(81 * y, 81 * (y + 1)))]);
  const { unknown, stone, air } = MATERIAL;
  expect(layers).toEqual([[unknown], [unknown], [stone], [air], [air], [air], [air]]);
  expect([1, 2, 3, 4, 5].map((channel) => window.get(channel, 0, 4, 4))).toEqual([0, 0, 0, 0, 0]);
});

test('a pillar casts a shadow, and glass and water cast none', () => {
  const scene = yard({ occlusion: true });
  scene.fill([10, 5, 8], [10, 8, 8], STONE);
  scene.fill([6, 5, 8], [6, 8, 8], { material: 'glass' });
  scene.fill([8, 3, 8], [8, 4, 8], { material: 'water' });
  const shown = shownAt(scene, [2, 0, 0], [4, 0, 0], [4, 0, 3], [-4, 0, 0], [0, -3, 0]);
  expect(shown).toEqual(['stone', 'unknown', 'air', 'air', 'stone']);
});

test('no sight passes between blocks that meet at an edge', () => {
  const scene = yard({ occlusion: true });
  for (const [x, z] of [
    [9, 8],
    [7, 8],
    [8, 9],
    [8, 7],
  ])
    scene.fill([x, 5, z], [x, 5, z], STONE);
  scene.fill([8, 6, 8], [8, 6, 8], STONE);
  const { window } = scene.env.observe().observation;
  expect(window.data.subarray(0, 567).filter((material) => material !== MATERIAL.unknown)).toHaveLength(7);
});

test('the mask goes by what is in sight, and allows what an unseen cell might', () => {
  const { env, fill } = yard({ occlusion: true });
  const allows = (name: keyof typeof ACTION) => env.observe().info.action_mask[ACTION[name]];
  expect([allows('dig_ahead_below'), allows('dig_ahead'), allows('drink')]).toEqual([0, 0, 0]);
  fill([8, 5, 7], [8, 5, 7], STONE);
  expect([allows('dig_ahead_below'), allows('dig_ahead'), allows('drink')]).toEqual([1, 0, 1]);
});

const RUBBLE = ['air', 'air', 'air', 'stone', 'dirt', 'water', 'snow', 'iron_ore', 'crafting_table', 'glass'];

test.each(['blocks', 'packed', 'flat', 'text'] as const)('nothing unseen changes %s or the mask', (observation) => {
  const [tested, guide] = [yard({ observation, occlusion: true }), yard({ observation: 'packed', occlusion: true })];
  let changed = 0;
  const property = fc.property(fc.bigInt({ min: 0n, max: 1n << 32n }), (seed) => {
    const random = new Random(seed, 'rubble');
    const scatter = (isChosen: (cell: number) => boolean) => {
      for (let cell = 0; cell < 567; cell++) {
        if (cell === 283 || !isChosen(cell)) continue;
        const at = [4 + (cell % 9), 2 + Math.floor(cell / 81), 4 + (Math.floor(cell / 9) % 9)];
        const material = random.pick(RUBBLE);
        const level = material === 'water' || material === 'snow' ? random.between(1, 64) : undefined;
        const block = { material, level, celsius: random.between(1, 60) };
        for (const { fill } of [tested, guide]) fill(at, at, block);
        changed++;
      }
    };
    Object.assign(tested.body, { facing: random.int(4), bucket: 1, bucketLevel: random.pick([0, 4]) });
    tested.body.items[ITEM.wood] = tested.body.items[ITEM.seeds] = 9;
    scatter(() => true);
    const before = tested.env.observe();
    const { data } = guide.env.observe().observation.window;
    changed = 0;
    scatter((cell) => materialOf(data[cell]) === MATERIAL.unknown);
    expect(changed).toBeGreaterThan(0);
    expect(tested.env.observe()).toEqual(before);
  });
  fc.assert(property, { seed: 1, numRuns: 15 });
});
