/** The ray caster. It keeps nothing between pictures, so the envs of a thread share one, made at its first use. */
import { CHUNK_SIDE } from '../../sim/blocks/word.ts';
import { MATERIAL } from '../../sim/materials.ts';
import type { Palette } from '../../sim/palette.ts';
import type { Planet } from '../../sim/planet.ts';
import { createMemory, growMemory, instantiate } from '../../sim/wasm.ts';
import type { Scene } from '../tasks/task.ts';
import { HEAP, LOOKS, NO_OVERLAY, SCALE, SIDES, STAGE } from './addresses.ts';
import { colourOn, formOf, type Overlay, sideColourOf, skyOver } from './looks.ts';
import { WASM } from './wasm.generated.ts';

/** Described in the `assembly` folder. */
interface Kernel {
  openVolume(sideBits: number, layers: number, unseen: number, fire: number): number;
  setBox(x: number, z: number, sizeX: number, sizeZ: number): void;
  placeChunk(x: number, z: number, fromLayer: number, toLayer: number, count: number): void;
  carve(fromLayer: number, fromZ: number): void;
  surveyChunk(x: number, z: number): void;
  showWeather(underLayer: number): void;
  setLight(colour: number, dampening: number): void;
  setSky(zenith: number, horizon: number): void;
  setOverlay(field: number): void;
  castFromEye(...parameters: number[]): void;
  castParallel(...parameters: number[]): void;
}

/** The blocks that a picture shows. Its layers are numbered from 0, and follow on from one slab to the next. */
export interface Box {
  readonly x: number;
  readonly z: number;
  readonly sizeX: number;
  readonly sizeZ: number;
  /** The runs of layers to load: in rising order, and inside the planet. */
  readonly slabs: readonly { readonly y: number; readonly layers: number }[];
  /** Everything from this layer up and from this z southward is left out. */
  readonly cut?: { readonly layer: number; readonly z: number };
  /** Rising vapour and streaks of rain are drawn under this layer. */
  readonly weatherUnder?: number;
}

/** Views of the caster's memory, good until its next use. */
export interface Shot {
  readonly pixels: Uint8Array;
  readonly depths: Float32Array;
}

/** x, a layer of the box, and z. */
export type Point = readonly [number, number, number];

/** The largest box takes 21 MiB, and the largest picture 28 MiB. */
const MOST_BYTES = 64 * 1024 * 1024;

/** The kernel reads a colour as the bytes red, green, blue. */
const asBytes = (colour: number): number => (colour >> 16) | (colour & 0xff00) | ((colour & 255) << 16);

/** The first x or z of each chunk that a span touches, up to `side` blocks of them. */
function chunkStarts(start: number, size: number, side: number): number[] {
  const first = start & -CHUNK_SIDE;
  const starts: number[] = [];
  for (let at = first; at < Math.min(start + size, first + side); at += CHUNK_SIDE) starts.push(at);
  return starts;
}

class Caster {
  readonly #memory = createMemory(HEAP, MOST_BYTES);
  readonly #run = instantiate<Kernel>(WASM, this.#memory);
  #palette: WeakRef<Palette> | undefined;
  #volumeEnd = 0;
  // Subtracted from x and z, because 32-bit floats are coarse far from 0.
  #originX = 0;
  #originZ = 0;

  #reserve(bytes: number): Uint32Array {
    growMemory(this.#memory, bytes);
    return new Uint32Array(this.#memory.buffer);
  }

  #learn(palette: Palette, words: Uint32Array): void {
    if (palette === this.#palette?.deref()) return;
    this.#palette = new WeakRef(palette);
    palette.materials.forEach((material, id) => {
      if (!material) return;
      words[LOOKS / 4 + id] = asBytes(material.colour) | (formOf(material) << 24);
      words[SIDES / 4 + id] = asBytes(sideColourOf(material));
    });
  }

  light(scene: Scene, dampening: number, overlay?: Overlay): void {
    const sky = skyOver(scene);
    this.#run.setSky(asBytes(sky.zenith), asBytes(sky.horizon));
    this.#run.setLight(asBytes(overlay ? 0xffffff : sky.light), dampening);
    this.#run.setOverlay(overlay?.field ?? NO_OVERLAY);
    if (!overlay) return;
    const scale = new Uint32Array(this.#memory.buffer, SCALE);
    for (let value = 0; value <= overlay.top; value++) scale[value] = asBytes(colourOn(overlay, value));
  }

  load(planet: Planet, { x, z, sizeX, sizeZ, slabs, cut, weatherUnder }: Box): void {
    const run = this.#run;
    const bitsFor = (blocks: number) => 32 - Math.clz32(blocks - 1);
    // A chunk to spare keeps the two ends of the box apart, unless the whole planet fits and they really meet.
    let sideBits = bitsFor(Math.max(sizeX, sizeZ) + 2 * CHUNK_SIDE);
    const ownBits = bitsFor(planet.width);
    if (ownBits < sideBits && planet.width === 1 << ownBits && planet.depth === planet.width) sideBits = ownBits;
    const side = 1 << sideBits;
    const layers = slabs.reduce((sum, slab) => sum + slab.layers, 0);
    this.#volumeEnd = run.openVolume(sideBits, layers, MATERIAL.barrier, MATERIAL.campfire);
    const words = this.#reserve(this.#volumeEnd);
    this.#learn(planet.palette, words);
    this.#originX = x & -side;
    this.#originZ = z & -side;
    run.setBox(x - this.#originX, z - this.#originZ, sizeX, sizeZ);

    const bottom = slabs[0].y;
    const last = slabs[slabs.length - 1];
    const [xs, zs] = [chunkStarts(x, sizeX, side), chunkStarts(z, sizeZ, side)];
    for (const chunkZ of zs) {
      for (const chunkX of xs) {
        planet.readWords(
          chunkX,
          bottom,
          chunkZ,
          CHUNK_SIDE,
          last.y + last.layers - bottom,
          CHUNK_SIDE,
          words,
          STAGE / 4,
        );
        let layer = 0;
        for (const slab of slabs) {
          run.placeChunk(chunkX, chunkZ, slab.y - bottom, layer, slab.layers);
          layer += slab.layers;
        }
      }
    }
    if (cut) run.carve(cut.layer, cut.z - this.#originZ);
    for (const chunkZ of zs) for (const chunkX of xs) run.surveyChunk(chunkX, chunkZ);
    if (weatherUnder) run.showWeather(weatherUnder);
  }

  #cast(camera: Kernel['castFromEye'], width: number, height: number, [x, y, z]: Point, aim: number[]): Shot {
    const count = width * height;
    const depths = this.#volumeEnd;
    const pixels = depths + 4 * count;
    const { buffer } = this.#reserve(pixels + 3 * count);
    camera(pixels, depths, width, height, x - this.#originX, y, z - this.#originZ, ...aim);
    return { pixels: new Uint8Array(buffer, pixels, 3 * count), depths: new Float32Array(buffer, depths, count) };
  }

  fromEye(width: number, height: number, eye: Point, aheadX: number, aheadZ: number, range: number): Shot {
    return this.#cast(this.#run.castFromEye, width, height, eye, [aheadX, aheadZ, range]);
  }

  /** `corner` is where the top left ray starts, and `pitch` the blocks from one pixel to the next. */
  parallel(width: number, height: number, corner: Point, ahead: Point, pitch: number): Shot {
    return this.#cast(this.#run.castParallel, width, height, corner, [...ahead, pitch]);
  }
}

let shared: Caster | undefined;

export function caster(): Caster {
  shared ??= new Caster();
  return shared;
}
