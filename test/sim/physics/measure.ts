import { createHash } from 'node:crypto';
import { ALL, range, type Span } from '../../../experiments/figures/scenes/scene.ts';
import type { Block } from '../../../sim/blocks/readable.ts';
import { MATERIAL } from '../../../sim/materials.ts';
import type { Planet } from '../../../sim/planet.ts';

export const SEEDS = [1, 2, 3];

export const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
export const mean = (values: number[]) => sum(values) / values.length;
export const spreadOf = (values: number[]) => Math.max(...values) - Math.min(...values);
export const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];

export function blocksIn(planet: Planet, xs: Span, ys: Span, zs: Span): Block[] {
  return range(ys).flatMap((y) => range(zs).flatMap((z) => range(xs).map((x) => planet.get(x, y, z))));
}

/** The cells of one material in a box, and the sums of their levels and amounts. */
export function tally(
  planet: Planet,
  material: keyof typeof MATERIAL,
  xs = ALL,
  ys: Span = [0, planet.height - 1],
  zs = ALL,
) {
  const [x, y, z] = [range(xs), range(ys), range(zs)];
  const size = x.length * y.length * z.length;
  const fields = new Uint8Array(6 * size);
  planet.readFields(x[0], y[0], z[0], x.length, y.length, z.length, fields);
  const id = MATERIAL[material];
  const total = { cells: 0, levels: 0, amount: 0 };
  for (let i = 0; i < size; i++) {
    if (fields[i] !== id) continue;
    total.cells++;
    total.levels += fields[size + i];
    total.amount += fields[3 * size + i];
  }
  return total;
}

export const waterIn = (planet: Planet, xs?: Span, ys?: Span, zs?: Span) => tally(planet, 'water', xs, ys, zs).levels;

export const vapourIn = (planet: Planet, xs?: Span, ys?: Span, zs?: Span) =>
  tally(planet, 'air', xs, ys, zs).amount + tally(planet, 'cloud', xs, ys, zs).amount;

export function wordsOf(planet: Planet): Uint32Array {
  const words = new Uint32Array(planet.width * planet.height * planet.depth);
  planet.readWords(0, 0, 0, planet.width, planet.height, planet.depth, words);
  return words;
}

/** Of the blocks alone, unlike `hash()`, which also covers the laws and the clock. */
export const digestOf = (planet: Planet) => createHash('sha256').update(wordsOf(planet)).digest('hex').slice(0, 16);
