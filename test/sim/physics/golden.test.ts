/**
 * The reference reads the same constants as the kernels, so a changed rate passes it. These digests do not.
 * Every task id rests on them: a new rule comes as a new law, and leaves them as they are.
 */
import { expect, test } from 'vitest';
import { SCENES } from '../../../experiments/figures/scenes/index.ts';
import { runUntil } from '../../../experiments/figures/scenes/scene.ts';
import { FORMER_LAWS, type Laws } from '../../../sim/laws.ts';
import { digestOf } from './measure.ts';

function digestsUnder(laws: Partial<Laws>): Record<string, string> {
  const digests = SCENES.map((scene) => {
    const planet = scene.build({ seed: 1, laws });
    runUntil(scene, planet, 2400);
    return [scene.name, digestOf(planet)];
  });
  return Object.fromEntries(digests);
}

test('each scene ends in the words that it always has, under the laws of the -v0 tasks', () => {
  expect(digestsUnder(FORMER_LAWS)).toEqual({
    'artesian-well': '82ede21a1e8ab031',
    channel: 'c18cf5a06a0ac862',
    'dam-break': '8cb90924269144e0',
    'day-and-night': 'e245249fc6b053d4',
    depth: 'bc2995f34ea193b9',
    'hot-spring': '572c44e0a82d5b89',
    quench: 'bb95c7490d82a261',
    soil: '8ca30aac019d5fed',
    'u-tube': '9d9e0cc41552f361',
    'water-cycle': 'b75f5eb73cc29645',
    waterfall: 'c7d954cf4fc71afd',
    weather: '98de600edaa7c8a6',
    winter: '8bac1465fbd1a6de',
  });
});

test('each scene ends in the words that it always has, under the laws of the -v1 tasks', () => {
  expect(digestsUnder({})).toEqual({
    'artesian-well': '44e18a31546d96a2',
    channel: '1b8f92955075fc08',
    'dam-break': 'dc9563649ff89f35',
    'day-and-night': '77615293983f75cf',
    depth: 'ff298004b1fa70b5',
    'hot-spring': '97a9878151cb2dc9',
    quench: 'c167f041c69e0dca',
    soil: '9b54cd4b2d995fe9',
    'u-tube': '8bfef5392edfa1ed',
    'water-cycle': '864f29e719253cdf',
    waterfall: '4b7e07caad668284',
    weather: '6988ee21f7e7dc79',
    winter: 'dcfa3fba08ca8940',
  });
});
