import fc from 'fast-check';
import { expect, test } from 'vitest';
import { range } from '../../../experiments/scenes/scene.ts';
import { Planet } from '../../../sim/planet.ts';
import { Random } from '../../../sim/random.ts';
import { expectTemperate, summariseWeather, watchWeather } from './climate.ts';
import { goRoundEarth } from './journey.ts';
import { mean, waterIn } from './measure.ts';
import { anyScene, compareWithReference } from './random-scenes.ts';

test.each([
  [{ size: 1 }, 150, 300],
  [{ size: 2 }, 20, 200],
  [{ size: [2, 3] }, 3, 80],
  [{ preset: 'pocket', height: 64 }, 2, 60],
  [{ size: 5 }, 10, 100],
])('the kernels give the words of the reference with %o', (options, numRuns, ticks) => {
  fc.assert(
    fc.property(anyScene, (scene) => compareWithReference(scene, options, ticks)),
    { seed: 10, numRuns, unbiased: true, endOnFailure: true },
  );
});

test('50 pocket worlds have temperate weather', () => {
  expectTemperate(range([1, 50]).map((seed) => summariseWeather(watchWeather(seed))));
});

test('rain comes in spells to the plains of earth', () => {
  const planet = new Planet({ preset: 'earth', seed: 3 });
  const random = new Random(0n, 'plains');
  const shares = range([1, 5]).map(() => {
    let [x, z] = [0, 0];
    do [x, z] = [random.int(planet.width), random.int(planet.depth)];
    while (planet.biome(x, z) !== 'plains');
    planet.focus([[x, z]]);
    const rains = () => {
      planet.tick();
      return waterIn(planet, [x - 2, x + 2], planet.shape.cloudTop - 8, [z - 2, z + 2]) > 0;
    };
    return mean(range([1, 480]).map(() => Number(range([1, 50]).map(rains).includes(true))));
  });
  expect(Math.min(...shares)).toBeGreaterThanOrEqual(0.05);
  expect(Math.max(...shares)).toBeLessThanOrEqual(0.3);
});

test('a journey right round earth stays under 512 MB', () => {
  goRoundEarth(256, 1);
  expect(process.resourceUsage().maxRSS / 1024).toBeLessThan(512);
});
