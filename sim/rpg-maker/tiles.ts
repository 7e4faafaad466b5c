/** What a tile id means in RPG Maker MV and MZ. Ids from 2048 are autotiles: 48 border shapes of each kind. */

const FIRST_AUTOTILE = 2048;
const SHAPES = 48;
export const KINDS = 128;
export const TILE_IDS = FIRST_AUTOTILE + KINDS * SHAPES;

/** The first kind of each sheet. */
const SHEET = { ground: 16, buildings: 48, walls: 80 } as const;
const FIRST_PLAIN_GROUND = 1536;

export type TileType = 'empty' | 'object' | 'ground' | 'water' | 'reef' | 'roof' | 'wall';

/** The autotile kind, or -1 for any other tile. */
export const kindOf = (tile: number): number =>
  tile >= FIRST_AUTOTILE && tile < TILE_IDS ? Math.floor((tile - FIRST_AUTOTILE) / SHAPES) : -1;

const isSide = (kind: number): boolean => kind >= SHEET.buildings && kind % 16 >= 8;
const isRoof = (kind: number): boolean => kind >= SHEET.buildings && kind < SHEET.walls && !isSide(kind);
const isWaterfall = (kind: number): boolean => kind > 4 && kind < SHEET.ground && kind % 2 === 1;

export function typeOf(tile: number): TileType {
  const kind = kindOf(tile);
  if (kind < 0) return tile === 0 ? 'empty' : tile >= FIRST_PLAIN_GROUND ? 'ground' : 'object';
  if (kind < SHEET.ground) return kind === 2 || kind === 3 ? 'reef' : 'water';
  if (kind < SHEET.buildings) return 'ground';
  return isRoof(kind) ? 'roof' : 'wall';
}

/** Clockwise from the left. Corner i lies between sides i and i + 1. */
const SIDES = [
  [-1, 0],
  [0, -1],
  [1, 0],
  [0, 1],
] as const;

/** The first floor shape for each set of edges: left 1, top 2, right 4, bottom 8. */
const FLOOR_SHAPES = [0, 16, 20, 34, 24, 32, 36, 42, 28, 40, 33, 43, 38, 44, 45, 46];

/** The tile that draws `kind` with the right borders. `differs` says whether a neighbour is of another kind. */
export function autotile(kind: number, differs: (dx: number, dy: number) => boolean): number {
  const first = FIRST_AUTOTILE + kind * SHAPES;
  const edges = SIDES.reduce((bits, [dx, dy], side) => bits | (differs(dx, dy) ? 1 << side : 0), 0);
  if (isWaterfall(kind)) return first + (edges & 1) + ((edges >> 1) & 2);
  if (isSide(kind) || isRoof(kind)) return first + edges;

  // Each corner between two open sides adds a bit, counted clockwise from the first edge.
  const start = edges === 0 ? 0 : 31 - Math.clz32(edges & -edges);
  let shape = FLOOR_SHAPES[edges];
  let bit = 1;
  for (let turn = 0; turn < 4; turn++) {
    const side = (start + turn) % 4;
    const next = (side + 1) % 4;
    if (edges & ((1 << side) | (1 << next))) continue;
    if (differs(SIDES[side][0] + SIDES[next][0], SIDES[side][1] + SIDES[next][1])) shape += bit;
    bit *= 2;
  }
  return first + shape;
}
