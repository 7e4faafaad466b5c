/** The flat arrays that an engine writes results into, a row for each body, and their public forms. */
import ndarray, { type NdArray } from 'ndarray';
import { ARRAY_TYPES, type Dtype, type InfoField, type Part, type PartArray } from '../spaces.ts';

export interface ResultLayout {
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
  pixels: { pixels: NdArray<Uint8Array>; self: NdArray<Float32Array>; depth?: NdArray<Float32Array> };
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
  /** What the task adds, `laws` under a `lawSplit`, and `sparse_reward` under the shaped reward. */
  [key: string]: Uint8Array | number | boolean | Record<string, number | boolean>;
}

/** The fields that every info row begins with. */
export const COMMON_INFO: readonly InfoField[] = [
  { name: 'action_result', type: 'int' },
  { name: 'is_success', type: 'bool' },
  { name: 'steps', type: 'int' },
];

export type ResultArray = PartArray | Float64Array;

/** One array of the results. */
export interface Column {
  name: string;
  dtype: Dtype | 'float64';
  /** The shape of one row. */
  shape: number[];
}

/** The arrays that follow the observation's. Wherever results are listed or laid end to end, it is in this order. */
const AFTER_OBSERVATION: Record<Exclude<keyof Buffers, 'observation'>, (layout: ResultLayout) => Column> = {
  reward: () => ({ name: 'reward', dtype: 'float64', shape: [] }),
  terminated: () => ({ name: 'terminated', dtype: 'uint8', shape: [] }),
  truncated: () => ({ name: 'truncated', dtype: 'uint8', shape: [] }),
  mask: ({ actions }) => ({ name: 'action_mask', dtype: 'uint8', shape: [actions] }),
  info: ({ infoFields }) => ({ name: 'info', dtype: 'float64', shape: [infoFields.length] }),
};
const LATER_KEYS = Object.keys(AFTER_OBSERVATION) as (keyof typeof AFTER_OBSERVATION)[];
const COLUMN_TYPES = { ...ARRAY_TYPES, float64: Float64Array };

export const columnsOf = (layout: ResultLayout): Column[] => [
  ...layout.parts.map(({ name, dtype, space, length }) => ({
    name,
    dtype,
    shape: space.type === 'box' ? [...space.shape] : [length],
  })),
  ...LATER_KEYS.map((key) => AFTER_OBSERVATION[key](layout)),
];

/** The arrays in the order of the columns. */
export const arraysOf = (buffers: Buffers): ResultArray[] => [
  ...buffers.observation,
  ...LATER_KEYS.map((key) => buffers[key]),
];

/** The inverse of `arraysOf`. */
export function buffersOf(arrays: readonly ResultArray[]): Buffers {
  const parts = arrays.length - LATER_KEYS.length;
  const later = Object.fromEntries(LATER_KEYS.map((key, i) => [key, arrays[parts + i]]));
  return { observation: arrays.slice(0, parts), ...later } as Buffers;
}

/** `allocate` is asked for each array in the order of the columns. */
export function createBuffers(
  layout: ResultLayout,
  rows: number,
  allocate: (bytes: number) => Uint8Array = (bytes) => new Uint8Array(bytes),
): Buffers {
  return buffersOf(
    columnsOf(layout).map(({ dtype, shape }) => {
      const length = shape.reduce((product, side) => product * side, rows);
      const { buffer, byteOffset } = allocate(length * COLUMN_TYPES[dtype].BYTES_PER_ELEMENT);
      return new COLUMN_TYPES[dtype](buffer as ArrayBuffer, byteOffset, length);
    }),
  );
}

const rowOf = <T extends PartArray>(array: T, width: number, row: number): T =>
  array.subarray(row * width, (row + 1) * width) as T;

function readText(bytes: PartArray): string {
  const end = bytes.indexOf(0);
  return new TextDecoder().decode(bytes.slice(0, end < 0 ? bytes.length : end));
}

/** Bytes that a part takes where another may follow it. */
const paddedBytes = ({ dtype, length }: Part): number => (length * ARRAY_TYPES[dtype].BYTES_PER_ELEMENT + 3) & ~3;

/** Reads one row's observation, either as views that follow later writes or as a copy. */
export class ObservationReader {
  readonly #parts: readonly Part[];
  readonly #views: NdArray<PartArray>[];
  readonly #bytes: number;

  constructor({ parts }: ResultLayout, buffers: Buffers, row: number) {
    this.#parts = parts;
    this.#views = parts.map(({ space, length }, i) =>
      ndarray(rowOf(buffers.observation[i], length, row), space.type === 'box' ? space.shape : [length]),
    );
    this.#bytes = parts.reduce((sum, part) => sum + paddedBytes(part), 0);
  }

  /** Text is always a copy. */
  read(copy: boolean): Observation {
    const parts = this.#parts;
    if (parts[0].space.type === 'text') return readText(this.#views[0].data);
    const observation: Record<string, unknown> = {};
    // The parts share one buffer, since allocating costs far more than filling. No other observation is in it.
    const buffer = copy ? new ArrayBuffer(this.#bytes) : undefined;
    let start = 0;
    for (let i = 0; i < parts.length; i++) {
      // A new view of the same shape, made far faster than by ndarray().
      const array = this.#views[i].lo();
      if (buffer) {
        array.data = new ARRAY_TYPES[parts[i].dtype](buffer, start, parts[i].length);
        array.data.set(this.#views[i].data);
        start += paddedBytes(parts[i]);
      }
      if (parts.length === 1) return array as Observation;
      observation[parts[i].name] = array;
    }
    return observation as Observation;
  }
}

export const readObservation = (layout: ResultLayout, buffers: Buffers, row: number, copy: boolean): Observation =>
  new ObservationReader(layout, buffers, row).read(copy);

/** A key of `info` after the common ones: one field, or a group of those whose names share what comes before a dot. */
interface InfoKey {
  readonly name: string;
  readonly fields: { readonly index: number; readonly member: string; readonly isBool: boolean; last: number }[];
  /** A group as it was last read. Copying an object is far quicker than storing each of its keys. */
  readonly group: Record<string, number | boolean> | undefined;
}

const infoKeys = new WeakMap<readonly InfoField[], InfoKey[]>();

function infoKeysOf(infoFields: readonly InfoField[]): InfoKey[] {
  const known = infoKeys.get(infoFields);
  if (known) return known;
  const byName = new Map<string, InfoKey['fields']>();
  for (let index = COMMON_INFO.length; index < infoFields.length; index++) {
    const [name, member = ''] = infoFields[index].name.split('.');
    const field = { index, member, isBool: infoFields[index].type === 'bool', last: Number.NaN };
    byName.set(name, [...(byName.get(name) ?? []), field]);
  }
  const keys = [...byName].map(([name, fields]) => ({
    name,
    fields,
    group: fields[0].member ? Object.fromEntries(fields.map(({ member }) => [member, Number.NaN])) : undefined,
  }));
  infoKeys.set(infoFields, keys);
  return keys;
}

/** Brings everything in `info` but the mask up to date. */
export function refreshInfo({ infoFields }: ResultLayout, buffers: Buffers, row: number, info: Info): Info {
  const values = buffers.info;
  const start = row * infoFields.length;
  info.action_result = values[start];
  info.is_success = values[start + 1] !== 0;
  info.steps = values[start + 2];
  if (infoFields.length === COMMON_INFO.length) return info;
  for (const { name, fields, group } of infoKeysOf(infoFields)) {
    for (const field of fields) {
      const value = values[start + field.index];
      if (!group) info[name] = field.isBool ? value !== 0 : value;
      else if (!Object.is(value, field.last)) group[field.member] = field.isBool ? value !== 0 : value;
      field.last = value;
    }
    if (group) info[name] = info[name] ? Object.assign(info[name], group) : { ...group };
  }
  return info;
}

export function readInfo(layout: ResultLayout, buffers: Buffers, row: number, copy: boolean): Info {
  const { actions } = layout;
  const mask = copy ? buffers.mask.slice(row * actions, (row + 1) * actions) : rowOf(buffers.mask, actions, row);
  return refreshInfo(layout, buffers, row, { action_mask: mask, action_result: 0, is_success: false, steps: 0 });
}
