/** Every block of a planet, wherever it is held: in the live region or in the store. x and z wrap. */

import { MATERIAL } from '../materials.ts';
import { FIELDS, LiveRegion } from '../physics/live-region.ts';
import { ChunkStore, type StoreOptions } from '../store/chunk-store.ts';
import type { Terrain } from '../terrain/terrain.ts';
import { wrap } from './focus.ts';
import { BLOCK_FIELDS, blockWord, CHUNK_SIDE, cellIndex, IMPURITY } from './word.ts';

/** In blocks. A row of a wide box has more chunks than the store keeps at hand, and a row of a strip has few. */
const STRIP_WIDTH = 8 * CHUNK_SIDE;

const BELOW_FLOOR = blockWord(MATERIAL.bedrock, 0, IMPURITY.none, 0, 0, 0);
const ABOVE_CEILING = blockWord(MATERIAL.air, 0, IMPURITY.vapour, 0, 0, 0);

const FIELD_OF = Object.values(BLOCK_FIELDS);

export class Blocks {
  region: LiveRegion;
  readonly store: ChunkStore;
  readonly #usualLiveChunks: number;
  readonly #chunksX: number;
  readonly #chunkCount: number;
  readonly #width: number;
  readonly #depth: number;
  readonly #height: number;

  constructor(terrain: Terrain, usualLiveChunks: number, options: StoreOptions) {
    const { chunksX, chunksZ, height } = terrain.shape;
    this.region = new LiveRegion(terrain, usualLiveChunks);
    this.store = new ChunkStore(terrain, options);
    this.#usualLiveChunks = usualLiveChunks;
    this.#chunksX = chunksX;
    this.#chunkCount = chunksX * chunksZ;
    this.#width = chunksX * CHUNK_SIDE;
    this.#depth = chunksZ * CHUNK_SIDE;
    this.#height = height;
  }

  /** The terrain is of the same size. If its shape and palette are not alike too, the kernels are made anew. */
  adopt(terrain: Terrain, isAlike: boolean): void {
    if (isAlike) this.region.terrain = terrain;
    else this.region = new LiveRegion(terrain, this.#usualLiveChunks);
    this.store.terrain = terrain;
  }

  take(key: number, words: Uint32Array): void {
    this.store.take(key % this.#chunksX, Math.floor(key / this.#chunksX), words);
  }

  /** Makes these chunks the live ones. Whatever can fail comes first, so if it throws nothing has changed. */
  makeLive(keys: readonly number[]): void {
    const { store, region } = this;
    const placeOf = (key: number): [number, number] => [key % this.#chunksX, Math.floor(key / this.#chunksX)];
    store.makeRoom();
    const live = new Set(region.keys);
    const arriving = new Map(keys.filter((key) => !live.has(key)).map((key) => [key, store.copy(...placeOf(key))]));
    region.move(keys, {
      put: (key, words) => store.put(...placeOf(key), words),
      take(key, words) {
        words.set(arriving.get(key) as Uint32Array);
        store.drop(...placeOf(key));
      },
    });
  }

  word(x: number, y: number, z: number): number {
    if (y < 0) return BELOW_FLOOR;
    if (y >= this.#height) return ABOVE_CEILING;
    const east = wrap(x, this.#width);
    const south = wrap(z, this.#depth);
    const cell = this.region.cell(east, y, south);
    return cell ? this.region.word(cell) : this.store.read(east >> 4, south >> 4)[cellIndex(east & 15, y, south & 15)];
  }

  /** `field` is an index into the fields of a window. */
  field(x: number, y: number, z: number, field: number): number {
    const { region } = this;
    const isInside = (x | y | z) >= 0 && x < this.#width && y < this.#height && z < this.#depth;
    const cell = isInside ? region.cell(x, y, z) : 0;
    return cell ? region.kernels.bytes[cell + (field << 8)] : this.#farField(x, y, z, field);
  }

  /** The rare cases are apart, so that the rest is small enough for V8 to inline. */
  #farField(x: number, y: number, z: number, field: number): number {
    const cell = y >= 0 && y < this.#height ? this.region.cell(wrap(x, this.#width), y, wrap(z, this.#depth)) : 0;
    return cell ? this.region.kernels.bytes[cell + (field << 8)] : FIELD_OF[field](this.word(x, y, z));
  }

  /** `y` is within the planet. */
  setWord(x: number, y: number, z: number, word: number): void {
    const east = wrap(x, this.#width);
    const south = wrap(z, this.#depth);
    const cell = this.region.cell(east, y, south);
    if (cell) this.region.setWord(cell, word);
    else this.store.edit(east >> 4, south >> 4)[cellIndex(east & 15, y, south & 15)] = word;
  }

  /** As [y, z, x]. It goes column by column within strips, so that the store is asked for few chunks at a time. */
  readWords(
    x0: number,
    y0: number,
    z0: number,
    sizeX: number,
    sizeY: number,
    sizeZ: number,
    out: Uint32Array,
    offset: number,
  ): void {
    const isOneChunk = sizeX === CHUNK_SIDE && sizeZ === CHUNK_SIDE && ((x0 | z0) & 15) === 0;
    if (isOneChunk && y0 >= 0 && y0 + sizeY <= this.#height) {
      const words = this.#chunk(wrap(x0, this.#width), wrap(z0, this.#depth));
      out.set(words.subarray(cellIndex(0, y0, 0), cellIndex(0, y0 + sizeY, 0)), offset);
      return;
    }
    for (let west = 0; west < sizeX; west += STRIP_WIDTH) {
      const east = Math.min(west + STRIP_WIDTH, sizeX);
      for (let z = 0; z < sizeZ; z++) {
        for (let x = west; x < east; x++) {
          for (let y = 0; y < sizeY; y++) out[offset + (y * sizeZ + z) * sizeX + x] = this.word(x0 + x, y0 + y, z0 + z);
        }
      }
    }
  }

  /** Writes a box into `out` as [field, y, z, x]. */
  readFields(
    x0: number,
    y0: number,
    z0: number,
    sizeX: number,
    sizeY: number,
    sizeZ: number,
    out: Uint8Array,
    offset: number,
  ): void {
    const cells = sizeX * sizeY * sizeZ;
    const below = Math.max(0, -y0);
    const above = Math.max(0, y0 + sizeY - this.#height);
    if (below + above < sizeY && this.#isLive(x0, z0, sizeX, sizeZ)) {
      const corner = this.region.cell(wrap(x0, this.#width), y0 + below, wrap(z0, this.#depth));
      this.region.readBox(corner, sizeX, sizeY, sizeZ, below, above, out, offset);
      for (let field = 0; below + above > 0 && field < FIELDS; field++) {
        const start = offset + field * cells;
        out.fill(FIELD_OF[field](BELOW_FLOOR), start, start + below * sizeX * sizeZ);
        out.fill(FIELD_OF[field](ABOVE_CEILING), start + cells - above * sizeX * sizeZ, start + cells);
      }
      return;
    }
    const words = new Uint32Array(cells);
    this.readWords(x0, y0, z0, sizeX, sizeY, sizeZ, words, 0);
    for (let field = 0; field < FIELDS; field++) {
      const fieldOf = FIELD_OF[field];
      for (let cell = 0; cell < cells; cell++) out[offset + field * cells + cell] = fieldOf(words[cell]);
    }
  }

  /** The words of the chunk that holds a column. Good until the next call. */
  #chunk(x: number, z: number): Uint32Array {
    const isLive = this.region.cell(x, 0, z);
    return isLive ? this.region.pack((z >> 4) * this.#chunksX + (x >> 4)) : this.store.read(x >> 4, z >> 4);
  }

  #isLive(x0: number, z0: number, sizeX: number, sizeZ: number): boolean {
    if (this.region.keys.length === this.#chunkCount) return true;
    for (let z = z0 & -CHUNK_SIDE; z < z0 + sizeZ; z += CHUNK_SIDE) {
      for (let x = x0 & -CHUNK_SIDE; x < x0 + sizeX; x += CHUNK_SIDE) {
        if (!this.region.cell(wrap(x, this.#width), 0, wrap(z, this.#depth))) return false;
      }
    }
    return true;
  }
}
