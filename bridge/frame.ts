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

/** A new frame that holds a copy of `rows`. */
export function toFrame(rows: Buffers): Uint8Array {
  const arrays = arraysOf(rows);
  const frame = Buffer.allocUnsafe(arrays.reduce((sum, array) => sum + padded(array.byteLength), 0));
  let offset = 0;
  for (const { buffer, byteOffset, byteLength } of arrays) {
    const end = offset + padded(byteLength);
    frame.set(new Uint8Array(buffer, byteOffset, byteLength), offset);
    for (offset += byteLength; offset < end; offset++) frame[offset] = 0;
  }
  return frame;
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
