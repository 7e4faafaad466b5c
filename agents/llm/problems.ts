/** The fixed list on which language models are compared. Its score is the share of the problems that are won. */

import type { EnvOptions } from '../../env/options.ts';
import type { Problem } from './session.ts';

/** Each part takes the seeds from 0 on, so that nobody has picked them. */
const PARTS: [task: string, options: EnvOptions, problems: number][] = [
  ['Puzzle-v0', { split: 'test' }, 30],
  ['Puzzle-v0', { split: 'pairs' }, 25],
  ['Puzzle-v0', { split: 'long' }, 25],
  ['HiddenLaws-v0', { split: 'test', difficulty: 'easy' }, 10],
  ['HiddenLaws-v0', { split: 'test', difficulty: 'normal' }, 10],
];

export const PROBLEMS: readonly Problem[] = PARTS.flatMap(([task, options, problems]) =>
  Array.from({ length: problems }, (_, seed) => ({ task, options, seed })),
);
