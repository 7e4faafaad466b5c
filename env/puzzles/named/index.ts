/** The puzzles that are shipped, which the option `puzzle` takes by name. */
import firstPlug from './first_plug.json' with { type: 'json' };

export const NAMED_PUZZLES = new Map<string, unknown>([firstPlug].map((puzzle) => [puzzle.name, puzzle]));
