import fc from 'fast-check';
import { expect, test } from 'vitest';
import { range } from '../../../experiments/figures/scenes/scene.ts';
import { CELSIUS } from '../../../sim/blocks/temperature.ts';
import { MATERIAL } from '../../../sim/materials.ts';
import { Planet } from '../../../sim/planet.ts';
import { Random } from '../../../sim/random.ts';
import { expectTemperate, summariseWeather, watchWeather } from './climate.ts';
import { mean, median } from './measure.ts';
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

test('rain or snow comes now and then to the plains of earth', () => {
  const planet = new Planet({ preset: 'earth', seed: 3 });
  const random = new Random(0n, 'plains');
  const layer = new Uint8Array(6 * 25);
  const plains = range([1, 5]).map(() => {
    let [x, z] = [0, 0];
    do [x, z] = [random.int(planet.width), random.int(planet.depth)];
    while (planet.biome(x, z) !== 'plains');
    planet.focus([[x, z]]);
    const rains = () => {
      planet.tick();
      planet.readFields(x, planet.shape.cloudTop - 8, z, 5, 1, 5, layer);
      return layer.subarray(0, 25).some((material) => material === MATERIAL.water || material === MATERIAL.snow);
    };
    const share = mean(range([1, 480]).map(() => Number(range([1, 50]).map(rains).includes(true))));
    return { share, celsius: CELSIUS[planet.climateAt(x, z)] };
  });
  // The plains nearest to freezing get about a third as many showers as the others.
  for (const { share, celsius } of plains)
    expect(share, `at ${celsius} C`).toBeGreaterThanOrEqual(celsius < 4 ? 0.01 : 0.05);
  const shares = plains.map(({ share }) => share);
  expect(median(shares)).toBeGreaterThanOrEqual(0.05);
  expect(Math.max(...shares)).toBeLessThanOrEqual(0.3);
});
