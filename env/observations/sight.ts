/** Which cells of a window a body could see from its middle, looking all round. */
import { MATERIAL } from '../../sim/materials.ts';
import { MAX_MATERIALS, type Palette } from '../../sim/palette.ts';
import { DEEP_LEVEL } from '../rules/movement.ts';

/** A cell is seen if the view is at least this clear in a neighbour on the body's side of it. */
const CLEAR_ENOUGH = 0.5;
/** More than any level. */
const ALWAYS = 255;

/**
 * For each cell but the middle one, nearest first: its index, then its neighbour toward the middle along each axis. The
 * weights say how much of the line of sight runs along each.
 */
interface SightLines {
  readonly links: Int32Array;
  readonly weights: Float64Array;
}

function drawSightLines(sizeX: number, sizeY: number, sizeZ: number): SightLines {
  const sizes = [sizeX, sizeY, sizeZ];
  const strides = [1, sizeX * sizeZ, sizeX];
  const offsetsOf = (cell: number) =>
    sizes.map((size, axis) => (Math.floor(cell / strides[axis]) % size) - (size >> 1));
  const distances = Uint8Array.from({ length: sizeX * sizeY * sizeZ }, (_, cell) =>
    offsetsOf(cell).reduce((sum, along) => sum + Math.abs(along), 0),
  );
  const order = Int32Array.from(distances.keys())
    .sort((a, b) => distances[a] - distances[b])
    .subarray(1);
  const links = new Int32Array(4 * order.length);
  const weights = new Float64Array(links.length);
  for (const [i, cell] of order.entries()) {
    const offsets = offsetsOf(cell);
    const nearer = offsets.map((along, axis) => cell - Math.sign(along) * strides[axis]);
    links[4 * i] = cell;
    for (const [axis, along] of offsets.entries()) {
      // Level with the middle on an axis, a cell has no such neighbour: it names another again, with no weight.
      links[4 * i + 1 + axis] = nearer[along === 0 ? offsets.findIndex((other) => other !== 0) : axis];
      weights[4 * i + 1 + axis] = Math.abs(along) / distances[cell];
    }
  }
  return { links, weights };
}

/** The lines for each size of window. Every env of a batch uses the same. */
const sightLines = new Map<string, SightLines>();

/** By material: the level below which a cell of it can be seen through. */
function seeThroughLevels({ materials, airy }: Palette): Uint8Array {
  const levels = Uint8Array.from({ length: MAX_MATERIALS + 1 }, (_, id) =>
    airy[id] === 1 || materials[id]?.clear || id === MATERIAL.water ? ALWAYS : 0,
  );
  levels[MATERIAL.snow] = levels[MATERIAL.ice] = DEEP_LEVEL;
  return levels;
}

/**
 * The view spreads outward from face to face, so it passes no wall and no crack between two corners, and what is seen
 * never depends on a cell that is not.
 */
export class Sight {
  /** The cells that the last `look` could not see, by their index in a channel. */
  readonly unseen: Int32Array;
  readonly #lines: SightLines;
  readonly #seeThrough: Uint8Array;
  /** By cell: how clear the view is on leaving it, from 0 to 1. */
  readonly #clarity: Float64Array;

  constructor(palette: Palette, sizeX: number, sizeY: number, sizeZ: number) {
    const key = [sizeX, sizeY, sizeZ].join();
    this.#lines = sightLines.get(key) ?? drawSightLines(sizeX, sizeY, sizeZ);
    sightLines.set(key, this.#lines);
    this.#seeThrough = seeThroughLevels(palette);
    this.unseen = new Int32Array(sizeX * sizeY * sizeZ);
    this.#clarity = new Float64Array(this.unseen.length);
    this.#clarity[this.unseen.length >> 1] = 1;
  }

  /** `fields` holds the window's channels from `start` on. Returns how many cells are `unseen`. */
  look(fields: Uint8Array, start: number): number {
    const { links, weights } = this.#lines;
    const { unseen } = this;
    const clarity = this.#clarity;
    const seeThrough = this.#seeThrough;
    const levels = start + unseen.length;
    let count = 0;
    for (let i = 0; i < links.length; i += 4) {
      const cell = links[i];
      const a = clarity[links[i + 1]];
      const b = clarity[links[i + 2]];
      const c = clarity[links[i + 3]];
      const isSeen = a >= CLEAR_ENOUGH || b >= CLEAR_ENOUGH || c >= CLEAR_ENOUGH;
      if (!isSeen) unseen[count++] = cell;
      const isClear = isSeen && fields[levels + cell] < seeThrough[fields[start + cell]];
      clarity[cell] = isClear ? a * weights[i + 1] + b * weights[i + 2] + c * weights[i + 3] : 0;
    }
    return count;
  }
}
