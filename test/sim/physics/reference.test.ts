import fc from 'fast-check';
import { describe, test } from 'vitest';
import { anyScene, compareWithReference } from './random-scenes.ts';

describe('the kernels give the words of the reference', () => {
  test.each([
    ['on a torus of one chunk', { size: 1 }, 12, 120],
    ['on a torus of 2 x 3 chunks', { size: [2, 3] }, 3, 80],
    ['on a pocket world', { preset: 'pocket', height: 64 }, 1, 60],
    ['in a walled region that moves', { size: 5 }, 2, 48],
  ])('%s', (_name, options, numRuns, ticks) => {
    fc.assert(
      fc.property(anyScene, (scene) => compareWithReference(scene, options, ticks)),
      { seed: 1, numRuns, unbiased: true, endOnFailure: true },
    );
  });
});
