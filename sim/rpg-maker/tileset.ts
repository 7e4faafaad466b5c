/** One entry of Tilesets.json: where characters may walk, and what else its tiles do. */
import { z } from 'zod';
import { InputError, parseInput } from '../input/errors.ts';
import { describeDocument, wholeNumbers } from './rpg-map.ts';

/** The low four bits of a flag close a tile's sides, in this order. Side 3 - i faces side i. */
export const STEPS = [
  [0, 1],
  [-1, 0],
  [1, 0],
  [0, -1],
] as const;
export const ALL_SIDES = 15;

export const FLAG = { star: 0x10, ladder: 0x20, damage: 0x100 } as const;

const tilesetSchema = z.object({ flags: wholeNumbers });

/** Methods take the tiles of one cell, top first. */
export class Tileset {
  readonly #flags: readonly (number | null)[];

  /** Picks tileset `id` from a parsed Tilesets.json. `name` is what errors call the file. */
  constructor(document: unknown, id: number, name = 'tilesets') {
    const ids = Array.isArray(document) ? [...document.keys()].filter((index) => document[index]?.flags) : [];
    if (!Array.isArray(document) || ids.length === 0) {
      throw new InputError(`${name}: this is ${describeDocument(document)}, with no tileset in it; give Tilesets.json`);
    }
    if (!document[id]) {
      throw new InputError(
        `${name}: the map uses tileset ${id}, but this file has only ${ids.join(', ')}; give the Tilesets.json of the map's own project`,
      );
    }
    this.#flags = parseInput(tilesetSchema, document[id], `${name}: tileset ${id}`).flags;
  }

  #flag(tile: number): number {
    return this.#flags[tile] ?? 0;
  }

  /** The tile that alone decides passage. Star tiles are drawn above characters and never do. */
  decidingTile(tiles: readonly number[]): number | undefined {
    return tiles.find((tile) => (this.#flag(tile) & FLAG.star) === 0);
  }

  closedSides(tiles: readonly number[]): number {
    const tile = this.decidingTile(tiles);
    return tile === undefined ? ALL_SIDES : this.#flag(tile) & ALL_SIDES;
  }

  has(flag: number, tiles: readonly number[]): boolean {
    return tiles.some((tile) => (this.#flag(tile) & flag) !== 0);
  }

  terrainTag(tiles: readonly number[]): number {
    return tiles.map((tile) => this.#flag(tile) >> 12).find((tag) => tag > 0) ?? 0;
  }
}
