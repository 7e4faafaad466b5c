/** The frame in which results travel: column after column, each with a row for every env or body. */
import { type Buffers, createBuffers, type Layout } from '../env/buffers.ts';
import type { Dtype } from '../env/spaces.ts';

const ALIGNMENT = 8;

export interface Column {
  name: string;
  dtype: Dtype | 'float64';
  /** Of one row. */
  shape: number[];
}

export function columnsOf({ parts, actions, infoFields }: Layout): Column[] {
  return [
    ...parts.map(({ name, dtype, space, length }) => ({
      name,
      dtype,
      shape: space.type === 'box' ? [...space.shape] : [length],
    })),
    { name: 'reward', dtype: 'float64', shape: [] },
    { name: 'terminated', dtype: 'uint8', shape: [] },
    { name: 'truncated', dtype: 'uint8', shape: [] },
    { name: 'action_mask', dtype: 'uint8', shape: [actions] },
    { name: 'info', dtype: 'float64', shape: [infoFields.length] },
  ];
}

const arraysOf = (rows: Buffers) => [
  ...rows.observation,
  rows.reward,
  rows.terminated,
  rows.truncated,
  rows.mask,
  rows.info,
];

const padded = (bytes: number): number => Math.ceil(bytes / ALIGNMENT) * ALIGNMENT;

const sizeOf = (arrays: readonly ArrayBufferView[]): number =>
  arrays.reduce((sum, array) => sum + padded(array.byteLength), 0);

/** A function that copies `rows`, as they then are, into a frame: a new one each time, unless `reuse` is set. */
export function framer(rows: Buffers, reuse = false): () => Uint8Array {
  const sources = arraysOf(rows).map((array) => new Uint8Array(array.buffer, array.byteOffset, array.byteLength));
  let frame: Uint8Array | undefined;
  return () => {
    if (!frame || !reuse) frame = new Uint8Array(sizeOf(sources));
    let offset = 0;
    for (const source of sources) {
      frame.set(source, offset);
      offset += padded(source.length);
    }
    return frame;
  };
}

/** Copies the `count` rows of a frame out of it. */
export function fromFrame(frame: Uint8Array, layout: Layout, count: number): Buffers {
  const rows = createBuffers(layout, count);
  let offset = 0;
  for (const { buffer, byteLength } of arraysOf(rows)) {
    new Uint8Array(buffer).set(frame.subarray(offset, offset + byteLength));
    offset += padded(byteLength);
  }
  return rows;
}
