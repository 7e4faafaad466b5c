import { expect, test } from 'vitest';
import { checkFirstDay } from './first-day.ts';
import { checkPocket } from './pocket.ts';
import { Region, tellingPlaces, world } from './region.ts';
import { findUnrest } from './unrest.ts';

test('10,000 pocket worlds have what tasks rely on', () => {
  const pocket = world({}, 0);
  for (let seed = 0; seed < 10_000; seed++) checkPocket(pocket, seed);
});

test.each(Array.from({ length: 10 }, (_, seed) => seed))('earth %i is at rest, and stays so for a day', (seed) => {
  const earth = world({ preset: 'earth' }, seed);
  for (const [chunkX, chunkZ] of Object.values(tellingPlaces(earth))) {
    expect(findUnrest(new Region(earth, chunkX + 255, chunkZ + 255, 3))).toEqual({});
    checkFirstDay('earth', seed, chunkX, chunkZ);
  }
});

test('300 pocket worlds keep their lakes for a day', () => {
  for (let seed = 0; seed < 300; seed++) checkFirstDay('pocket', seed);
});
