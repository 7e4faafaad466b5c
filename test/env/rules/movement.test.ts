import { expect, test } from 'vitest';
import { yard } from '../support.ts';

test('a move sets the facing and steps, and a turn stays put', () => {
  const { act, body, place } = yard();
  act('east', 'east', 'south');
  expect([place(), body.facing]).toEqual([[10, 5, 9], 2]);
  act('turn', 'turn');
  expect([place(), body.facing]).toEqual([[10, 5, 9], 0]);
});

test('it walks across the seam', () => {
  const { act, body, place } = yard();
  Object.assign(body, { x: 0, z: 0 });
  act('west', 'north');
  expect(place()).toEqual([31, 5, 31]);
});

test('it climbs one block, but not two, nor under a roof', () => {
  const { act, fill, body, place } = yard();
  fill([9, 5, 8], [9, 5, 8], { material: 'stone' });
  fill([10, 5, 8], [10, 7, 8], { material: 'stone' });
  expect([act('east'), place()]).toEqual(['ok', [9, 6, 8]]);
  expect([act('east'), place()]).toEqual(['blocked', [9, 6, 8]]);
  act('west');
  fill([8, 6, 8], [8, 6, 8], { material: 'stone' });
  expect([act('east'), place(), body.facing]).toEqual(['blocked', [8, 5, 8], 1]);
});

test('it cannot climb through the ceiling', () => {
  const { act, fill, body, planet } = yard();
  const top = planet.height - 1;
  fill([8, top - 1, 8], [8, top - 1, 8], { material: 'stone' });
  fill([9, top, 8], [9, top, 8], { material: 'stone' });
  Object.assign(body, { y: top }).items.fill(1);
  expect([act('east'), act('place_below'), act('place_above'), body.y]).toEqual(['blocked', 'blocked', 'blocked', top]);
});

test.each([
  [3, 1],
  [4, 0.9],
  [8, 0.5],
  [14, 0],
])('a fall of %i blocks leaves health %f', (blocks, health) => {
  const { act, fill, body } = yard();
  fill([8, 5, 8], [8, 4 + blocks, 8], { material: 'stone' });
  body.y = 5 + blocks;
  act('east');
  expect([body.y, body.fell, body.terminated]).toEqual([5, blocks, health === 0]);
  expect(body.health).toBeCloseTo(health);
});

test('deep water breaks a fall and floats the body, which can dive, surface and climb out', () => {
  const { act, fill, body, place } = yard();
  fill([8, 2, 8], [8, 4, 8], { material: 'water' });
  body.y = 30;
  act('noop');
  expect([body.y, body.health, body.breath]).toEqual([4, 1, 1]);
  expect([act('swim_up'), act('swim_down', 'swim_down'), act('swim_down')]).toEqual(['blocked', 'ok', 'blocked']);
  expect(body.breath).toBeCloseTo(1 - 3 / 40);
  act('swim_up', 'swim_up', 'east');
  expect(place()).toEqual([9, 5, 8]);
});

test('thin snow is walked through and thick snow is walked on', () => {
  const { act, planet, body } = yard();
  planet.set(9, 5, 8, { material: 'snow', level: 31 });
  planet.set(10, 5, 8, { material: 'snow', level: 32 });
  expect([act('east'), body.y, act('east'), body.y]).toEqual(['ok', 5, 'ok', 6]);
});

test('a body is lifted out of one block of sand, and smothered under two', () => {
  const { wait, fill, body } = yard();
  fill([8, 5, 8], [8, 5, 8], { material: 'sand' });
  wait(1);
  expect(body.y).toBe(6);
  fill([8, 6, 8], [8, 7, 8], { material: 'sand' });
  wait(100);
  expect([body.y, body.breath, body.terminated]).toEqual([6, 0, true]);
});
