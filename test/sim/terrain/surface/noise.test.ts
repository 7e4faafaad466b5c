import { NormalNoise, XoroshiroRandom } from 'deepslate';
import { expect, test } from 'vitest';
import { type NoiseParameters, TorusNoise } from '../../../../sim/terrain/surface/noise.ts';
import { some } from '../../sizes.ts';
import { range } from './fixtures.ts';

const rootMeanSquare = (values: number[]) => Math.sqrt(values.reduce((sum, v) => sum + v * v, 0) / values.length);

function chunkOf(noise: TorusNoise, key: number, chunkX: number, chunkZ: number): Float32Array {
  const values = new Float32Array(256);
  noise.fill(key, chunkX, chunkZ, values);
  return values;
}

const NOISES: NoiseParameters[] = [
  { firstOctave: -6, amplitudes: [1, 1, 1] },
  { firstOctave: -6, amplitudes: [1, 1, 0, 1] },
  { firstOctave: -8, amplitudes: [1] },
  { firstOctave: -5, amplitudes: [0, 2, 0, 0.5, 0] },
];

test.each(some(1, NOISES))("%j has the spread and the grain of deepslate's noise", (parameters) => {
  const ours = new TorusNoise(parameters, 4096, 4096);
  const ourPairs = range(1, 6000).map((key) => chunkOf(ours, key, key % 256, 9).subarray(0, 2));
  const theirPairs = range(1, 300).flatMap((seed) => {
    const noise = new NormalNoise(XoroshiroRandom.create(BigInt(seed)), {
      ...parameters,
      amplitudes: [...parameters.amplitudes],
    });
    return range(1, 20).map((i) => [0, 1].map((x) => noise.sample(i * 1001 + x, 0, i * 777)));
  });
  for (const measure of [(pair: ArrayLike<number>) => pair[0], (pair: ArrayLike<number>) => pair[1] - pair[0]]) {
    const ratio = rootMeanSquare(ourPairs.map(measure)) / rootMeanSquare(theirPairs.map(measure));
    expect(Math.abs(ratio - 1)).toBeLessThan(0.05);
  }
});

test.each([
  [1, 1],
  [2, 2],
  [3, 5],
  [256, 256],
])('on %d x %d chunks, the seam is as smooth as the inside of a chunk', (chunksX, chunksZ) => {
  const noise = new TorusNoise({ firstOctave: -6, amplitudes: [1, 1, 1] }, chunksX * 16, chunksZ * 16);
  const steps = range(1, 2000).map((key) => {
    const first = chunkOf(noise, key, 0, 0);
    return [
      first[0] - chunkOf(noise, key, chunksX - 1, 0)[15],
      first[0] - chunkOf(noise, key, 0, chunksZ - 1)[240],
      first[8] - first[7],
      first[128] - first[112],
    ];
  });
  const [seamX, seamZ, insideX, insideZ] = range(0, 3).map((i) => rootMeanSquare(steps.map((step) => step[i])));
  expect(Math.abs(seamX / insideX - 1)).toBeLessThan(0.1);
  expect(Math.abs(seamZ / insideZ - 1)).toBeLessThan(0.1);
});

test.each([
  [32, -9],
  [4096, -64],
  [4096, 7],
])('keeps its spread on a planet %d blocks around with first octave %d', (side, firstOctave) => {
  const noise = new TorusNoise({ firstOctave, amplitudes: [1, 1, 1] }, side, side);
  const spread = rootMeanSquare(range(1, 3000).map((key) => chunkOf(noise, key, 1, 1)[key % 256]));
  expect(Math.abs(spread - 0.31)).toBeLessThan(0.02);
});
