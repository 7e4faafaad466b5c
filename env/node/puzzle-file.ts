import { InputError } from '../../sim/input/errors.ts';
import { NAMED_PUZZLES } from '../puzzles/named/index.ts';
import { parsePuzzle } from '../puzzles/parse.ts';
import type { Puzzle } from '../puzzles/puzzle.ts';
import { readJsonBytes } from './json-file.ts';
import { kindOf } from './pack-files.ts';

/** Takes a path, or the name of a shipped puzzle. A fault is reported under the file's name. */
export function readPuzzle(path: string): Puzzle {
  if (NAMED_PUZZLES.has(path)) return parsePuzzle(path);
  if (/^\w+$/.test(path) && kindOf(path) === undefined) {
    const names = [...NAMED_PUZZLES.keys()].join(', ');
    throw new InputError(`puzzle: "${path}" is neither a file nor a shipped puzzle (${names})`);
  }
  return parsePuzzle(readJsonBytes(path), { subject: path });
}
