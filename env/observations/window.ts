/** The box of cells around a body, as six channels of bytes or as block words. */

import {
  amountOf,
  blockWord,
  FULL_LEVEL,
  impurityOf,
  levelOf,
  materialOf,
  pressureOf,
  temperatureOf,
} from '../../sim/blocks/word.ts';
import { MATERIAL } from '../../sim/materials.ts';
import { MAX_MATERIALS } from '../../sim/palette.ts';
import { CHANNELS } from '../options.ts';
import type { Body } from '../rules/body.ts';
import { numbered } from '../rules/table.ts';
import { offset } from '../rules/torus.ts';
import { boxPart } from '../spaces.ts';
import type { Scene } from '../tasks/task.ts';
import type { Observer } from './observer.ts';
import { selfPart, writeSelf } from './self.ts';
import { Sight } from './sight.ts';

export const CHANNEL = numbered(CHANNELS);

const UNKNOWN_WORD = blockWord(MATERIAL.unknown, 0, 0, 0, 0, 0);

/** Reads windows of the configured size, with other bodies drawn in, unseen cells blanked and hidden channels zeroed. */
export class WindowReader {
  readonly sizeX: number;
  readonly sizeY: number;
  readonly sizeZ: number;
  readonly cells: number;
  readonly #scene: Scene;
  readonly #hidden: number[];
  readonly #sight: Sight | undefined;
  /** Sight goes by channels, also where the result is words. */
  #channels: Uint8Array | undefined;

  constructor(scene: Scene, [sizeX, sizeY, sizeZ]: readonly number[] = scene.config.window) {
    this.#scene = scene;
    this.sizeX = sizeX;
    this.sizeY = sizeY;
    this.sizeZ = sizeZ;
    this.cells = sizeX * sizeY * sizeZ;
    this.#hidden = scene.config.hide.map((name) => CHANNEL[name]);
    if (scene.config.occlusion) this.#sight = new Sight(scene.planet.palette, sizeX, sizeY, sizeZ);
  }

  /** The index, within a channel, of the cell at an offset from the body; -1 outside the window. */
  indexOf(dx: number, dy: number, dz: number): number {
    const { sizeX, sizeY, sizeZ } = this;
    if (Math.abs(dx) > sizeX >> 1 || Math.abs(dy) > sizeY >> 1 || Math.abs(dz) > sizeZ >> 1) return -1;
    return (this.cells >> 1) + (dy * sizeZ + dz) * sizeX + dx;
  }

  /** Where another body shows in a window, or -1. */
  #indexOfOther(body: Body, other: Body): number {
    if (other === body || other.terminated) return -1;
    const { width, depth } = this.#scene.planet;
    return this.indexOf(offset(body.x, other.x, width), other.y - body.y, offset(body.z, other.z, depth));
  }

  #copyFields({ x, y, z }: Body, out: Uint8Array, start: number): void {
    const { sizeX, sizeY, sizeZ } = this;
    this.#scene.planet.readFields(
      x - (sizeX >> 1),
      y - (sizeY >> 1),
      z - (sizeZ >> 1),
      sizeX,
      sizeY,
      sizeZ,
      out,
      start,
    );
  }

  readFields(body: Body, out: Uint8Array, start: number): void {
    const { cells } = this;
    const { bodies } = this.#scene;
    const hidden = this.#hidden;
    const sight = this.#sight;
    this.#copyFields(body, out, start);
    sight?.look(out, start);
    sight?.blank(out, start);
    for (let i = 0; i < bodies.length; i++) {
      const index = this.#indexOfOther(body, bodies[i]);
      if (index >= 0 && !sight?.unseen.includes(index)) out[start + index] = MATERIAL.body;
    }
    for (let i = 0; i < hidden.length; i++) out.fill(0, start + hidden[i] * cells, start + (hidden[i] + 1) * cells);
  }

  readWords(body: Body, out: Uint32Array, start: number): void {
    const { sizeX, sizeY, sizeZ, cells } = this;
    const { planet, bodies } = this.#scene;
    planet.readWords(
      body.x - (sizeX >> 1),
      body.y - (sizeY >> 1),
      body.z - (sizeZ >> 1),
      sizeX,
      sizeY,
      sizeZ,
      out,
      start,
    );
    for (let i = 0; i < bodies.length; i++) {
      const index = this.#indexOfOther(body, bodies[i]);
      if (index >= 0) out[start + index] = withMaterial(out[start + index], MATERIAL.body, 0);
    }
    if (this.#sight) {
      this.#channels ??= new Uint8Array(CHANNELS.length * cells);
      this.#copyFields(body, this.#channels, 0);
      this.#sight.look(this.#channels, 0);
      for (const cell of this.#sight.unseen) out[start + cell] = UNKNOWN_WORD;
    }
    for (const channel of this.#hidden) {
      for (let i = start; i < start + cells; i++) out[i] = HIDE_IN_WORD[channel](out[i]);
    }
  }
}

const withMaterial = (word: number, material: number, level: number): number =>
  blockWord(material, level, impurityOf(word), amountOf(word), pressureOf(word), temperatureOf(word));

/** By channel. A word's type is material and level at once, and has no level 0: a hidden level reads as full. */
const HIDE_IN_WORD: readonly ((word: number) => number)[] = [
  (word) => withMaterial(word, MATERIAL.air, 0),
  (word) => withMaterial(word, materialOf(word), FULL_LEVEL),
  (word) => blockWord(materialOf(word), levelOf(word), 0, amountOf(word), pressureOf(word), temperatureOf(word)),
  (word) => blockWord(materialOf(word), levelOf(word), impurityOf(word), 0, pressureOf(word), temperatureOf(word)),
  (word) => blockWord(materialOf(word), levelOf(word), impurityOf(word), amountOf(word), 0, temperatureOf(word)),
  (word) => blockWord(materialOf(word), levelOf(word), impurityOf(word), amountOf(word), pressureOf(word), 0),
];

export function blocksObserver(scene: Scene): Observer {
  const reader = new WindowReader(scene);
  const { sizeX, sizeY, sizeZ } = reader;
  const window = boxPart('window', 'uint8', [CHANNELS.length, sizeY, sizeZ, sizeX], 0, MAX_MATERIALS - 1);
  return {
    parts: [window, selfPart(scene.rules, scene.planet.shape)],
    write(body, arrays, row) {
      reader.readFields(body, arrays[0] as Uint8Array, row * window.length);
      writeSelf(scene, body, arrays[1] as Float32Array, row);
    },
  };
}

export function packedObserver(scene: Scene): Observer {
  const reader = new WindowReader(scene);
  const { sizeX, sizeY, sizeZ } = reader;
  return {
    parts: [
      boxPart('window', 'uint32', [sizeY, sizeZ, sizeX], 0, 0xffff_ffff),
      selfPart(scene.rules, scene.planet.shape),
    ],
    write(body, arrays, row) {
      reader.readWords(body, arrays[0] as Uint32Array, row * reader.cells);
      writeSelf(scene, body, arrays[1] as Float32Array, row);
    },
  };
}
