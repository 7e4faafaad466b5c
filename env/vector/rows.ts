/** Picks rows, one for each env, out of a batch's buffers. */
import { arraysOf, type Buffers, buffersOf, createBuffers, type ResultLayout } from '../core/results.ts';

export function clearRow(buffers: Buffers, row: number): void {
  for (const array of arraysOf(buffers)) {
    const width = array.length / buffers.reward.length;
    array.fill(0, row * width, (row + 1) * width);
  }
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
  return buffersOf(
    arraysOf(from).map((array) => {
      const width = array.length / from.reward.length;
      return array[cut](first * width, (first + rows.length) * width);
    }),
  );
}
