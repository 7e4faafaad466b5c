/** Picks rows, one for each body, out of a batch's buffers. */
import { arraysOf, type Buffers, buffersOf, createBuffers, type ResultLayout } from '../core/results.ts';

/** Whether the body of that row has finished. */
export const isFlagged = ({ terminated, truncated }: Buffers, row: number): boolean =>
  terminated[row] + truncated[row] > 0;

export function clearRows(buffers: Buffers, first: number, count: number): void {
  for (const array of arraysOf(buffers)) {
    const width = array.length / buffers.reward.length;
    array.fill(0, first * width, (first + count) * width);
  }
}

/** Copies the given rows, in order, into `gathered`, and returns it. Rows that `wanted` turns down are skipped. */
export function gatherRows(
  gathered: Buffers,
  from: Buffers,
  rows: readonly number[],
  wanted = (_row: number) => true,
): Buffers {
  const [sources, targets] = [arraysOf(from), arraysOf(gathered)];
  // Consecutive rows are copied at one go.
  for (let place = 0, end = 1; place < rows.length; place = end++) {
    if (!wanted(rows[place])) continue;
    while (rows[end] === rows[end - 1] + 1 && wanted(rows[end])) end++;
    for (const [i, source] of sources.entries()) {
      const width = source.length / from.reward.length;
      targets[i].set(source.subarray(rows[place] * width, (rows[end - 1] + 1) * width), place * width);
    }
  }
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
