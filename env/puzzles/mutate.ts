/** Makes a valid puzzle that is a few small edits away from another. */

import { z } from 'zod';
import { InputError, invalid, parseInput } from '../../sim/input/errors.ts';
import { parseSeed, Random, type Seed } from '../../sim/random.ts';
import { Board } from './board.ts';
import { EDITS, type EditName } from './edits.ts';
import { parsePuzzle } from './parse.ts';
import type { Puzzle } from './puzzle.ts';

const MOST_EDITS = 32;
/** An edit that has changed nothing, or broken the puzzle, so many times does not suit it. */
const TRIES = 100;
export const EDIT_NAMES = Object.keys(EDITS) as EditName[];

export interface MutateOptions {
  seed: Seed;
  /** How many edits to draw, by default 1; or the names of those to make. */
  edits?: number | readonly EditName[];
}

const optionsSchema = z.strictObject({
  seed: z.unknown(),
  edits: z
    .union([z.int().min(1).max(MOST_EDITS), z.array(z.enum(EDIT_NAMES)).min(1).max(MOST_EDITS)], {
      error: `expected a number from 1 to ${MOST_EDITS}, or a list of so many of: ${EDIT_NAMES.join(', ')}`,
    })
    .default(1),
});

/** `seen` has the ids of the puzzle and its forebears, so that no edit undoes another. */
function edit(puzzle: Puzzle, names: readonly EditName[], random: Random, seen: Set<number>): Puzzle {
  for (let tries = 0; tries < TRIES; tries++) {
    const copy = structuredClone(puzzle);
    EDITS[random.pick(names)](copy, random);
    try {
      const mutant = parsePuzzle(copy);
      if (seen.size < seen.add(new Board(mutant).id).size) return mutant;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  }
  throw invalid(
    'options',
    ['edits'],
    `${names.join(' or ')} finds nothing to change in this puzzle, or would undo earlier edits`,
  );
}

/** The mutant keeps its parent's solution, which may no longer win: it is unknown until it is certified. */
export function mutatePuzzle(source: Puzzle | string, options: MutateOptions): Puzzle {
  const { name: _parents, ...parent } = parsePuzzle(source);
  const { seed, edits } = parseInput(optionsSchema, options, 'options');
  const random = new Random(parseSeed(seed), 'mutation');
  const seen = new Set([new Board(parent).id]);
  const choices =
    typeof edits === 'number' ? new Array<EditName[]>(edits).fill(EDIT_NAMES) : edits.map((name) => [name]);
  return choices.reduce((puzzle: Puzzle, names) => edit(puzzle, names, random, seen), parent);
}
