import { expect, test } from 'vitest';
import { ITEM } from '../../../env/rules/items.ts';
import { type Block, yard } from '../support.ts';

function lifetime(prepare: (scene: ReturnType<typeof yard>) => void): number {
  const scene = yard();
  prepare(scene);
  scene.wait(2000);
  return scene.env.engine.episode.steps;
}

const standingIn = (block: Block) => lifetime(({ planet }) => planet.set(8, 5, 8, block));

test('what surrounds a body sets how long it lasts', () => {
  const closeTo = (steps: number) => expect.closeTo(steps, -1);
  expect({
    thirst: standingIn({ material: 'air', celsius: 20 }),
    coldAir: standingIn({ material: 'air', celsius: -12 }),
    coldWater: standingIn({ material: 'water', celsius: 4 }),
    hotAir: standingIn({ material: 'air', celsius: 200 }),
    lava: standingIn({ material: 'lava' }),
    hotFloor: lifetime(({ planet }) => planet.set(8, 4, 8, { material: 'magma_block' })),
    drowning: lifetime(({ fill }) => fill([8, 5, 8], [8, 6, 8], { material: 'water', celsius: 20 })),
  }).toEqual({
    thirst: closeTo(1200),
    coldAir: closeTo(400),
    coldWater: closeTo(533),
    hotAir: closeTo(422),
    lava: 2,
    hotFloor: closeTo(50),
    drowning: closeTo(59),
  });
});

test('water over 20 blocks deep hurts', () => {
  const healthUnder = (blocks: number) => {
    const { fill, wait, body } = yard({ laws: { sun: false, vapour: false, weather: false } });
    fill([7, 5, 7], [9, 40, 9], { material: 'stone' });
    fill([8, 5, 8], [8, 5 + blocks, 8], { material: 'water', celsius: 20 });
    wait(30);
    return body.health;
  };
  expect(healthUnder(18)).toBe(1);
  expect(healthUnder(23)).toBeLessThan(0.7);
});

test('a meal and a drink relieve, and a body that nothing hurts heals and warms up', () => {
  const { act, wait, planet, body } = yard();
  Object.assign(body, { thirst: 0.8, hunger: 0.8, health: 0.5, heat: 35 }).items[ITEM.food] = 1;
  planet.set(8, 4, 7, { material: 'water' });
  expect([act('eat'), act('eat'), act('drink')]).toEqual(['ok', 'needs_items', 'ok']);
  expect([body.thirst, body.hunger]).toEqual([expect.closeTo(0.3), expect.closeTo(0.4)]);
  wait(250);
  expect([body.health, body.heat]).toEqual([1, 37]);
});

test('a fire warms a body in the cold, and does not cook it', () => {
  const heatAfter = (action: 'light_fire' | 'noop') => {
    const { act, wait, fill, body } = yard({ laws: { sun: false, weather: false } });
    fill([0, 1, 0], [16, 4, 16], { material: 'stone', celsius: -10 });
    fill([0, 5, 0], [16, 20, 16], { material: 'air', celsius: -10 });
    body.items[ITEM.wood] = 2;
    act(action);
    wait(150);
    return body.heat;
  };
  expect(heatAfter('noop')).toBeLessThan(35.5);
  expect(heatAfter('light_fire')).toSatisfy((heat: number) => heat > 36.5 && heat < 41);
});
