import { mean } from '../../../agents/means.ts';
import { Random } from '../../../sim/random.ts';

const RESAMPLES = 2000;

const ascending = (values: readonly number[]): number[] => values.toSorted((a, b) => a - b);

/** The mean of the middle half. As in SciPy's `trim_mean`, the quarter cut from each end is rounded down. */
export function interquartileMean(values: readonly number[]): number {
  const cut = Math.floor(values.length / 4);
  return mean(ascending(values).slice(cut, values.length - cut));
}

export const resample = <T>(items: readonly T[], random: Random): T[] => items.map(() => random.pick(items));

/** The middle 95% of a statistic of resampled data. The same data always give the same interval. */
export function bootstrapInterval(draw: (random: Random) => number): [number, number] {
  const random = new Random(0n, 'bootstrap');
  const draws = ascending(Array.from({ length: RESAMPLES }, () => draw(random)));
  return [draws[0.025 * RESAMPLES], draws[0.975 * RESAMPLES - 1]];
}
