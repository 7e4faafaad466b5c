/** Greedy meshing: finds the faces that can be seen, and merges those that look alike into rectangles. */
import { FULL_LEVEL, hasLevels } from '../../../sim/blocks/word.ts';
import { MATERIAL } from '../../../sim/materials.ts';
import type { Planet } from '../../../sim/planet.ts';
import { hash3 } from '../../../sim/random.ts';
import { type Point, TILE_SIDE, type Tile } from '../messages.ts';
import { CLEAR, cellOf, heightOf, kindOf, materialOfCell, OPAQUE, type Paints, PROP, paintOf } from './paints.ts';
import { DOWN, FACES, Quads, UP } from './quads.ts';
import { indexOf, LAYER, type Plan, ROW, VOLUME_CELLS, Volume } from './volume.ts';

/** The change of index from a cell to the next along x, y and z. */
const STRIDES = [1, LAYER, ROW];
/** By axis, the two along which a face across it grows. */
const GROWTH = [
  [2, 1],
  [0, 2],
  [0, 1],
];
/** A cell, shifted past its paint, that hides all that it touches. */
const SOLID = cellOf(OPAQUE, FULL_LEVEL, 0) >> 14;
/** A face is its cell, with the height up to which its neighbour hides it in the bits from this one. */
const HIDDEN_SHIFT = 23;
const CELL_BITS = (1 << HIDDEN_SHIFT) - 1;

/** The height, in 64ths, to which `neighbour` hides the side of `cell`. */
function coverOf(cell: number, neighbour: number): number {
  const kind = kindOf(neighbour);
  const hides = kind === OPAQUE || (kind === CLEAR && materialOfCell(neighbour) === materialOfCell(cell));
  return hides ? heightOf(neighbour) : 0;
}

function placeOf(index: number, { x, z }: Plan): Point {
  return [x + (index % ROW) - 1, Math.floor(index / LAYER) - 1, z + Math.floor((index % LAYER) / ROW) - 1];
}

export class Mesher {
  readonly #volume = new Volume();
  readonly #quads = { opaque: new Quads(), clear: new Quads() };
  /** The faces in one direction that no rectangle has taken yet. All 0 between calls. */
  readonly #faces = new Int32Array(VOLUME_CELLS);

  mesh(planet: Planet, paints: Paints, plan: Plan): Omit<Tile, 'key'> {
    const volume = this.#volume;
    volume.fill(planet, paints, plan);
    const quads = this.#quads;
    const exposed: number[] = [];
    for (const index of this.#unburied()) {
      if (kindOf(volume.cells[index]) === PROP) this.#addProp(quads.opaque, index, paints, plan);
      else exposed.push(index);
    }
    for (let face = 0; face < FACES; face++) {
      for (const index of exposed) this.#faces[index] = this.#faceOf(index, face);
      for (const index of exposed) {
        const found = this.#faces[index];
        if (found === 0) continue;
        const cell = found & CELL_BITS;
        const low = placeOf(index, plan);
        const size = this.#takeRectangle(index, face);
        const top = low[1] + size[1] - 1 + heightOf(cell) / FULL_LEVEL;
        const high: Point = [low[0] + size[0], top, low[2] + size[2]];
        low[1] += (found >> HIDDEN_SHIFT) / FULL_LEVEL;
        const colour = (face === UP ? paints.tops : paints.sides)[paintOf(cell)];
        (kindOf(cell) === CLEAR ? quads.clear : quads.opaque).add(face, low, high, colour);
      }
    }
    const { low, high } = plan.box;
    return {
      box: { low, high: [high[0], volume.isUsed.lastIndexOf(1) + 1, high[2]] },
      blocks: volume.blocks,
      opaque: quads.opaque.take(),
      clear: quads.clear.take(),
    };
  }

  /** The cells that may show a face, in rising order. */
  #unburied(): number[] {
    const { cells, isUsed } = this.#volume;
    const found: number[] = [];
    for (let y = 0; y < isUsed.length; y++) {
      if (!isUsed[y]) continue;
      for (let z = 0; z < TILE_SIDE; z++) {
        const start = indexOf(0, y, z);
        for (let i = start; i < start + TILE_SIDE; i++) {
          if (cells[i] === 0) continue;
          const isBuried =
            cells[i] >> 14 === SOLID &&
            cells[i + LAYER] >> 14 === SOLID &&
            cells[i - LAYER] >> 14 === SOLID &&
            cells[i + 1] >> 14 === SOLID &&
            cells[i - 1] >> 14 === SOLID &&
            cells[i + ROW] >> 14 === SOLID &&
            cells[i - ROW] >> 14 === SOLID;
          if (!isBuried) found.push(i);
        }
      }
    }
    return found;
  }

  /** 0 if it cannot be seen. */
  #faceOf(index: number, face: number): number {
    const { cells } = this.#volume;
    const cell = cells[index];
    const stride = STRIDES[face >> 1];
    const cover = coverOf(cell, cells[face & 1 ? index + stride : index - stride]);
    if (face === UP) return cover > 0 && heightOf(cell) === FULL_LEVEL ? 0 : cell;
    if (face === DOWN) return cover === FULL_LEVEL ? 0 : cell;
    return cover >= heightOf(cell) ? 0 : cell | (cover << HIDDEN_SHIFT);
  }

  /** Grows a rectangle from its lowest cell, first in length and then in breadth, and returns its size. */
  #takeRectangle(index: number, face: number): Point {
    const faces = this.#faces;
    const found = faces[index];
    const [first, second] = GROWTH[face >> 1];
    const [along, across] = [STRIDES[first], STRIDES[second]];
    let length = 1;
    while (faces[index + length * along] === found) length++;
    // Sides of less than a whole block leave gaps between layers.
    const canBroaden = second !== 1 || (found >> HIDDEN_SHIFT === 0 && heightOf(found) === FULL_LEVEL);
    let breadth = 0;
    let isWhole = true;
    while (isWhole) {
      const row = index + breadth++ * across;
      isWhole = canBroaden;
      for (let i = 0; i < length; i++) {
        faces[row + i * along] = 0;
        isWhole &&= faces[row + across + i * along] === found;
      }
    }
    const size: Point = [1, 1, 1];
    size[first] = length;
    size[second] = breadth;
    return size;
  }

  #addProp(quads: Quads, index: number, paints: Paints, plan: Plan): void {
    const cell = this.#volume.cells[index];
    const material = materialOfCell(cell);
    const [x, y, z] = placeOf(index, plan);
    let size = [0.5, heightOf(cell) / FULL_LEVEL];
    let low: Point = [x + 0.25, y, z + 0.25];
    if (hasLevels(material)) {
      // Drops are larger than life, and each has its own place in its column, or rain would fall in rows.
      const width = 0.12 + (0.6 * heightOf(cell)) / FULL_LEVEL;
      const scatter = hash3(0, x, 0, z);
      size = [width, material === MATERIAL.snow ? width : 0.7];
      low = [x + ((scatter & 255) / 255) * (1 - width), y, z + (((scatter >> 8) & 255) / 255) * (1 - width)];
    }
    const high: Point = [low[0] + size[0], y + size[1], low[2] + size[0]];
    for (let face = 0; face < FACES; face++) quads.add(face, low, high, paints.tops[paintOf(cell)]);
  }
}
