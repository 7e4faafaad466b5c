/** The frame in which results travel: column after column, each with a row for every env or body. */
import { arraysOf, type Buffers, createBuffers, type ResultLayout } from '../env/core/results.ts';

const ALIGNMENT = 8;

const padded = (bytes: number): number => Math.ceil(bytes / ALIGNMENT) * ALIGNMENT;

/** Buffers that lie in a frame, so that results are written where they will be sent from. */
export function createFrame(
  layout: ResultLayout,
  count: number,
  Memory: new (bytes: number) => ArrayBufferLike = ArrayBuffer,
): Buffers {
  const size = arraysOf(createBuffers(layout, 1)).reduce((sum, row) => sum + padded(count * row.byteLength), 0);
  const memory = new Memory(size);
  let offset = 0;
  return createBuffers(layout, count, (bytes) => {
    const column = new Uint8Array(memory, offset, bytes);
    offset += padded(bytes);
    return column;
  });
}

/** The whole of what `createFrame` made. */
export const bytesOf = (frame: Buffers): Uint8Array => new Uint8Array(frame.reward.buffer);

/** Gives the bytes to send of a frame that later results overwrite. Only a client in lockstep can do without a copy. */
export function outgoing(frame: Buffers, lockstep: boolean): () => Uint8Array {
  const bytes = bytesOf(frame);
  return lockstep ? () => bytes : () => bytes.slice();
}

/** Copies the `count` rows of a frame out of it. */
export function fromFrame(frame: Uint8Array, layout: ResultLayout, count: number): Buffers {
  const rows = createBuffers(layout, count);
  let offset = 0;
  for (const { buffer, byteLength } of arraysOf(rows)) {
    new Uint8Array(buffer).set(frame.subarray(offset, offset + byteLength));
    offset += padded(byteLength);
  }
  return rows;
}
