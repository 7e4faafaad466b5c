import { expect, test } from 'vitest';
import { Planet } from '../../../sim/planet.ts';
import { exportMap } from '../../../sim/rpg-maker/export.ts';
import { raiseMap } from '../../../sim/rpg-maker/raise.ts';
import { REGION_LAYER, RpgMap, SHADOW_LAYER } from '../../../sim/rpg-maker/rpg-map.ts';
import { sized, some } from '../sizes.ts';
import { TILESETS, tileOfKind } from './drawings.ts';

const NOT_GROUND = /air$|cloud|water|barrier|wheat|bush/;

/** For each column, the y of its highest ground and the levels of its liquid water. */
function heightsAndWater(planet: Planet, x0: number, z0: number, width: number, depth: number): string[] {
  return Array.from({ length: width * depth }, (_, cell) => {
    let [height, water] = [0, 0];
    for (let y = 0; y < planet.height; y++) {
      const { material, level } = planet.get(x0 + (cell % width), y, z0 + Math.floor(cell / width));
      if (material === 'water') water += level;
      if (!NOT_GROUND.test(material)) height = y;
    }
    return `${height} ${water}`;
  });
}

const throughText = (planet: Planet, options?: object) => JSON.parse(JSON.stringify(exportMap(planet, options)));

test.each(some(1, [0, 1, 2]))('a dug and flooded pocket %i comes back with its heights and water', (seed) => {
  const planet = new Planet({ preset: 'pocket', seed });
  for (let y = 6; y < 40; y++) planet.set(3, y, 3, { material: 'air' });
  for (let x = 8; x < 12; x++) planet.set(x, 45, 9, { material: 'water', level: 50 });
  planet.set(20, 5, 20, { material: 'water', level: 7 });
  planet.tick(5);
  const { map, legend } = throughText(planet);
  const copy = raiseMap({ map, legend });
  expect([map.scrollType, copy.width, copy.depth]).toEqual([3, 32, 32]);
  expect(heightsAndWater(copy, 0, 0, 32, 32)).toEqual(heightsAndWater(planet, 0, 0, 32, 32));
});

test.each([['earth', -10, -10], ...sized([], [['earth', 700, 1100] as const]), ['nether', 50, 50], ['void', 0, 0]])(
  '%s at %i, %i comes back, with or without a tileset',
  (preset, x, z) => {
    const planet = new Planet({ preset, seed: 3 });
    const { map, legend } = throughText(planet, { x, z, width: 21, depth: 13, tilesetId: 1 });
    for (const tilesets of [null, TILESETS]) {
      expect(heightsAndWater(raiseMap({ map, legend, tilesets }), 0, 0, 21, 13)).toEqual(
        heightsAndWater(planet, x, z, 21, 13),
      );
    }
  },
);

test('the map has all keys, borders, shadows and heights as regions', () => {
  const planet = new Planet({ preset: 'void' });
  planet.set(1, 1, 1, { material: 'sand' });
  const { map, info } = exportMap(planet, { width: 3, depth: 3, id: 7, name: 'Dune' });
  const read = new RpgMap(map);
  expect(Object.keys(map)).toHaveLength(24);
  expect([read.data.length, read.scrollType]).toEqual([54, 0]);
  expect([read.get(1, 1, 0), read.get(1, 1, REGION_LAYER)]).toEqual([tileOfKind(32) + 46, 1]);
  expect([0, 1, 2].map((x) => read.get(x, 1, SHADOW_LAYER))).toEqual([0, 0, 5]);
  expect(info).toEqual({ id: 7, expanded: false, name: 'Dune', order: 7, parentId: 0, scrollX: 0, scrollY: 0 });
});

test('more materials than there are kinds all come back', () => {
  const planet = new Planet({ preset: 'void' });
  const names = planet.palette.materials.slice(7, 39).map((material) => material?.name ?? '');
  for (const [x, material] of names.entries()) planet.set(x, 1, 0, { material });
  const copy = raiseMap(throughText(planet));
  expect(names.map((_, x) => copy.get(x, 1, 0).material)).toEqual(names);
});

test('a side over 256 is refused', () => {
  expect(() => exportMap(new Planet({ preset: 'void' }), { width: 257 })).toThrow(/width: .* 1 to 256/);
});
