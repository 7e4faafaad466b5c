/** Writes puzzles so that a person can edit them. */
import { writeFile } from '../../../env/node/write-file.ts';
import { puzzleId } from '../../../env/puzzles/id.ts';
import type { Puzzle } from '../../../env/puzzles/puzzle.ts';
import { checkOutputs } from '../../outputs.ts';
import { print } from '../shared.ts';

/** The fields that have a line for each entry. */
const SPREAD = ['columns', 'rows', 'blocks', 'regions', 'plan'];

function entriesOf(value: object): string[] {
  if (Array.isArray(value)) return value.map(onOneLine);
  const given = Object.entries(value).filter(([, part]) => part !== undefined);
  return given.map(([key, part]) => `${JSON.stringify(key)}: ${onOneLine(part)}`);
}

function onOneLine(value: unknown): string {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  const inside = entriesOf(value).join(', ');
  return Array.isArray(value) ? `[${inside}]` : `{${inside && ` ${inside} `}}`;
}

function onLines(value: object): string {
  const [open, close] = Array.isArray(value) ? '[]' : '{}';
  const lines = entriesOf(value).map((entry) => `\n    ${entry}`);
  return lines.length > 0 ? `${open}${lines.join(',')}\n  ${close}` : open + close;
}

/** JSON in which the rows lie under each other, as a map. */
export function layOutPuzzle(puzzle: Puzzle): string {
  const { version, name, modules, goal, maxSteps, rows, fill, columns, ...rest } = puzzle;
  const fields = Object.entries({ version, name, modules, goal, maxSteps, rows, fill, columns, ...rest })
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `  "${key}": ${SPREAD.includes(key) ? onLines(value as object) : onOneLine(value)}`);
  return `{\n${fields.join(',\n')}\n}`;
}

/** Into the file `out`, or else onto standard output. */
export function putPuzzle(
  made: Puzzle,
  argv: { out?: string; force?: boolean; json?: boolean; puzzle?: string },
): void {
  const { out, force } = argv;
  checkOutputs([{ path: out, format: 'puzzle' }], { inputs: [argv.puzzle], force });
  if (out !== undefined) writeFile(out, `${layOutPuzzle(made)}\n`);
  print(argv, made, out === undefined ? layOutPuzzle(made) : `Wrote puzzle ${puzzleId(made)} to ${out}.`);
}
