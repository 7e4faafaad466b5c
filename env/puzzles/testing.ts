/** What scoring an agent on the fixed lists of puzzles asks of the options. */
import type { EnvOptions } from '../options.ts';
import type { Split } from './generator/generate.ts';
import { DEPTHS, LIST_LENGTH } from './generator/splits.ts';

/** The episodes in which `Puzzle-v0` plays each puzzle of a list once. Each depth has an equal share of it. */
export const listLength = ({ split = 'test', depth }: EnvOptions): number =>
  depth === undefined ? LIST_LENGTH : LIST_LENGTH / (DEPTHS[split as Split]?.length ?? 1);

/** The options of a training, less those that would keep a test from the puzzles that it asks for. */
export function withoutOwnPuzzles<Options extends EnvOptions>(trained: Options, test: EnvOptions): Options {
  const choosesPuzzles = test.split === 'pairs' || test.split === 'long' || (test.depth ?? test.puzzle) !== undefined;
  if (!choosesPuzzles) return trained;
  const { puzzle: _puzzle, depth: _depth, ...rest } = trained;
  return rest as Options;
}
