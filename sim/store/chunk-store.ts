import { LAYER_CELLS } from '../block.ts';
import type { Terrain } from '../terrain/terrain.ts';
import { DIGEST_WORDS, KeptChunk, type Spill } from './kept-chunk.ts';
import { encodeChunks, parseChunks } from './store-format.ts';

export interface StoreOptions {
  /** How many chunks that were only read stay at hand. The last one read always does. */
  readonly cacheChunks?: number | undefined;
  /** Bytes of memory for chunks that were edited or live. The rest go to disk. */
  readonly memoryBudget?: number | undefined;
}

/** Never changes, and may be restored any number of times, into any store of the same kind of planet. */
export type StoreState = readonly KeptChunk[];

const DEFAULT_CACHE_CHUNKS = 32;
const DEFAULT_MEMORY_BUDGET = 32 * 1024 * 1024;

/**
 * The block words of every chunk that is not live. Coordinates are already wrapped. An array that a method
 * returns is good until the next call on the store.
 */
export class ChunkStore {
  /** Where chunks go past the budget. With none, as in a browser, they stay in memory, compressed. */
  static spill: Spill | undefined;

  readonly #terrain: Terrain;
  readonly #cacheChunks: number;
  readonly #memoryBudget: number;
  /** Words that can be made again, the least recently read first. */
  readonly #cache = new Map<number, Uint32Array>();
  #newestCachedKey = -1;
  readonly #kept = new Map<number, KeptChunk>();
  /** Kept chunks still held as words, oldest first. A short walk thus never pays for compression. */
  readonly #loose = new Set<KeptChunk>();
  /** Compressed chunks in memory and their sizes, oldest first. */
  readonly #compressed = new Map<KeptChunk, number>();
  #compressedBytes = 0;

  constructor(terrain: Terrain, options: StoreOptions = {}) {
    this.#terrain = terrain;
    this.#cacheChunks = options.cacheChunks ?? DEFAULT_CACHE_CHUNKS;
    this.#memoryBudget = options.memoryBudget ?? DEFAULT_MEMORY_BUDGET;
  }

  /** Not to be written to. */
  read(chunkX: number, chunkZ: number): Uint32Array {
    const key = this.#key(chunkX, chunkZ);
    const cached = this.#cache.get(key);
    if (cached && key === this.#newestCachedKey) return cached;
    const loose = this.#kept.get(key)?.words;
    if (loose) return loose;
    const words = cached ?? this.#load(chunkX, chunkZ, this.#evict() ?? new Uint32Array(this.#chunkCells));
    this.#cache.delete(key);
    this.#cache.set(key, words);
    this.#newestCachedKey = key;
    return words;
  }

  /** Words to change at once. The chunk is kept from now on. */
  edit(chunkX: number, chunkZ: number): Uint32Array {
    const key = this.#key(chunkX, chunkZ);
    return (
      this.#kept.get(key)?.edit() ?? this.#keep(key, this.#load(chunkX, chunkZ, new Uint32Array(this.#chunkCells)))
    );
  }

  /** The chunk becomes live: it leaves the store, its digest and its sums until it is `put` back. */
  take(chunkX: number, chunkZ: number, out: Uint32Array): void {
    this.#load(chunkX, chunkZ, out);
    this.#forget(this.#key(chunkX, chunkZ));
  }

  /** Keeps a copy of a chunk that stops being live. */
  put(chunkX: number, chunkZ: number, words: Uint32Array): void {
    this.#keep(this.#key(chunkX, chunkZ), words.slice(0, this.#chunkCells));
  }

  /** Forgets everything. Call it whenever the terrain is reseeded. */
  clear(): void {
    if (this.#cache.size > 0) this.#cache.clear();
    for (const key of this.#kept.keys()) this.#forget(key);
  }

  /** 128 bits over the kept chunks and their positions, whatever order they came in. Zero if there are none. */
  digest(): Uint32Array {
    const total = new Uint32Array(DIGEST_WORDS);
    for (const chunk of this.#kept.values()) {
      const { digest } = chunk.summary();
      for (let lane = 0; lane < DIGEST_WORDS; lane++) total[lane] += digest[lane];
    }
    return total;
  }

  /** Over the kept chunks: water in `WATER_UNITS`, heat in temperature steps. */
  sums(): { water: number; heat: number } {
    const total = { water: 0, heat: 0 };
    for (const chunk of this.#kept.values()) {
      const { water, heat } = chunk.summary();
      total.water += water;
      total.heat += heat;
    }
    return total;
  }

  /** Copies no blocks. */
  save(): StoreState {
    const state = [...this.#kept.values()];
    for (const chunk of state) chunk.shared = true;
    return state;
  }

  /** Drops the cache too, as the state may belong to another seed. */
  restore(state: StoreState): void {
    this.clear();
    for (const chunk of state) {
      chunk.shared = true;
      this.#kept.set(chunk.key, chunk);
      if (chunk.words) this.#loose.add(chunk);
      else this.#countCompressed(chunk);
    }
    this.#fitBudget();
  }

  /** The same bytes for the same chunks, whatever the options and the order of visits. */
  encode(): Uint8Array {
    return encodeChunks(this.#kept.values());
  }

  /** Checks what `encode` gave and makes a state to `restore`. It changes nothing. */
  parse(bytes: Uint8Array): StoreState {
    return parseChunks(bytes, this.#terrain);
  }

  get #chunkCells(): number {
    return this.#terrain.shape.height * LAYER_CELLS;
  }

  #key(chunkX: number, chunkZ: number): number {
    return chunkZ * this.#terrain.shape.chunksX + chunkX;
  }

  #load(chunkX: number, chunkZ: number, out: Uint32Array): Uint32Array {
    const key = this.#key(chunkX, chunkZ);
    const cached = this.#cache.get(key);
    const kept = this.#kept.get(key);
    const words = out.subarray(0, this.#chunkCells);
    if (cached) words.set(cached);
    else if (kept) kept.copyTo(words);
    else this.#terrain.generate(chunkX, chunkZ, words);
    return words;
  }

  /** Makes room in a full cache, and gives the array that held the oldest chunk. */
  #evict(): Uint32Array | undefined {
    if (this.#cache.size < Math.max(1, this.#cacheChunks)) return undefined;
    const [[key, words]] = this.#cache;
    this.#cache.delete(key);
    return words;
  }

  #keep(key: number, words: Uint32Array): Uint32Array {
    this.#forget(key);
    const chunk = new KeptChunk(key, words);
    this.#kept.set(key, chunk);
    this.#loose.add(chunk);
    this.#fitBudget();
    return words;
  }

  #forget(key: number): void {
    this.#cache.delete(key);
    const chunk = this.#kept.get(key);
    if (!chunk) return;
    this.#kept.delete(key);
    this.#loose.delete(chunk);
    this.#uncountCompressed(chunk);
    chunk.release();
  }

  #countCompressed(chunk: KeptChunk): void {
    if (chunk.bytesInMemory === 0) return;
    this.#compressed.set(chunk, chunk.bytesInMemory);
    this.#compressedBytes += chunk.bytesInMemory;
  }

  #uncountCompressed(chunk: KeptChunk): void {
    this.#compressedBytes -= this.#compressed.get(chunk) ?? 0;
    this.#compressed.delete(chunk);
  }

  /** Words get half of the budget. The newest chunk always stays as words, since it may be under edit. */
  #fitBudget(): void {
    const chunkBytes = this.#chunkCells * Uint32Array.BYTES_PER_ELEMENT;
    const mostLoose = Math.max(1, this.#memoryBudget / 2 / chunkBytes);
    for (const chunk of this.#loose) {
      if (this.#loose.size <= mostLoose) break;
      chunk.compress();
      this.#loose.delete(chunk);
      this.#countCompressed(chunk);
    }
    if (!ChunkStore.spill) return;
    for (const chunk of this.#compressed.keys()) {
      if (this.#loose.size * chunkBytes + this.#compressedBytes <= this.#memoryBudget) break;
      chunk.spill(ChunkStore.spill);
      this.#uncountCompressed(chunk);
    }
  }
}
