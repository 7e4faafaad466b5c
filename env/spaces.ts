/** Descriptions of what an env takes and gives. All are plain JSON, so they travel to workers and to Python. */

export const ARRAY_TYPES = { uint8: Uint8Array, uint32: Uint32Array, float32: Float32Array } as const;
export type Dtype = keyof typeof ARRAY_TYPES;
export type PartArray = Uint8Array | Uint32Array | Float32Array;

export interface DiscreteSpace {
  readonly type: 'discrete';
  readonly n: number;
}

export interface BoxSpace {
  readonly type: 'box';
  readonly dtype: Dtype;
  readonly shape: number[];
  /** One bound for all values, or one each if the box has a single axis. */
  readonly low: number | number[];
  readonly high: number | number[];
}

/** Printable ASCII and line feeds. */
export interface TextSpace {
  readonly type: 'text';
  readonly maxLength: number;
}

export interface DictSpace {
  readonly type: 'dict';
  readonly spaces: Record<string, BoxSpace>;
}

export type Space = BoxSpace | TextSpace | DictSpace;

/** One typed array of an observation. Text is bytes, padded with zeros. */
export interface Part {
  readonly name: string;
  readonly space: BoxSpace | TextSpace;
  readonly dtype: Dtype;
  readonly length: number;
}

export interface InfoField {
  /** A dot nests: `laws.flowRate` is `info.laws.flowRate`. */
  readonly name: string;
  readonly type: 'bool' | 'int' | 'float';
}

export function boxPart(
  name: string,
  dtype: Dtype,
  shape: number[],
  low: BoxSpace['low'],
  high: BoxSpace['high'],
): Part {
  const length = shape.reduce((product, side) => product * side, 1);
  return { name, space: { type: 'box', dtype, shape, low, high }, dtype, length };
}

/** An observation of one part is that part; one of several is a dictionary. */
export function spaceOf(parts: readonly Part[]): Space {
  if (parts.length === 1) return parts[0].space;
  return { type: 'dict', spaces: Object.fromEntries(parts.map(({ name, space }) => [name, space as BoxSpace])) };
}
