import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { Planet } from '../../../../sim/planet.ts';

const page = readFileSync(new URL('../../../../docs/ores.md', import.meta.url), 'utf8');
const example = (language: string): string => page.split(`\`\`\`${language}\n`)[1].split('```')[0];

/** The materials from `fromY` to `toY` in a square of 48 blocks. */
function materials(planet: Planet, cornerX: number, cornerZ: number, fromY: number, toY: number): Set<string> {
  const found = new Set<string>();
  for (let x = cornerX; x < cornerX + 48; x++) {
    for (let z = cornerZ; z < cornerZ + 48; z++) {
      for (let y = fromY; y <= toY; y++) found.add(planet.get(x, y, z).material);
    }
  }
  return found;
}

it("the manual's table gives iron and nothing else", () => {
  const found = materials(new Planet({ preset: 'earth', ores: JSON.parse(example('json')) }), 0, 0, 5, 20);
  expect([...found].filter((name) => name.endsWith('_ore'))).toEqual(['iron_ore']);
});

it("the manual's hooks add miragium to the heights, and deny diamonds to the west", () => {
  const planet: Planet = new Function('Planet', `${example('js').replace(/^import .*/, '')}; return planet;`)(Planet);
  const spots = Array.from({ length: 1024 }, (_, i) => [(i & 31) * 128, (i >> 5) * 128]);
  const [hillX, hillZ] = spots.find(([x, z]) => planet.biome(x + 24, z + 24) === 'windswept_hills') ?? [];
  expect(materials(planet, hillX, hillZ, 64, 90)).toContain('miragium_ore');
  expect(materials(planet, hillX, hillZ, 45, 60)).not.toContain('miragium_ore');
  expect(materials(planet, 1000, 0, 1, 15)).not.toContain('diamond_ore');
  expect(materials(planet, 3000, 0, 1, 15)).toContain('diamond_ore');
});
