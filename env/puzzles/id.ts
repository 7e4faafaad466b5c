import { Board } from './board.ts';
import { parsePuzzle } from './parse.ts';
import type { Puzzle } from './puzzle.ts';

/** The whole number that `info.puzzle_id` gives for a puzzle. Its letters, names and solution do not count. */
export const puzzleId = (puzzle: Puzzle | string): number => new Board(parsePuzzle(puzzle)).id;
