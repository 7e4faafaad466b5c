/** A body's window, held for the observations that summarise it. They see nothing that it does not. */

import { MATERIAL } from '../../sim/materials.ts';
import type { Palette } from '../../sim/palette.ts';
import { CHANNELS } from '../options.ts';
import type { Body } from '../rules/body.ts';
import type { Ground } from '../rules/movement.ts';
import type { Scene } from '../tasks/task.ts';
import { CHANNEL, WindowReader } from './window.ts';

export class View extends WindowReader implements Ground {
  readonly fields = new Uint8Array(CHANNELS.length * this.cells);
  readonly columns = this.sizeX * this.sizeZ;
  readonly height: number;
  readonly palette: Palette;
  #x = 0;
  #y = 0;
  #z = 0;

  constructor(scene: Scene, window?: readonly number[]) {
    super(scene, window);
    this.height = scene.planet.height;
    this.palette = scene.planet.palette;
  }

  look(body: Body): void {
    this.readFields(body, this.fields, 0);
    this.#x = body.x;
    this.#y = body.y;
    this.#z = body.z;
  }

  /** A channel at world coordinates, which must be inside the window and not wrapped. */
  read(channel: number, x: number, y: number, z: number): number {
    return this.fields[channel * this.cells + this.indexOf(x - this.#x, y - this.#y, z - this.#z)];
  }

  /** Outside the window, bedrock. */
  materialAt(x: number, y: number, z: number): number {
    const index = this.indexOf(x - this.#x, y - this.#y, z - this.#z);
    return index < 0 ? MATERIAL.bedrock : this.fields[index];
  }

  levelAt(x: number, y: number, z: number): number {
    return this.read(CHANNEL.level, x, y, z);
  }

  /** Whether a material is in the 3 x 3 x 3 cells around the body. */
  isBeside(material: number): boolean {
    const { fields, cells, columns, sizeX } = this;
    for (let layer = (cells >> 1) - columns; layer <= (cells >> 1) + columns; layer += columns) {
      for (let row = layer - sizeX; row <= layer + sizeX; row += sizeX) {
        if (fields[row - 1] === material || fields[row] === material || fields[row + 1] === material) return true;
      }
    }
    return false;
  }

  /**
   * The layer of the window that holds a column's surface: the one nearest the body's height, so that in a cave it
   * is the floor. -1 if the ground is below the window, and the top layer for a wall. A column that is
   * out of sight there has an unknown cell for its surface.
   */
  surfaceLayer(column: number): number {
    const { fields, columns, sizeY } = this;
    const { airy, unseen } = this.palette;
    let layer = sizeY >> 1;
    if (airy[fields[layer * columns + column]] === 1) {
      do layer--;
      while (layer >= 0 && airy[fields[layer * columns + column]] === 1);
    } else {
      for (; layer + 1 < sizeY; layer++) {
        const above = fields[(layer + 1) * columns + column];
        if (airy[above] === 1 || above === unseen) break;
      }
    }
    return layer;
  }
}
