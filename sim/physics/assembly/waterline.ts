/** Within one body of water, plans the moves from its high surfaces to its low ones. Heights are in levels. */
import { LAYER, LEVEL } from '../addresses';
import { FULL, get } from './cells';
import { draw, LEVELLING_DRAW, rankOf } from './chance';
import { heapify, popLeast, setEntry } from './heap';
import { MOVE_BYTES, planMove } from './plan';
import { reserve } from './slots';

// A top is a cell of the body with none of it above.
export const TOP_BYTES = 16;
export const TOP_CELL = 0;
export const TOP_HEIGHT = 4;
/** The most it may give, and take, in one levelling. */
export const TOP_GIVE = 8;
export const TOP_TAKE = 10;
/** What it will take, or if negative give. */
const TOP_CHANGE = 12;

function changeToReach(top: i32, waterline: i32): i32 {
  const give: i32 = load<i16>(top, TOP_GIVE);
  const take: i32 = load<i16>(top, TOP_TAKE);
  return max(-give, min(take, waterline - load<i32>(top, TOP_HEIGHT)));
}

/** The highest waterline that the body has the water for. */
function findWaterline(tops: i32, end: i32, lowest: i32, highest: i32): i32 {
  let low = lowest;
  let high = highest;
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    let needed = 0;
    for (let top = tops; top < end; top += TOP_BYTES) needed += changeToReach(top, middle);
    if (needed > 0) high = middle;
    else low = middle;
  }
  return low;
}

/** Sets every top's change. What the waterline leaves over goes a level each to the tops that draw the least ranks. */
function shareOut(tops: i32, end: i32, waterline: i32, key: u32, heap: i32): void {
  let given = 0;
  let taken = 0;
  for (let top = tops; top < end; top += TOP_BYTES) {
    const change = max(0, changeToReach(top, waterline)) + min(0, changeToReach(top, waterline + 1));
    store<i32>(top, change, TOP_CHANGE);
    given += max(0, -change);
    taken += max(0, change);
  }
  if (given === taken) return;
  const extra = given > taken ? 1 : -1;
  const line = given > taken ? waterline + 1 : waterline;
  let count = 0;
  for (let top = tops; top < end; top += TOP_BYTES) {
    if (changeToReach(top, line) - load<i32>(top, TOP_CHANGE) === extra) {
      setEntry(heap, count++, rankOf(load<i32>(top, TOP_CELL), key), top);
    }
  }
  heapify(heap, count);
  for (let left = abs(given - taken); left > 0; left--) {
    const top = popLeast(heap, count--);
    store<i32>(top, load<i32>(top, TOP_CHANGE) + extra, TOP_CHANGE);
  }
}

/** Fills a heap with the tops whose change has the sign given, and returns how many. */
function gather(tops: i32, end: i32, sign: i32, key: u32, heap: i32): i32 {
  let count = 0;
  for (let top = tops; top < end; top += TOP_BYTES) {
    if (load<i32>(top, TOP_CHANGE) * sign > 0) setEntry(heap, count++, rankOf(load<i32>(top, TOP_CELL), key), top);
  }
  heapify(heap, count);
  return count;
}

/** The bytes that the moves for `count` tops can add to the plan. The tops must lie beyond them. */
export function planRoom(count: i32): i32 {
  return count * MOVE_BYTES;
}

/** `lowest` is the height of the lowest top that can take water, and `highest` that of the highest top. */
export function planLevelling(tops: i32, end: i32, lowest: i32, highest: i32): void {
  const key = draw(LEVELLING_DRAW);
  const givers = end;
  reserve(givers + (end - tops));
  shareOut(tops, end, findWaterline(tops, end, lowest, highest), key, givers);
  let giverCount = gather(tops, end, -1, key, givers);
  const takers = givers + 8 * giverCount;
  let takerCount = gather(tops, end, 1, key, takers);
  let from = 0;
  let supply = 0;
  while (takerCount > 0) {
    const taker = popLeast(takers, takerCount--);
    const cell = load<i32>(taker, TOP_CELL);
    const to = get(cell, LEVEL) === FULL ? cell + LAYER : cell;
    for (let demand = load<i32>(taker, TOP_CHANGE); demand > 0; ) {
      if (supply === 0) {
        const giver = popLeast(givers, giverCount--);
        from = load<i32>(giver, TOP_CELL);
        supply = -load<i32>(giver, TOP_CHANGE);
      }
      const levels = min(supply, demand);
      planMove(from, to, levels);
      supply -= levels;
      demand -= levels;
    }
  }
}
