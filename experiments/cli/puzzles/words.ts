/** Puzzles and certificates as text for a person. */
import type { Certificate } from '../../../env/puzzles/certify.ts';
import type { Blocks, Box, Point, Puzzle } from '../../../env/puzzles/puzzle.ts';
import { ACTION_NAMES } from '../../../env/rules/actions.ts';
import type { ColumnKind } from '../../../env/tasks/landscape.ts';
import type { Shown } from './show.ts';

const LABEL_WIDTH = 10;
/** The first of these that names no kind of column marks the start. */
const START_MARKS = [...'@&%$*+?'];

/** A label with no lines is left out. */
const labelled = (rows: Record<string, string | string[] | undefined>): string =>
  Object.entries(rows)
    .flatMap(([label, lines]) => [lines || []].flat().map((line, i) => (i ? '' : label).padEnd(LABEL_WIDTH) + line))
    .join('\n');

const listed = (...parts: unknown[]): string => parts.filter(Boolean).join(', ');
const cell = (point: Point): string => `[${point.join(', ')}]`;
const place = ({ from, to }: Box): string =>
  cell(from) === cell(to) ? `at ${cell(from)}` : `from ${cell(from)} to ${cell(to)}`;
const pairs = (table: object = {}): string[] => Object.entries(table).map(([name, value]) => `${name} ${value}`);

/** Equal neighbours are told once, with their number. */
function runsOf(words: readonly (string | number)[]): string {
  const starts = [...words.keys()].filter((i) => words[i] !== words[i - 1]);
  const lengths = starts.map((start, i) => (starts[i + 1] ?? words.length) - start);
  return starts.map((start, i) => `${words[start]}${lengths[i] > 1 ? ` x${lengths[i]}` : ''}`).join(', ');
}

const columnWords = ({ top, cover = [], water, celsius = [] }: ColumnKind): string =>
  [`top ${top}`, runsOf(cover), water && `under ${water} levels of water`, celsius.length > 0 && `${runsOf(celsius)} C`]
    .filter(Boolean)
    .join('; ');

const blocksWords = ({ material, level, moisture, celsius, ...box }: Blocks): string =>
  listed(
    `${material} ${place(box)}`,
    level && `level ${level}`,
    moisture && `moisture ${moisture}`,
    celsius !== undefined && `${celsius} C`,
  );

/** The rows, with the last digit of each x above them, and each z beside. */
function mapOf({ rows, start: { at } }: Puzzle, mark: string | undefined): string[] {
  const line = (label: string | number, letters: string[]): string =>
    `${String(label).padStart(2)} ${letters.join(' ')}`;
  const marked = (row: string, z: number): string[] =>
    row.split('').map((letter, x) => (x === at[0] && z === at[2] ? (mark ?? letter) : letter));
  const ruler = Array.from(rows[0], (_, x) => String(x % 10));
  return [line('', ruler), ...rows.map((row, z) => line(z, marked(row, z)))];
}

export function describePuzzle({ id, goal, puzzle }: Shown): string {
  const { name, modules, columns, rows, fill, blocks, regions, start, celsius, laws, maxSteps } = puzzle;
  const mark = START_MARKS.find((each) => !(each in columns));
  const used = Object.entries(columns).filter(([letter]) => letter === fill || rows.join('').includes(letter));
  return labelled({
    Puzzle: name ? `${name} (${id})` : String(id),
    Goal: goal,
    Steps: `at most ${maxSteps}`,
    Chain: modules?.join(' > '),
    Map: mapOf(puzzle, mark),
    Start: `${mark ? `${mark} ` : ''}at ${cell(start.at)}, facing ${start.facing}; north is up`,
    Items: listed(...pairs(start.items)) || 'none',
    Columns: used.map(
      ([letter, kind]) => `${letter}  ${columnWords(kind)}${letter === fill ? '; fills the rest' : ''}`,
    ),
    Blocks: blocks?.map(blocksWords),
    Regions: Object.entries(regions).map(([region, box]) => `${region} ${place(box)}`),
    Climate: celsius === undefined ? undefined : `${celsius} C`,
    Laws: listed(...pairs(laws)),
    Traits: Object.entries(puzzle.materialLaws ?? {}).map(([trait, names]) => `${trait}: ${names.join(', ')}`),
  });
}

export const describeCertificate = ({ actions, laws }: Certificate): string =>
  labelled({
    Certified: `won in ${actions.length} ${actions.length === 1 ? 'step' : 'steps'}`,
    Needs: laws.join(', ') || 'none of the laws',
    Actions: runsOf(actions.map((action) => ACTION_NAMES[action])),
  });
