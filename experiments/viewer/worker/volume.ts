/** The cells of one tile, with a border of one cell from its neighbours, ready for meshing. */

import { CHUNK_SIDE, cellIndex, FULL_LEVEL, LAYER_CELLS, MAX_HEIGHT, materialOf } from '../../../sim/blocks/word.ts';
import { KIND, MATERIAL } from '../../../sim/materials.ts';
import type { Palette } from '../../../sim/palette.ts';
import type { Planet } from '../../../sim/planet.ts';
import { type Box, TILE_SIDE } from '../messages.ts';
import { cellOf, DARKNESS, heightOf, kindOf, materialOfCell, OPAQUE, type Paints, paintOf } from './paints.ts';

export const ROW = TILE_SIDE + 2;
export const LAYER = ROW * ROW;
export const VOLUME_CELLS = LAYER * (MAX_HEIGHT + 2);

/** x and z count from the corner of the tile, and may be one cell outside it. */
export const indexOf = (x: number, y: number, z: number): number => (y + 1) * LAYER + (z + 1) * ROW + x + 1;

/** A tile without its caves still shows this many layers under the ground: their mouths, and overhangs. */
const SHOWN_DEPTH = 9;

export interface Plan {
  /** The tile's corner. */
  readonly x: number;
  readonly z: number;
  /** What is left of the tile and its border by the planet's edges and the cut. */
  readonly box: Box;
  readonly hasCaves: boolean;
  /** The z of a row in which air is drawn as well, so that a section shows its overlay. */
  readonly airRow?: number;
}

export class Volume {
  readonly cells = new Int32Array(VOLUME_CELLS);
  /** By y: whether anything in the layer is drawn. */
  readonly isUsed = new Uint8Array(MAX_HEIGHT);
  /** How many cells of the tile itself are not air. */
  blocks = 0;
  readonly #words = new Uint32Array(MAX_HEIGHT * LAYER_CELLS);

  fill(planet: Planet, paints: Paints, plan: Plan): void {
    const { low, high } = plan.box;
    this.cells.fill(0, 0, (planet.height + 2) * LAYER);
    this.isUsed.fill(0);
    this.blocks = 0;
    const isBorder = (start: number, corner: number): boolean => start < corner || start >= corner + TILE_SIDE;
    for (let z = low[2] & -CHUNK_SIDE; z < high[2]; z += CHUNK_SIDE) {
      for (let x = low[0] & -CHUNK_SIDE; x < high[0]; x += CHUNK_SIDE) {
        // No face of the tile touches a diagonal neighbour.
        if (isBorder(x, plan.x) && isBorder(z, plan.z)) continue;
        planet.readWords(x, 0, z, CHUNK_SIDE, planet.height, CHUNK_SIDE, this.#words);
        const blocks = this.#copyChunk(x, z, paints, plan, planet.shape.cloudTop);
        if (!isBorder(x, plan.x) && !isBorder(z, plan.z)) this.blocks += blocks;
      }
    }
    if (!plan.hasCaves) this.#fillCaves(planet.palette, low[1]);
  }

  #copyChunk(west: number, north: number, paints: Paints, plan: Plan, cloudTop: number): number {
    const { cells, isUsed } = this;
    const words = this.#words;
    const { low, high } = plan.box;
    const firstX = Math.max(west, low[0]);
    const length = Math.min(west + CHUNK_SIDE, high[0]) - firstX;
    let blocks = 0;
    for (let z = Math.max(north, low[2]); z < Math.min(north + CHUNK_SIDE, high[2]); z++) {
      const airTop = z === plan.airRow ? cloudTop : -1;
      for (let y = low[1]; y < high[1]; y++) {
        const from = cellIndex(firstX - west, y, z - north);
        const to = indexOf(firstX - plan.x, y, z - plan.z);
        for (let x = 0; x < length; x++) {
          if (materialOf(words[from + x]) !== MATERIAL.air) blocks++;
          else if (y > airTop) continue;
          cells[to + x] = paints.cell(words, from + x, LAYER_CELLS);
          isUsed[y] = 1;
        }
      }
    }
    return blocks;
  }

  /** The border keeps its caves, so that one which comes from a neighbour ends in a dark wall and not in a hole. */
  #fillCaves(palette: Palette, bottom: number): void {
    const { cells } = this;
    const top = this.isUsed.lastIndexOf(1);
    const isGround = (cell: number): boolean =>
      kindOf(cell) === OPAQUE && palette.kinds[materialOfCell(cell)] !== KIND.plant;
    for (let z = 0; z < TILE_SIDE; z++) {
      for (let x = 0; x < TILE_SIDE; x++) {
        let ground = top;
        while (ground > bottom && !isGround(cells[indexOf(x, ground, z)])) ground--;
        for (let y = ground - SHOWN_DEPTH; y >= bottom; y--) {
          const index = indexOf(x, y, z);
          const cell = cells[index];
          if (kindOf(cell) === OPAQUE && heightOf(cell) === FULL_LEVEL) continue;
          cells[index] = cellOf(OPAQUE, FULL_LEVEL, cell === 0 ? DARKNESS : paintOf(cell));
          this.isUsed[y] = 1;
        }
      }
    }
  }
}
