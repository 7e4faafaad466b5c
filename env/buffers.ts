/** The flat arrays that an engine writes results into, a row for each body, and their public forms. */
import ndarray, { type NdArray } from 'ndarray';
import { ARRAY_TYPES, type InfoField, type Part, type PartArray } from './spaces.ts';

export interface Layout {
  readonly parts: Part[];
  readonly infoFields: InfoField[];
  /** The width of the mask. */
  readonly actions: number;
}

export interface Buffers {
  /** One array for each part. */
  readonly observation: PartArray[];
  readonly reward: Float64Array;
  readonly terminated: Uint8Array;
  readonly truncated: Uint8Array;
  readonly mask: Uint8Array;
  readonly info: Float64Array;
}

/** What each value of the option `observation` gives. */
export interface Observations {
  blocks: { window: NdArray<Uint8Array>; self: NdArray<Float32Array> };
  packed: { window: NdArray<Uint32Array>; self: NdArray<Float32Array> };
  flat: NdArray<Float32Array>;
  text: string;
}
export type Observation = Observations[keyof Observations];

export interface Info {
  /** 1 for each action that may do something. */
  action_mask: Uint8Array;
  /** How the last action went: an index into `describe().actionResults`. */
  action_result: number;
  is_success: boolean;
  /** Steps taken in this episode. */
  steps: number;
  /** What the task adds, and `laws` under a `lawSplit`. */
  [key: string]: Uint8Array | number | boolean | Record<string, number | boolean>;
}

/** The fields that every info row begins with. */
export const COMMON_INFO: readonly InfoField[] = [
  { name: 'action_result', type: 'int' },
  { name: 'is_success', type: 'bool' },
  { name: 'steps', type: 'int' },
];

export function createBuffers(
  { parts, infoFields, actions }: Layout,
  rows: number,
  allocate: (bytes: number) => ArrayBufferLike = (bytes) => new ArrayBuffer(bytes),
): Buffers {
  const create = <T>(Type: { new (buffer: ArrayBuffer): T; BYTES_PER_ELEMENT: number }, width: number): T =>
    new Type(allocate(rows * width * Type.BYTES_PER_ELEMENT) as ArrayBuffer);
  return {
    observation: parts.map(({ dtype, length }) => create<PartArray>(ARRAY_TYPES[dtype], length)),
    reward: create(Float64Array, 1),
    terminated: create(Uint8Array, 1),
    truncated: create(Uint8Array, 1),
    mask: create(Uint8Array, actions),
    info: create(Float64Array, infoFields.length),
  };
}

function rowOf<T extends PartArray>(array: T, width: number, row: number, copy: boolean): T {
  return (copy ? array.slice(row * width, (row + 1) * width) : array.subarray(row * width, (row + 1) * width)) as T;
}

function readPart({ space, length }: Part, array: PartArray, row: number, copy: boolean): NdArray<PartArray> | string {
  if (space.type === 'box') return ndarray(rowOf(array, length, row, copy), space.shape);
  const bytes = rowOf(array, length, row, false);
  const end = bytes.indexOf(0);
  return new TextDecoder().decode(bytes.slice(0, end < 0 ? length : end));
}

/** Without `copy`, arrays are views that follow later writes. Text is always a copy. */
export function readObservation({ parts }: Layout, buffers: Buffers, row: number, copy: boolean): Observation {
  if (parts.length === 1) return readPart(parts[0], buffers.observation[0], row, copy) as Observation;
  const observation: Record<string, unknown> = {};
  for (let i = 0; i < parts.length; i++) {
    observation[parts[i].name] = readPart(parts[i], buffers.observation[i], row, copy);
  }
  return observation as Observation;
}

/** Brings everything in `info` but the mask up to date. */
export function refreshInfo({ infoFields }: Layout, buffers: Buffers, row: number, info: Info): Info {
  const values = buffers.info;
  const start = row * infoFields.length;
  info.action_result = values[start];
  info.is_success = values[start + 1] !== 0;
  info.steps = values[start + 2];
  for (let i = COMMON_INFO.length; i < infoFields.length; i++) {
    const { name, type } = infoFields[i];
    const value = type === 'bool' ? values[start + i] !== 0 : values[start + i];
    const dot = name.indexOf('.');
    if (dot < 0) {
      info[name] = value;
    } else {
      const group = name.slice(0, dot);
      info[group] ??= {};
      (info[group] as Record<string, number | boolean>)[name.slice(dot + 1)] = value;
    }
  }
  return info;
}

export function readInfo(layout: Layout, buffers: Buffers, row: number, copy: boolean): Info {
  const mask = rowOf(buffers.mask, layout.actions, row, copy);
  return refreshInfo(layout, buffers, row, { action_mask: mask, action_result: 0, is_success: false, steps: 0 });
}
