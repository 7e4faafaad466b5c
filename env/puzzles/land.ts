/** The terrain of a task whose worlds are puzzles. */

import type { Laws } from '../../sim/laws.ts';
import { BUILT_IN_PALETTE } from '../../sim/palette.ts';
import type { Shape, Terrain } from '../../sim/terrain/terrain.ts';
import { Board, MOST_HEIGHT, shapeFor } from './board.ts';
import { LIMITS, type Puzzle } from './puzzle.ts';

/** Where an env's puzzles come from. All have the same shape and laws. */
export interface PuzzleSource {
  readonly shape: Shape;
  readonly laws: Partial<Laws>;
  /** The puzzle of a world's seed, and the seed under which `samplePuzzle` gives it, or -1. */
  draw(world: bigint): { puzzle: Puzzle; seed: number };
}

export class PuzzleLand implements Terrain {
  readonly shape: Shape;
  readonly laws: Partial<Laws>;
  readonly palette = BUILT_IN_PALETTE;
  readonly mostBlocks = LIMITS.side * LIMITS.side * MOST_HEIGHT;
  /** The present puzzle, and its seed. */
  board!: Board;
  seed = -1;
  readonly #source: PuzzleSource;

  constructor(source: PuzzleSource) {
    this.#source = source;
    this.shape = source.shape;
    this.laws = source.laws;
  }

  reseed(world: bigint): void {
    const { puzzle, seed } = this.#source.draw(world);
    if (puzzle !== this.board?.puzzle) this.board = new Board(puzzle, this.shape);
    this.seed = seed;
  }

  generate(chunkX: number, chunkZ: number, words: Uint32Array): void {
    this.board.generate(chunkX, chunkZ, words);
  }

  climate(_chunkX: number, _chunkZ: number, steps: Uint8Array): void {
    steps.fill(this.board.climate);
  }

  biome(): string {
    return 'plains';
  }
}

/** The land of one puzzle, whatever the seed. */
export function landOf(puzzle: Puzzle): PuzzleLand {
  const land = new PuzzleLand({ shape: shapeFor(puzzle), laws: puzzle.laws ?? {}, draw: () => ({ puzzle, seed: -1 }) });
  land.reseed(0n);
  return land;
}
