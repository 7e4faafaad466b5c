/**
 * The trials of HiddenLaws, as puzzles: a pen with two gates of clay, each of which holds back a tank. Behind a gate the
 * water must get past one of a pair of marked materials, and only one of the two lets it reach the basins and stay.
 */
import type { Trait } from '../../../sim/material-laws.ts';
import { Board, shapeOf } from '../../puzzles/board.ts';
import { PuzzleLand } from '../../puzzles/land.ts';
import type { Blocks, Box, Point, Puzzle } from '../../puzzles/puzzle.ts';
import { DX, DZ, FACINGS } from '../../rules/geometry.ts';

/** Every trial has so many steps, however it goes. One that ended early would let the clock tell of it in the next. */
export const TRIAL_STEPS = 10;

/** The middle of the pen, which is 3 by 3: its x and z, and the y at which a body stands. */
export const MIDDLE = 8;
export const PEN_Y = 7;
/** Blocks from the middle to a gate. Its tank lies one further. */
export const GATE = 2;
const TANK = GATE + 1;
/** The basins lie so far under the gates. */
const BASIN = -3;
/** The levels that win a trial, if they stay. */
export const ENOUGH_WATER = 12;

/** A cell by its distance out from the middle toward a gate, its height over the pen, and its distance sideways. */
type Offset = readonly [out: number, up: number, aside?: number];
type Piece = readonly [cell: Offset, material: string, more?: Pick<Blocks, 'level' | 'celsius'>];

const around = (up: number): Offset[] => [
  [GATE - 1, up],
  [TANK, up],
  [GATE, up, -1],
  [GATE, up, 1],
];
/** The cells in which a gate's water can come to rest. */
export const BASIN_CELLS: readonly Offset[] = [[GATE, BASIN], ...around(BASIN)];

const shaft = (depth: number): Piece[] => Array.from({ length: depth }, (_, i) => [[GATE, -1 - i], 'air']);
/** Four walls and a floor round the shaft. */
const cup = (up: number, material: string): Piece[] =>
  [...around(up), [GATE, up - 1] as const].map((cell) => [cell, material]);

export interface Kind {
  /** One of the pair has it, and the other does not. */
  readonly trait: Trait;
  readonly pair: readonly [string, string];
  /** Whether the gate to open is that of the material with the trait. */
  readonly isHelpful: boolean;
  /** What lies behind a gate, whose lintel is always of its material. */
  works(material: string): Piece[];
}

export const KINDS: readonly Kind[] = [
  {
    trait: 'porous',
    pair: ['marked_orange', 'marked_purple'],
    isHelpful: false,
    // The water drops into a basin that is lined with the material.
    works: (material) => [
      [[TANK, 0], 'water', { level: 18 }],
      [[TANK, 1], 'air'],
      ...shaft(3),
      ...cup(BASIN, material),
    ],
  },
  {
    trait: 'loose',
    pair: ['marked_white', 'marked_black'],
    isHelpful: true,
    // The lintel itself dams the tank, and has only the clay to rest on.
    works: () => [[[TANK, 1], 'water', { level: 32 }], ...shaft(4)],
  },
  {
    trait: 'melts',
    pair: ['marked_green', 'marked_pink'],
    isHelpful: true,
    // Hot water drops into a cup of the material, which hangs over the basin.
    works: (material) => [
      [[TANK, 0], 'water', { celsius: 90 }],
      [[TANK, 1], 'air'],
      ...shaft(2),
      ...around(BASIN).map((cell): Piece => [cell, 'air']),
      ...cup(BASIN + 1, material),
    ],
  },
];

/** The sides of the pen that have the gates of the pair's first and second material: any two, as facings. */
export const SIDES: readonly (readonly [number, number])[] = [...FACINGS.keys()].flatMap((first) =>
  [1, 2, 3].map((turns) => [first, (first + turns) % FACINGS.length] as const),
);

export const cellAt = (side: number, [out, up, aside = 0]: Offset): Point => [
  MIDDLE + out * DX[side] - aside * DZ[side],
  PEN_Y + up,
  MIDDLE + out * DZ[side] + aside * DX[side],
];

const square = (reach: number, up: number, top = up): Box => ({
  from: [MIDDLE - reach, PEN_Y + up, MIDDLE - reach],
  to: [MIDDLE + reach, PEN_Y + top, MIDDLE + reach],
});

function puzzleOf(kind: Kind, sides: readonly number[]): Puzzle {
  const works = kind.pair.flatMap((mark, i) => {
    const pieces: Piece[] = [[[GATE, 0], 'clay'], [[GATE, 1], mark], ...kind.works(mark)];
    return pieces.map(([offset, material, more]) => {
      const cell = cellAt(sides[i], offset);
      return { from: cell, to: cell, material, ...more };
    });
  });
  return {
    version: 1,
    columns: { '#': { top: PEN_Y + 1, cover: new Array(PEN_Y).fill('bricks') } },
    rows: ['#'],
    blocks: [{ ...square(GATE - 1, 0, 1), material: 'air' }, ...works],
    regions: { basins: square(TANK, BASIN), gates: square(GATE, 0) },
    start: { at: [MIDDLE, PEN_Y, MIDDLE], facing: 'north' },
    celsius: 26,
    goal: {
      all: [
        { hold: 3, of: { region: 'basins', measure: 'water', atLeast: ENOUGH_WATER } },
        // Dug clay gives dirt, so a gate cannot be put back.
        { never: { region: 'gates', measure: 'count', material: 'clay', atMost: 0 } },
      ],
    },
    maxSteps: TRIAL_STEPS,
  };
}

const SHAPE = shapeOf(1, 1, 16);

/** A board with its one chunk, which is quicker copied than drawn. */
class Layout extends Board {
  #words: Uint32Array | undefined;

  override generate(chunkX: number, chunkZ: number, words: Uint32Array): void {
    if (this.#words) {
      words.set(this.#words);
      return;
    }
    super.generate(chunkX, chunkZ, words);
    this.#words = words.slice();
  }
}

const layouts: Layout[] = [];

/** The world's seed for a kind of trial with the gates at some sides. Both are numbers of rows in their tables. */
export const worldOf = (kind: number, sides: number): bigint => BigInt(kind * SIDES.length + sides);

function layoutOf(world: bigint): Layout {
  const number = Number(world % BigInt(KINDS.length * SIDES.length));
  layouts[number] ??= new Layout(
    puzzleOf(KINDS[Math.floor(number / SIDES.length)], SIDES[number % SIDES.length]),
    SHAPE,
  );
  return layouts[number];
}

/** A planet's seed names its layout, so a restored planet brings the board of its trial with it. */
export class TrialLand extends PuzzleLand {
  constructor() {
    super({ shape: SHAPE, laws: {}, draw: (world) => ({ puzzle: layoutOf(world).puzzle, seed: -1 }) });
  }

  override reseed(world: bigint): void {
    this.board = layoutOf(world);
  }
}
