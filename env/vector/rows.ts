/** Picks rows, one for each env, out of a batch's buffers. */
import { type Buffers, createBuffers, type ResultLayout } from '../core/results.ts';
import type { PartArray } from '../spaces.ts';

type Column = PartArray | Float64Array;

function mapArrays(buffers: Buffers, change: <T extends Column>(array: T, width: number) => T): Buffers {
  const each = <T extends Column>(array: T): T => change(array, array.length / buffers.reward.length);
  return {
    observation: buffers.observation.map(each),
    reward: each(buffers.reward),
    terminated: each(buffers.terminated),
    truncated: each(buffers.truncated),
    mask: each(buffers.mask),
    info: each(buffers.info),
  };
}

const arraysOf = ({ observation, ...others }: Buffers): Column[] => [...observation, ...Object.values(others)];

export function clearRow(buffers: Buffers, row: number): void {
  mapArrays(buffers, (array, width) => array.fill(0, row * width, (row + 1) * width) as typeof array);
}

/** Copies the given rows, in order, into `gathered`, and returns it. Rows that `wanted` turns down are skipped. */
export function gatherRows(
  gathered: Buffers,
  from: Buffers,
  rows: readonly number[],
  wanted = (_row: number) => true,
): Buffers {
  const targets = arraysOf(gathered);
  arraysOf(from).forEach((source, i) => {
    const width = source.length / from.reward.length;
    rows.forEach((row, place) => {
      if (wanted(row)) targets[i].set(source.subarray(row * width, (row + 1) * width), place * width);
    });
  });
  return gathered;
}

/** The given rows, in order: views if `reuse` is set and they are consecutive, or else copies. */
export function selectRows(layout: ResultLayout, from: Buffers, rows: readonly number[], reuse: boolean): Buffers {
  const [first] = rows;
  if (rows.some((row, place) => row !== first + place))
    return gatherRows(createBuffers(layout, rows.length), from, rows);
  if (reuse && rows.length === from.reward.length) return from;
  const cut = reuse ? 'subarray' : 'slice';
  return mapArrays(from, (array, width) => array[cut](first * width, (first + rows.length) * width) as typeof array);
}
