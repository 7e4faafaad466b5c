/** The server's memory that the options of episodes take. They may hold whole maps, and each env keeps its own. */

import type { Description } from '../env/core/description.ts';
import { MOST_HEIGHT } from '../env/puzzles/board.ts';
import { NAMED_PUZZLES } from '../env/puzzles/named/index.ts';
import { LIMITS, type Puzzle } from '../env/puzzles/puzzle.ts';
import { headerText } from '../env/state/snapshot.ts';
import { getTask } from '../env/tasks/registry.ts';
import { parsedBytes } from '../env/vector/holdings.ts';
import { entryFor } from '../env/vector/mixture.ts';
import { CHUNK_SIDE } from '../sim/blocks/word.ts';
import { MAX_MAP_SIDE } from '../sim/rpg-maker/rpg-map.ts';
import type { Budget } from './budget.ts';

/** An upper bound on what a terrain keeps for a column that options drew, beside the words of its blocks. */
const BYTES_PER_COLUMN = 640;
/** Room is booked in steps of this size, so that options which vary a little need no new booking. */
const BYTES_PER_STEP = 64 * 1024;
/** An env holds the options of its episode, those that are queued, and for a while those of the episode before. */
const SETS_PER_ENV = 3;

/** A few words of a task's own options can draw a whole land, so that is reckoned by the size of the planet. */
function landBytes({ task: id, planet: { width, depth, height } }: Description): number {
  const task = getTask(id);
  if (!task.terrain || !task.options) return 0;
  return bytesOfLand(Math.min(width * depth, MAX_MAP_SIDE ** 2), height);
}

const bytesOfLand = (columns: number, height: number): number =>
  columns * (BYTES_PER_COLUMN + Uint32Array.BYTES_PER_ELEMENT * height);

/** A puzzle brings a planet of its own size. One whose rows are not in plain sight is taken to be the largest. */
function puzzleBytes(text: string): number {
  if (!/"puzzle":[{"]/.test(text)) return 0;
  const name = /"puzzle":"(\w+)"/.exec(text)?.[1];
  const rows = name
    ? (NAMED_PUZZLES.get(name) as Puzzle | undefined)?.rows
    : /"rows":\[("[^"\\]*"(?:,"[^"\\]*"){0,47})\]/.exec(text)?.[1].slice(1, -1).split('","');
  const side = (letters: number = LIMITS.side): number =>
    CHUNK_SIDE * Math.ceil(Math.min(letters, LIMITS.side) / CHUNK_SIDE);
  return bytesOfLand(side(rows?.length) * side(rows?.[0].length), MOST_HEIGHT);
}

const inSteps = (bytes: number): number => BYTES_PER_STEP * Math.ceil(bytes / BYTES_PER_STEP);

/** Each env keeps room for the largest options that it has been sent, until it is closed. */
export class OptionRoom {
  /** The bytes booked for each env, by its number in its batch. */
  readonly #booked: number[] = [];
  readonly #landBytes: number[];
  readonly #releases: (() => void)[] = [];

  /** `descriptions` has one for each task. */
  constructor(
    private readonly budget: Budget,
    descriptions: readonly Description[],
  ) {
    this.#landBytes = descriptions.map(landBytes);
  }

  /** For what `reset` and `queue` take: one object for all of `envs`, a list with an entry for each, or nothing. */
  bookOptions(envs: readonly number[], options: unknown): void {
    if (options === undefined) return;
    const textOf = (entry: unknown): string => (entry ? JSON.stringify(entry) : '');
    this.#book(envs, Array.isArray(options) ? options.map(textOf) : new Array(envs.length).fill(textOf(options)));
  }

  /** For the options that snapshots bring with them, one snapshot for each of `envs`. */
  bookSnapshots(envs: readonly number[], snapshots: readonly Uint8Array[]): void {
    this.#book(envs, snapshots.map(headerText));
  }

  /** For the options that saved copies bring with them. `owners` has the env that each was saved from. */
  bookCopies(envs: readonly number[], owners: readonly number[]): void {
    this.#grow(
      envs,
      owners.map((owner) => this.#booked[owner] ?? 0),
    );
  }

  release(): void {
    for (const release of this.#releases.splice(0)) release();
  }

  #book(envs: readonly number[], texts: readonly string[]): void {
    const sizes = new Map([...new Set(texts)].map((text) => [text, [parsedBytes(text), puzzleBytes(text)]]));
    const bytes = texts.slice(0, envs.length).map((text, i) => {
      const [parsed, puzzle] = sizes.get(text) as number[];
      return text === '' ? 0 : inSteps(parsed + Math.max(puzzle, entryFor(this.#landBytes, envs[i])));
    });
    this.#grow(envs, bytes);
  }

  #grow(envs: readonly number[], bytes: readonly number[]): void {
    const lacking = envs.map((env, i) => Math.max(0, (bytes[i] ?? 0) - (this.#booked[env] ?? 0)));
    const total = lacking.reduce((sum, each) => sum + each, 0);
    if (total === 0) return;
    this.#releases.push(this.budget.reserve(0, SETS_PER_ENV * total));
    for (const [i, env] of envs.entries()) this.#booked[env] = (this.#booked[env] ?? 0) + lacking[i];
  }
}
