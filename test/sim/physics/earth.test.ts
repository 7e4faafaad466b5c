import { expect, test } from 'vitest';
import { range } from '../../../experiments/figures/scenes/scene.ts';
import { Planet } from '../../../sim/planet.ts';
import { Random } from '../../../sim/random.ts';
import { goRoundEarth } from './journey.ts';
import { spreadOf, waterIn } from './measure.ts';

test('a journey round a small earth loses no water, and finds its digging as it was', () => goRoundEarth(12, 2));

test('the live region leaves no step in open sea', () => {
  const planet = new Planet({ preset: 'earth', seed: 3 });
  const random = new Random(0n, 'sea');
  const isSea = (x: number, z: number) =>
    range([-3, 9]).every((i) =>
      range([-3, 3]).every((j) => planet.biome(x + 12 * i, z + 12 * j).match(/^(deep_|warm_)?ocean$/)),
    );
  let [x0, z] = [0, 0];
  while (!isSea(x0, z)) [x0, z] = [random.int(planet.width), random.int(planet.depth)];
  const { seaLevel } = planet.shape;
  const surface = () => range([x0 - 34, x0 + 100]).map((x) => waterIn(planet, x, [seaLevel - 1, seaLevel + 3], z));
  expect(new Set(surface())).toEqual(new Set([64]));
  for (let x = x0; x < x0 + 64; x++) {
    planet.focus([[x, z]]);
    planet.tick(30);
  }
  expect(spreadOf(surface())).toBeLessThanOrEqual(8);
});
