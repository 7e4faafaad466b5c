/** Helpers for square and wrapped grids of columns. */
import { WORDS } from './addresses.ts';
import { bytes, kernel } from './kernel.ts';

/** Smooth fields are sampled this many blocks apart, and interpolated between. */
export const SAMPLE_STEP = 4;

/** The shortest way from `from` to `to` on a ring, with its sign. */
export function offsetOnRing(from: number, to: number, size: number): number {
  const offset = to - from;
  return offset - size * Math.round(offset / size);
}

/** Fills `out`, `width` by `depth` blocks, from samples that include both of its far edges. */
export function interpolate(samples: Float32Array, width: number, depth: number, out: Float32Array): void {
  const stride = width / SAMPLE_STEP + 1;
  for (let z = 0, at = 0; z < depth; z++) {
    const share = (z % SAMPLE_STEP) / SAMPLE_STEP;
    let sample = ((z / SAMPLE_STEP) | 0) * stride;
    let west = samples[sample] + share * (samples[sample + stride] - samples[sample]);
    for (let x = 0; x < width; x += SAMPLE_STEP) {
      sample++;
      const east = samples[sample] + share * (samples[sample + stride] - samples[sample]);
      const slope = (east - west) / SAMPLE_STEP;
      for (let i = 0; i < SAMPLE_STEP; i++) out[at++] = west + i * slope;
      west = east;
    }
  }
}

/**
 * Lowers values until no two neighbours differ by more than 1. From zeros, that gives the distance to them. The width is
 * a multiple of 16, and there are at most 512 x 512.
 */
export function limitSteps(values: Uint8Array, width: number, depth: number, wraps: boolean): void {
  bytes.set(values, WORDS);
  kernel.limitSteps(width, depth, +wraps);
  values.set(bytes.subarray(WORDS, WORDS + values.length));
}
