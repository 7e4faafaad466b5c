/** The entry point of the thread that answers one client's `puzzle` requests. */
import { type MessagePort, parentPort } from 'node:worker_threads';
import { certifyPuzzle } from '../env/puzzles/certify.ts';
import { type SampleOptions, samplePuzzle } from '../env/puzzles/generator/splits.ts';
import { puzzleId } from '../env/puzzles/id.ts';
import { type MutateOptions, mutatePuzzle } from '../env/puzzles/mutate.ts';
import type { Puzzle } from '../env/puzzles/puzzle.ts';
import { toFailure } from '../env/vector/shard.ts';
import type { RequestOf } from './protocol.ts';

/** Each of these checks its own arguments. */
const CALLS: Record<RequestOf<'puzzle'>['call'], (puzzle: Puzzle, options: object) => unknown> = {
  sample: (_none, options) => samplePuzzle(options as SampleOptions),
  mutate: (puzzle, options) => mutatePuzzle(puzzle, options as MutateOptions),
  certify: certifyPuzzle,
  id: puzzleId,
};

const port = parentPort as MessagePort;
port.on('message', ({ call, puzzle, options = {} }: RequestOf<'puzzle'>) => {
  try {
    port.postMessage({ result: CALLS[call](puzzle as Puzzle, options) });
  } catch (error) {
    port.postMessage({ failure: toFailure(error) });
  }
});
