/** A binary heap of 64-bit entries with the least first, for when only the first few are needed in order. */

function siftDown(heap: i32, count: i32, start: i32, entry: u64): void {
  let place = start;
  for (let child = 2 * place + 1; child < count; child = 2 * place + 1) {
    const isRightLess = child + 1 < count && load<u64>(heap + 8 * child, 8) < load<u64>(heap + 8 * child);
    child += isRightLess as i32;
    const least = load<u64>(heap + 8 * child);
    if (entry <= least) break;
    store<u64>(heap + 8 * place, least);
    place = child;
  }
  store<u64>(heap + 8 * place, entry);
}

export function setEntry(heap: i32, place: i32, rank: u32, value: i32): void {
  store<u64>(heap + 8 * place, ((rank as u64) << 32) | (value as u64));
}

export function heapify(heap: i32, count: i32): void {
  for (let place = (count >> 1) - 1; place >= 0; place--) siftDown(heap, count, place, load<u64>(heap + 8 * place));
}

/** Removes the entry of least rank, and returns its value. */
export function popLeast(heap: i32, count: i32): i32 {
  const value = load<i32>(heap);
  siftDown(heap, count - 1, 0, load<u64>(heap + 8 * (count - 1)));
  return value;
}
