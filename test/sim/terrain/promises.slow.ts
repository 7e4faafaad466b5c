import { expect, test } from 'vitest';
import { checkPocket } from './pocket.ts';
import { Region, tellingPlaces, world } from './region.ts';
import { findUnrest } from './unrest.ts';

test('10,000 pocket worlds have what tasks rely on', () => {
  const pocket = world({}, 0);
  for (let seed = 0; seed < 10_000; seed++) checkPocket(pocket, seed);
});

test.each(Array.from({ length: 20 }, (_, seed) => seed))('earth %i is at rest', (seed) => {
  const earth = world({ preset: 'earth' }, seed);
  for (const [chunkX, chunkZ] of Object.values(tellingPlaces(earth))) {
    expect(findUnrest(new Region(earth, chunkX + 254, chunkZ + 254, 5))).toEqual({});
  }
});
