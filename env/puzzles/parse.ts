/** Checks a puzzle from outside, and gives it in one form. Every refusal names the place of the fault. */

import type { ZodType } from 'zod';
import { BLOCK_FIELDS, CHUNK_SIDE, cellIndex, hasLevels, LAYER_CELLS } from '../../sim/blocks/word.ts';
import { InputError, invalid, parseInput } from '../../sim/input/errors.ts';
import { isJsonText, NO_PATHS_HERE, parseJson, refuseRepeatedKeys } from '../../sim/input/json.ts';
import { type Laws, lawsSchema, resolveLaws } from '../../sim/laws.ts';
import { BUILT_IN_PALETTE } from '../../sim/palette.ts';
import { acclimatised } from '../../sim/terrain/acclimatise.ts';
import { isTree } from '../core/merge-options.ts';
import { type Ground, isOpen } from '../rules/movement.ts';
import { surfaceOf } from '../tasks/landscape.ts';
import { shapeFor } from './board.ts';
import type { Cells } from './goal.ts';
import { landOf, type PuzzleLand } from './land.ts';
import { NAMED_PUZZLES } from './named/index.ts';
import { type Goal, LIMITS, type Point, type Puzzle, type Test } from './puzzle.ts';
import { GOAL_SCHEMAS, puzzleSchema, quote, testSchema } from './schema.ts';

type Path = (string | number)[];

/** What errors call a puzzle: a file's name, or a place in some options. */
export interface Whence {
  subject: string;
  path?: Path;
}

/** The blocks with which an episode begins, for reading. */
function firstBlocks(land: PuzzleLand): Cells & Ground {
  const { chunksX, height } = land.shape;
  const laws = resolveLaws(land.laws);
  const terrain = acclimatised(land, () => laws);
  const chunks: Uint32Array[] = [];
  const reader = (field: (word: number) => number) => (x: number, y: number, z: number) => {
    const key = (z >> 4) * chunksX + (x >> 4);
    if (!chunks[key]) {
      chunks[key] = new Uint32Array(height * LAYER_CELLS);
      terrain.generate(x >> 4, z >> 4, chunks[key]);
    }
    return field(chunks[key][cellIndex(x & 15, y, z & 15)]);
  };
  return {
    height,
    palette: land.palette,
    materialAt: reader(BLOCK_FIELDS.material),
    levelAt: reader(BLOCK_FIELDS.level),
    impurityAt: reader(BLOCK_FIELDS.impurity),
    amountAt: reader(BLOCK_FIELDS.amount),
    temperatureAt: reader(BLOCK_FIELDS.temperature),
  };
}

class Reader {
  #tests = 0;
  #holds = 0;

  constructor(private readonly whence: Whence) {}

  read(value: unknown): Puzzle {
    const { laws, goal, ...form } = this.#parse(puzzleSchema, value, []);
    const puzzle = { ...form, goal: this.#goal(goal, Object.keys(form.regions), ['goal']) } as Puzzle;
    if (laws) puzzle.laws = this.#laws(laws);
    // Once it is named, no tool that reorders keys can change it.
    puzzle.fill = this.#fill(puzzle);
    this.#checkColumns(puzzle);
    this.#checkPlaces(puzzle);
    this.#checkStart(puzzle);
    return puzzle;
  }

  #refuse(path: Path, problem: string): never {
    const { subject, path: base = [] } = this.whence;
    throw invalid(subject, [...base, ...path], problem);
  }

  #parse<Value>(schema: ZodType<Value>, value: unknown, path: Path): Value {
    try {
      return parseInput(schema, value, '');
    } catch (error) {
      const fault = error instanceof InputError ? error.fault : undefined;
      if (fault?.code === 'invalid') this.#refuse([...path, ...fault.path], fault.problem);
      if (fault?.code !== 'unknown-key') throw error;
      const problem = `unknown key ${quote(fault.path.at(-1))}; the keys are: ${fault.known.join(', ')}`;
      this.#refuse([...path, ...fault.path.slice(0, -1)], problem);
    }
  }

  /** Only those that are named, since the rest are left to the env's options. */
  #laws(given: Record<string, unknown>): Partial<Laws> {
    const all = Object.entries(this.#parse(lawsSchema, given, ['laws']));
    return Object.fromEntries(all.filter(([name]) => given[name] !== undefined));
  }

  #goal(value: unknown, regions: string[], path: Path, nesting = 1): Goal {
    if (nesting > LIMITS.nesting) this.#refuse(path, `goals may be nested ${LIMITS.nesting} deep`);
    const inner = (part: unknown, ...keys: Path): Goal => this.#goal(part, regions, [...path, ...keys], nesting + 1);
    if (isTree(value) && 'all' in value) {
      return { all: this.#parse(GOAL_SCHEMAS.all, value, path).all.map((part, i) => inner(part, 'all', i)) };
    }
    if (isTree(value) && 'never' in value) {
      return { never: this.#test(this.#parse(GOAL_SCHEMAS.never, value, path).never, regions, [...path, 'never']) };
    }
    if (!(isTree(value) && 'hold' in value)) return this.#test(value, regions, path);
    if (++this.#holds > LIMITS.tests) this.#refuse(path, `a goal has at most ${LIMITS.tests} holds`);
    const { hold, of } = this.#parse(GOAL_SCHEMAS.hold, value, path);
    return { hold, of: inner(of, 'of') };
  }

  #test(value: unknown, regions: string[], path: Path): Test {
    if (++this.#tests > LIMITS.tests) this.#refuse(path, `a goal has at most ${LIMITS.tests} tests`);
    const test = this.#parse(testSchema, value, path);
    const { region, measure, material, atLeast, atMost } = test;
    if (!regions.includes(region)) {
      this.#refuse([...path, 'region'], `unknown region ${quote(region)}; there are: ${regions.join(', ') || 'none'}`);
    }
    if ((atLeast === undefined) === (atMost === undefined)) this.#refuse(path, 'give one of "atLeast" and "atMost"');
    if ((measure === 'count') !== (material !== undefined)) {
      this.#refuse([...path, 'material'], 'the measure "count" takes a material, and no other measure does');
    }
    if (measure === 'bodies' && atLeast !== 1 && atMost !== 0) {
      this.#refuse(path, 'a puzzle has one body, so ask for "atLeast": 1 or "atMost": 0');
    }
    return test;
  }

  #fill({ columns, rows, fill }: Puzzle): string {
    const letters = Object.keys(columns);
    if (letters.length === 0) this.#refuse(['columns'], 'expected at least one kind of column');
    if (fill !== undefined && !letters.includes(fill)) this.#refuse(['fill'], `"columns" has no ${quote(fill)}`);
    const isWhole = rows.length % CHUNK_SIDE === 0 && rows[0].length % CHUNK_SIDE === 0;
    // JavaScript lists the keys that are digits first, wherever the file has them.
    if (fill === undefined && !isWhole && letters.length > 1 && /\d/.test(letters[0])) {
      this.#refuse(
        ['fill'],
        'with a digit among the kinds of column, name here the one that fills the rest of the planet',
      );
    }
    return fill ?? letters[0];
  }

  #checkColumns({ columns, rows, blocks = [] }: Puzzle): void {
    for (const [z, row] of rows.entries()) {
      if (row.length !== rows[0].length) {
        this.#refuse(['rows', z], `it has ${row.length} letters, and the first row has ${rows[0].length}`);
      }
      const x = row.split('').findIndex((letter) => !Object.hasOwn(columns, letter));
      if (x >= 0) this.#refuse(['rows', z], `unknown letter ${quote(row[x])} at x = ${x}; add it to "columns"`);
    }
    for (const [letter, kind] of Object.entries(columns)) {
      const surface = surfaceOf(kind);
      if (surface > LIMITS.y) this.#refuse(['columns', letter], `its water stands above y = ${LIMITS.y}, the limit`);
      if ((kind.cover?.length ?? 0) > kind.top) {
        this.#refuse(['columns', letter, 'cover'], `it has room for ${kind.top} blocks above the bedrock at y = 0`);
      }
      if ((kind.celsius?.length ?? 0) > surface + 1) {
        this.#refuse(['columns', letter, 'celsius'], `the column has only ${surface + 1} blocks`);
      }
    }
    for (const [i, { material, level, moisture }] of blocks.entries()) {
      const id = BUILT_IN_PALETTE.id(material);
      if (level !== undefined && !hasLevels(id)) this.#refuse(['blocks', i, 'level'], `${material} has no level`);
      if (moisture !== undefined && !BUILT_IN_PALETTE.get(id).porous) {
        this.#refuse(['blocks', i, 'moisture'], `${material} is no soil, and holds no moisture`);
      }
    }
  }

  #checkPlaces(puzzle: Puzzle): void {
    const { chunksX, chunksZ, height } = shapeFor(puzzle);
    const [width, depth] = [chunksX * CHUNK_SIDE, chunksZ * CHUNK_SIDE];
    const check = (point: Point | undefined, ...path: Path): void => {
      if (!point || (point[0] < width && point[1] < height && point[2] < depth)) return;
      this.#refuse(path, `[${point.join(', ')}] is off the planet, which is ${width} by ${height} by ${depth}`);
    };
    check(puzzle.start.at, 'start', 'at');
    for (const corner of ['from', 'to'] as const) {
      for (const [i, box] of (puzzle.blocks ?? []).entries()) check(box[corner], 'blocks', i, corner);
      for (const [name, box] of Object.entries(puzzle.regions)) check(box[corner], 'regions', name, corner);
    }
    for (const [i, job] of (puzzle.plan ?? []).entries()) {
      check(job.at, 'plan', i, 'at');
      check(job.from, 'plan', i, 'from');
      if ((job.do === 'carry') !== (job.from !== undefined)) {
        this.#refuse(['plan', i, 'from'], 'the job "carry" takes a cell to scoop from, and no other job does');
      }
    }
  }

  #checkStart(puzzle: Puzzle): void {
    const land = landOf(puzzle);
    const blocks = firstBlocks(land);
    const [x, y, z] = puzzle.start.at;
    if (!isOpen(blocks, x, y, z)) {
      const { name } = land.palette.get(blocks.materialAt(x, y, z));
      this.#refuse(['start', 'at'], `[${x}, ${y}, ${z}] is inside ${name}; a body starts in the cell above the ground`);
    }
    const { judge } = land.board;
    const outcome = judge.outcome(judge.begin(blocks, [{ x, y, z }]));
    if (outcome === 'success') this.#refuse(['goal'], 'it already holds at the start');
    if (outcome === 'failure') this.#refuse(['goal'], 'a "never" in it is already true at the start');
  }
}

/** Takes a puzzle, its JSON as text or bytes, or the name of one that is shipped. The result shares nothing with it. */
export function parsePuzzle(source: unknown, whence: Whence = { subject: 'puzzle' }): Puzzle {
  const { subject, path = [] } = whence;
  let value = source;
  if (source instanceof Uint8Array || (typeof source === 'string' && isJsonText(source))) {
    const name = [subject, ...path].join(': ');
    value = parseJson(source, name);
    refuseRepeatedKeys(source, name);
  } else if (typeof source === 'string') {
    value = NAMED_PUZZLES.get(source);
    const problem = `${quote(source)} is none of the named puzzles (${[...NAMED_PUZZLES.keys()].join(', ')}), and ${NO_PATHS_HERE}`;
    if (!value) throw invalid(subject, path, problem);
  }
  return new Reader(whence).read(value);
}
