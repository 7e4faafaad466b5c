/** Sorts 64-bit entries, each a random rank and a value. The ranks are even, so buckets sort them in linear time. */
import { reserve } from './slots';

export const ENTRY_BYTES = 8;
/** Up to this many entries, buckets cost more than they save. */
const FEW = 8;

export function setEntry(entries: i32, place: i32, rank: u32, value: i32): void {
  store<u64>(entries + ENTRY_BYTES * place, ((rank as u64) << 32) | (value as u64));
}

export function valueAt(entries: i32, place: i32): i32 {
  return load<i32>(entries + ENTRY_BYTES * place);
}

/** An insertion sort, which is quick where no entry is far from its place. `from` may be `entries` itself. */
function insertAll(from: i32, entries: i32, count: i32): void {
  for (let place = 0; place < ENTRY_BYTES * count; place += ENTRY_BYTES) {
    const entry = load<u64>(from + place);
    let to = entries + place;
    for (; to > entries && load<u64>(to - ENTRY_BYTES) > entry; to -= ENTRY_BYTES)
      store<u64>(to, load<u64>(to - ENTRY_BYTES));
    store<u64>(to, entry);
  }
}

/** Puts the `wanted` entries of least rank first, in order. It overwrites 16 bytes for each entry past their end. */
export function sortLeast(entries: i32, count: i32, wanted: i32): void {
  if (count <= FEW) {
    insertAll(entries, entries, count);
    return;
  }
  const shift = clz(count);
  const end = entries + ENTRY_BYTES * count;
  // First each bucket's size, and then where in the copy its next entry goes.
  const buckets = end + ENTRY_BYTES * count;
  const bucketBytes = 4 << (32 - shift);
  reserve(buckets + bucketBytes);
  for (let bucket = buckets; bucket < buckets + bucketBytes; bucket += 16) v128.store(bucket, i32x4.splat(0));
  for (let entry = entries; entry < end; entry += ENTRY_BYTES) {
    const bucket = buckets + 4 * (load<u32>(entry, 4) >>> shift);
    store<i32>(bucket, load<i32>(bucket) + 1);
  }
  let kept = 0;
  let last = buckets;
  for (; kept < wanted; last += 4) {
    const size = load<i32>(last);
    store<i32>(last, end + ENTRY_BYTES * kept);
    kept += size;
  }
  for (let entry = entries; entry < end; entry += ENTRY_BYTES) {
    const bucket = buckets + 4 * ((load<u32>(entry, 4) >>> shift) as i32);
    if (bucket >= last) continue;
    store<u64>(load<i32>(bucket), load<u64>(entry));
    store<i32>(bucket, load<i32>(bucket) + ENTRY_BYTES);
  }
  insertAll(end, entries, kept);
}
