/** The cells round a body just before and just after a tick. Whatever differs is the work of the physics alone. */
import type { Planet } from '../../../sim/planet.ts';
import type { Body } from '../../rules/body.ts';

/** Changes count up to so many blocks from the body, along each axis. */
const REACH = 2;
/** One block more is read, so that every cell in reach has its neighbours. */
const RADIUS = REACH + 1;
const SIDE = 2 * RADIUS + 1;
const CELLS = SIDE * SIDE * SIDE;

// A cell is an index into a box, and these lead to its neighbours.
export const UP = SIDE * SIDE;
export const SIDES = [-SIDE, 1, SIDE, -1];
export const FACES = [...SIDES, UP, -UP];

const offsetsOf = (cell: number): number[] =>
  [cell, Math.floor(cell / UP), Math.floor(cell / SIDE)].map((index) => (index % SIDE) - RADIUS);

const IN_REACH = Uint16Array.from({ length: CELLS }, (_, cell) => cell).filter((cell) =>
  offsetsOf(cell).every((offset) => Math.abs(offset) <= REACH),
);

class Box {
  readonly fields = new Uint8Array(6 * CELLS);
  /** The channels up to `amount`, four cells at a time. */
  readonly quads = new Int32Array(this.fields.buffer, 0, CELLS);
  readonly material = this.#channel(0);
  readonly level = this.#channel(1);
  readonly amount = this.#channel(3);
  readonly temperature = this.#channel(5);

  #channel(index: number): Uint8Array {
    return this.fields.subarray(index * CELLS, (index + 1) * CELLS);
  }
}

function areAlike({ quads }: Box, { quads: others }: Box): boolean {
  for (let i = 0; i < CELLS; i++) if (quads[i] !== others[i]) return false;
  return true;
}

export class Surroundings {
  readonly before = new Box();
  readonly after = new Box();
  /** The cells in reach whose material, level or amount the tick changed. */
  readonly changed: number[] = [];
  #x = 0;
  #y = 0;
  #z = 0;

  #read(planet: Planet, box: Box): void {
    planet.readFields(this.#x - RADIUS, this.#y - RADIUS, this.#z - RADIUS, SIDE, SIDE, SIDE, box.fields);
  }

  readBefore(planet: Planet, body: Body): void {
    this.#x = body.x;
    this.#y = body.y;
    this.#z = body.z;
    this.#read(planet, this.before);
  }

  readAfter(planet: Planet): void {
    const { before, after, changed } = this;
    this.#read(planet, after);
    if (changed.length > 0) changed.length = 0;
    if (areAlike(before, after)) return;
    for (let i = 0; i < IN_REACH.length; i++) {
      const cell = IN_REACH[i];
      const isSame =
        before.material[cell] === after.material[cell] &&
        before.level[cell] === after.level[cell] &&
        before.amount[cell] === after.amount[cell];
      if (!isSame) changed.push(cell);
    }
  }

  /** Where a cell is on the planet, with x and z not yet wrapped. */
  place(cell: number): [x: number, y: number, z: number] {
    const [dx, dy, dz] = offsetsOf(cell);
    return [this.#x + dx, this.#y + dy, this.#z + dz];
  }
}
