import fc from 'fast-check';
import { expect, test } from 'vitest';
import { range } from '../../../experiments/scenes/scene.ts';
import { expectTemperate, summariseWeather, watchWeather } from './climate.ts';
import { goRoundEarth } from './journey.ts';
import { anyScene, compareWithReference } from './random-scenes.ts';

test.each([
  [{ size: 1 }, 150, 300],
  [{ size: 2 }, 20, 200],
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

test('a journey right round earth stays under 512 MB', () => {
  goRoundEarth(256, 1);
  expect(process.resourceUsage().maxRSS / 1024).toBeLessThan(512);
});
