import { STEPS } from './tileset.ts';

export const NO_CELL = -1;

/** The cells of a map, numbered y * width + x, and how they adjoin. */
export class Grid {
  readonly size: number;
  readonly loopsX: boolean;
  readonly loopsY: boolean;
  readonly #neighbours: Int32Array;

  constructor(
    readonly width: number,
    readonly height: number,
    scrollType: number,
  ) {
    this.size = width * height;
    this.loopsX = scrollType >= 2;
    this.loopsY = scrollType % 2 === 1;
    this.#neighbours = new Int32Array(this.size * 4).map((_, index) => {
      const [dx, dy] = STEPS[index & 3];
      return this.cellAt(this.x(index >> 2) + dx, this.y(index >> 2) + dy);
    });
  }

  x(cell: number): number {
    return cell % this.width;
  }

  y(cell: number): number {
    return Math.floor(cell / this.width);
  }

  describe(cell: number): string {
    return `(${this.x(cell)}, ${this.y(cell)})`;
  }

  /** The map repeats along a looping side. Past any other edge there is `NO_CELL`. */
  cellAt(x: number, y: number): number {
    const column = this.loopsX ? (x + this.width) % this.width : x;
    const row = this.loopsY ? (y + this.height) % this.height : y;
    return column < 0 || column >= this.width || row < 0 || row >= this.height ? NO_CELL : row * this.width + column;
  }

  /** `side` indexes `STEPS`. */
  neighbour(cell: number, side: number): number {
    return this.#neighbours[cell * 4 + side];
  }

  neighbours(cell: number): number[] {
    return [0, 1, 2, 3].map((side) => this.neighbour(cell, side)).filter((next) => next !== NO_CELL);
  }

  cellsWhere(test: (cell: number) => boolean | undefined): number[] {
    const cells: number[] = [];
    for (let cell = 0; cell < this.size; cell++) if (test(cell)) cells.push(cell);
    return cells;
  }

  /**
   * Walks outward from `starts`, nearest first, into cells whose `distances` entry is negative, and fills that in.
   * Returns the cells it reached, in order.
   */
  spread(starts: readonly number[], distances: Int32Array, joins: (from: number, to: number) => boolean): number[] {
    const reached = [...starts];
    for (const cell of starts) distances[cell] = 0;
    for (const cell of reached) {
      for (let side = 0; side < 4; side++) {
        const next = this.neighbour(cell, side);
        if (next === NO_CELL || distances[next] >= 0 || !joins(cell, next)) continue;
        distances[next] = distances[cell] + 1;
        reached.push(next);
      }
    }
    return reached;
  }

  /** Steps from the nearest of `starts`; -1 where there is no way. */
  distances(starts: readonly number[], joins: (from: number, to: number) => boolean): Int32Array {
    const distances = new Int32Array(this.size).fill(-1);
    this.spread(starts, distances, joins);
    return distances;
  }
}
