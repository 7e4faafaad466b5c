/** The chunks that are simulated: which slot of the kernels' memory each has, and reading and writing their cells. */
import {
  amountOf,
  blockWord,
  CHUNK_SIDE,
  impurityOf,
  LAYER_CELLS,
  levelOf,
  materialOf,
  pressureOf,
  temperatureOf,
} from '../blocks/word.ts';
import type { Terrain } from '../terrain/terrain.ts';
import * as at from './addresses.ts';
import { Kernels } from './kernels.ts';

export const FIELDS = 6;

// V8 folds a module's own constants into its code, but not imported ones, and `cell` is called dozens of times a step.
const LAYER = at.LAYER;
const FIRST_BOTTOM = at.SLOTS + LAYER;

/** Where chunks come from and go to. A chunk's key is `chunkZ * chunksX + chunkX`. */
export interface ChunkExchange {
  take(key: number, words: Uint32Array): void;
  put(key: number, words: Uint32Array): void;
}

export interface RegionCopy {
  readonly keys: readonly number[];
  readonly memory: Uint8Array;
}

export class LiveRegion {
  readonly kernels: Kernels;
  /** The key of the chunk in each slot. The order depends on history, and no result depends on it. */
  #keys: readonly number[] = [];
  /** By key: one more than the chunk's slot, or 0. */
  readonly #slots: Uint16Array;
  /** It may be replaced by one of the same size, before every chunk is. */
  terrain: Terrain;
  readonly #chunksX: number;
  readonly #slotBytes: number;
  /** The last box read, kept because making a view costs as much as reading a window. */
  #box: Uint8Array = new Uint8Array(0);

  constructor(terrain: Terrain, usualChunks: number) {
    const { chunksX, chunksZ, height } = terrain.shape;
    this.terrain = terrain;
    this.#chunksX = chunksX;
    this.#slots = new Uint16Array(chunksX * chunksZ);
    this.#slotBytes = (height + 2) * at.LAYER;
    this.kernels = new Kernels(terrain.shape, terrain.palette, this.#floor(usualChunks));
  }

  get keys(): readonly number[] {
    return this.#keys;
  }

  /** The address of a cell, or 0 if it is not live. Coordinates are within the planet. */
  cell(x: number, y: number, z: number): number {
    const slot = this.#slots[(z >> 4) * this.#chunksX + (x >> 4)];
    return slot && FIRST_BOTTOM + (slot - 1) * this.#slotBytes + y * LAYER + ((z & 15) << 4) + (x & 15);
  }

  word(cell: number): number {
    const { bytes } = this.kernels;
    return blockWord(
      bytes[cell],
      bytes[cell + at.LEVEL],
      bytes[cell + at.IMPURITY],
      bytes[cell + at.AMOUNT],
      bytes[cell + at.PRESSURE],
      bytes[cell + at.TEMPERATURE],
    );
  }

  setWord(cell: number, word: number): void {
    const { bytes, run } = this.kernels;
    bytes[cell] = materialOf(word);
    bytes[cell + at.LEVEL] = levelOf(word);
    bytes[cell + at.IMPURITY] = impurityOf(word);
    bytes[cell + at.AMOUNT] = amountOf(word);
    bytes[cell + at.PRESSURE] = pressureOf(word);
    bytes[cell + at.TEMPERATURE] = temperatureOf(word);
    bytes[cell + at.TRAITS] = bytes[at.TRAITS_TABLE + bytes[cell]];
    run.wakeCell(cell);
  }

  /**
   * Writes the fields of a box as [field, y, z, x]. Its lowest `below` and highest `above` layers are left for the caller
   * to fill. The rest is live, and starts at `corner`.
   */
  readBox(
    corner: number,
    sizeX: number,
    sizeY: number,
    sizeZ: number,
    below: number,
    above: number,
    out: Uint8Array,
    offset: number,
  ): void {
    const { kernels } = this;
    const cells = sizeX * sizeY * sizeZ;
    // V8 copies to shared memory a byte at a time, unless both sides are aligned alike.
    const scratch = this.#end + ((out.byteOffset + offset) & 7);
    kernels.reserve(scratch + FIELDS * cells + at.ROW);
    kernels.run.copyBox(corner, sizeX, sizeY - below - above, sizeZ, scratch + below * sizeX * sizeZ, cells);
    if (this.#box.length !== FIELDS * cells || this.#box.byteOffset !== scratch) {
      this.#box = kernels.bytes.subarray(scratch, scratch + FIELDS * cells);
    }
    out.set(this.#box, offset);
  }

  /** A live chunk's words. Good until the next call. */
  pack(key: number): Uint32Array {
    const words = this.#scratchWords();
    this.kernels.run.packChunk(this.#bottom(this.#slots[key] - 1), words.byteOffset);
    return words;
  }

  /** Makes these chunks the live ones. Those that stay live are left as they are. */
  move(keys: readonly number[], chunks: ChunkExchange): void {
    this.kernels.reserveSlots(this.#floor(keys.length));
    const wanted = new Set(keys);
    for (const key of this.#keys) if (!wanted.has(key)) chunks.put(key, this.pack(key));
    // A chunk keeps its slot if there still is such a slot. The rest fill the gaps.
    const order = keys.map((_, slot) => (wanted.has(this.#keys[slot]) ? this.#keys[slot] : -1));
    const arriving = keys.filter((key) => this.#slots[key] === 0);
    for (const key of keys.filter((key) => !order.includes(key))) {
      const gap = order.indexOf(-1);
      order[gap] = key;
      const from = this.#floor(this.#slots[key] - 1);
      if (this.#slots[key] > 0) this.kernels.bytes.copyWithin(this.#floor(gap), from, from + this.#slotBytes);
    }
    this.#assign(order);
    for (const key of arriving) this.#load(key, chunks);
    this.#link();
    this.wakeAll();
  }

  /** Forgets the live chunks, and takes these instead. */
  replace(keys: readonly number[], chunks: Pick<ChunkExchange, 'take'>): void {
    const isLinked = keys === this.#keys;
    this.#assign(keys);
    for (const key of keys) this.#load(key, chunks, isLinked);
    if (!isLinked) this.#link();
    this.wakeAll();
  }

  /** Gives every live cell the traits that the kernels' table now has for its material. */
  renewTraits(): void {
    for (const [slot, key] of this.#keys.entries()) {
      this.kernels.run.unpackChunk(this.pack(key).byteOffset, this.#bottom(slot));
    }
    this.wakeAll();
  }

  wakeAll(): void {
    this.kernels.setNumber(at.SKYLINE, 0);
    for (const slot of this.#keys.keys()) this.kernels.run.wakeChunk(this.#bottom(slot));
  }

  /** All of the kernels' state, in the memory of `reuse` if that fits. */
  copy(reuse?: RegionCopy): RegionCopy {
    const memory = reuse?.memory.length === this.#end ? reuse.memory : new Uint8Array(this.#end);
    memory.set(this.kernels.bytes.subarray(0, this.#end));
    return { keys: this.#keys, memory };
  }

  restore({ keys, memory }: RegionCopy): void {
    this.#assign(keys);
    this.kernels.bytes.set(memory);
  }

  #floor(slot: number): number {
    return at.SLOTS + slot * this.#slotBytes;
  }

  #bottom(slot: number): number {
    return FIRST_BOTTOM + slot * this.#slotBytes;
  }

  get #end(): number {
    return this.#floor(this.#keys.length);
  }

  #scratchWords(): Uint32Array {
    const cells = this.terrain.shape.height * LAYER_CELLS;
    this.kernels.reserve(this.#end + 4 * cells);
    return new Uint32Array(this.kernels.bytes.buffer, this.#end, cells);
  }

  #assign(keys: readonly number[]): void {
    if (keys === this.#keys) return;
    this.kernels.reserveSlots(this.#floor(keys.length));
    for (const key of this.#keys) this.#slots[key] = 0;
    for (const [slot, key] of keys.entries()) this.#slots[key] = slot + 1;
    this.#keys = keys;
    this.kernels.setNumber(at.SLOT_COUNT, keys.length);
  }

  #load(key: number, chunks: Pick<ChunkExchange, 'take'>, hasWalls = false): void {
    const words = this.#scratchWords();
    const floor = this.#floor(this.#slots[key] - 1);
    const ceiling = floor + this.#slotBytes - at.LAYER;
    if (!hasWalls) for (const layer of [floor, ceiling]) this.kernels.makeWall(layer);
    chunks.take(key, words);
    this.kernels.run.unpackChunk(words.byteOffset, floor + at.LAYER);
    const climate = this.kernels.bytes.subarray(ceiling + at.SKY_CLIMATE, ceiling + at.SKY_CLIMATE + at.PLANE);
    this.terrain.climate(key % this.#chunksX, Math.floor(key / this.#chunksX), climate);
  }

  /** Writes every layer's position and neighbour table. */
  #link(): void {
    const { chunksX, chunksZ, height } = this.terrain.shape;
    const { numbers } = this.kernels;
    for (const [slot, key] of this.#keys.entries()) {
      const x = key % chunksX;
      const z = Math.floor(key / chunksX);
      const beside = (dx: number, dz: number): number =>
        this.cell(((x + dx + chunksX) % chunksX) * CHUNK_SIDE, 0, ((z + dz + chunksZ) % chunksZ) * CHUNK_SIDE);
      const sides = [
        [at.EAST, beside(1, 0)],
        [at.WEST, beside(-1, 0)],
        [at.SOUTH, beside(0, 1)],
        [at.NORTH, beside(0, -1)],
      ];
      const bottom = this.#bottom(slot);
      for (const [side, next] of sides) {
        for (let up = 0; up <= height * LAYER; up += LAYER)
          numbers.setInt32(bottom + up + side, next ? next + up : at.WALL, true);
      }
      for (let y = 0; y <= height; y++) {
        numbers.setInt32(bottom + y * LAYER + at.POSITION, (y & 255) | (z << 8) | (x << 16), true);
        numbers.setInt32(bottom + y * LAYER + at.UNCLAIMED_STAMP, 0, true);
      }
    }
  }
}
