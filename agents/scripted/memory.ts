/** A map of every cell that an agent has seen, as it last saw it. */

import type { Description } from '../../env/core/description.ts';
import { CHANNEL } from '../../env/observations/window.ts';
import { CHANNELS } from '../../env/options.ts';
import type { Ground } from '../../env/rules/movement.ts';
import { UNKNOWN } from '../../env/rules/paths.ts';
import { wrap } from '../../env/rules/torus.ts';
import { CHUNK_SIDE, cellIndex, LAYER_CELLS } from '../../sim/blocks/word.ts';
import { MATERIAL, MATERIALS } from '../../sim/materials.ts';
import { Palette } from '../../sim/palette.ts';

const FIELDS = CHANNELS.length;

export class Memory implements Ground {
  readonly width: number;
  readonly depth: number;
  readonly height: number;
  readonly palette: Palette;
  readonly #window: readonly number[];
  /** By chunk; each holds the channels one after another. */
  readonly #chunks: (Uint8Array | undefined)[] = [];
  readonly #chunkCells: number;

  /** A description has only the names of a task's own materials, so without a `palette` they count as plain rock. */
  constructor({ planet, window, materials }: Pick<Description, 'planet' | 'window' | 'materials'>, palette?: Palette) {
    this.palette = palette ?? new Palette(materials.filter((name, id) => name !== '' && name !== MATERIALS[id]?.name));
    this.width = planet.width;
    this.depth = planet.depth;
    this.height = planet.height;
    this.#window = window;
    this.#chunkCells = LAYER_CELLS * planet.height;
  }

  #chunkIndex(wrappedX: number, wrappedZ: number): number {
    return (wrappedZ >> 4) * (this.width / CHUNK_SIDE) + (wrappedX >> 4);
  }

  /** Takes in a `blocks` window centred on a cell. */
  record(window: Uint8Array, centreX: number, centreY: number, centreZ: number): void {
    const [sizeX, sizeY, sizeZ] = this.#window;
    const windowCells = sizeX * sizeY * sizeZ;
    const chunkCells = this.#chunkCells;
    const bottom = centreY - (sizeY >> 1);
    const firstLayer = Math.max(0, -bottom);
    const endLayer = Math.min(sizeY, this.height - bottom);
    for (let row = 0; row < sizeZ; row++) {
      const z = wrap(centreZ - (sizeZ >> 1) + row, this.depth);
      for (let column = 0; column < sizeX; column++) {
        const x = wrap(centreX - (sizeX >> 1) + column, this.width);
        const index = this.#chunkIndex(x, z);
        this.#chunks[index] ??= new Uint8Array(FIELDS * chunkCells).fill(UNKNOWN, 0, chunkCells);
        const chunk = this.#chunks[index];
        for (let layer = firstLayer; layer < endLayer; layer++) {
          const from = (layer * sizeZ + row) * sizeX + column;
          if (window[from] === this.palette.unseen) continue;
          const to = cellIndex(x & 15, bottom + layer, z & 15);
          for (let field = 0; field < FIELDS; field++)
            chunk[field * chunkCells + to] = window[field * windowCells + from];
        }
      }
    }
  }

  #read(channel: number, x: number, y: number, z: number, unseen: number): number {
    if (y < 0 || y >= this.height) return 0;
    const wrappedX = wrap(x, this.width);
    const wrappedZ = wrap(z, this.depth);
    const chunk = this.#chunks[this.#chunkIndex(wrappedX, wrappedZ)];
    return chunk ? chunk[channel * this.#chunkCells + cellIndex(wrappedX & 15, y, wrappedZ & 15)] : unseen;
  }

  material(x: number, y: number, z: number): number {
    return y < 0 ? MATERIAL.bedrock : this.#read(CHANNEL.material, x, y, z, UNKNOWN);
  }

  level(x: number, y: number, z: number): number {
    return this.#read(CHANNEL.level, x, y, z, 0);
  }

  impurity(x: number, y: number, z: number): number {
    return this.#read(CHANNEL.impurity, x, y, z, 0);
  }

  amount(x: number, y: number, z: number): number {
    return this.#read(CHANNEL.amount, x, y, z, 0);
  }

  pressure(x: number, y: number, z: number): number {
    return this.#read(CHANNEL.pressure, x, y, z, 0);
  }

  temperature(x: number, y: number, z: number): number {
    return this.#read(CHANNEL.temperature, x, y, z, 0);
  }

  materialAt(x: number, y: number, z: number): number {
    return this.material(x, y, z);
  }

  levelAt(x: number, y: number, z: number): number {
    return this.level(x, y, z);
  }
}
