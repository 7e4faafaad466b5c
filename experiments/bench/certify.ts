/** The speed of certifying puzzles, on one thread. */
import { certifyPuzzle } from '../../env/puzzles/certify.ts';
import { samplePuzzle } from '../../env/puzzles/generator/splits.ts';
import type { Benchmark } from './measure.ts';

const DEPTHS = [1, 2, 3, 4];

/** Drawing each puzzle is timed too. No puzzle comes twice. */
export const certify: Benchmark = () => {
  let seed = 0;
  const oneOfEach = (): number => {
    for (const depth of DEPTHS) certifyPuzzle(samplePuzzle({ seed, depth }));
    seed++;
    return DEPTHS.length;
  };
  const label = 'Certifying puzzles of depth 1 to 4';
  return (stopwatch) => [{ key: 'certify', label, value: stopwatch.rate(oneOfEach), unit: 'puzzles/s', atLeast: 50 }];
};
