import type { KeptChunk } from './kept-chunk.ts';

/** The chunks that a store holds in memory in one form, oldest first. */
export class Shelf {
  /** What its chunks took when they were added. Another store that shares one may have shrunk it since. */
  bytes = 0;
  readonly #sizes = new Map<KeptChunk, number>();

  get count(): number {
    return this.#sizes.size;
  }

  get chunks(): Iterable<KeptChunk> {
    return this.#sizes.keys();
  }

  add(chunk: KeptChunk): void {
    this.#sizes.set(chunk, chunk.bytesInMemory);
    this.bytes += chunk.bytesInMemory;
  }

  delete(chunk: KeptChunk): void {
    this.bytes -= this.#sizes.get(chunk) ?? 0;
    this.#sizes.delete(chunk);
  }
}
