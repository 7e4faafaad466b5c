/**
 * Within one body of water, plans the moves from its high surfaces to its low ones. Heights are in levels.
 *
 * A top is a cell of the body with none of it above. Tops are kept in groups of 8, field by field, so that an instruction
 * handles a group.
 */
import { LAYER, LEVEL } from '../addresses';
import { FULL, get } from './cells';
import { draw, LEVELLING_DRAW, rankOf } from './chance';
import { sumOfWords } from './lanes';
import { MOVE_BYTES, planMove } from './plan';
import { ENTRY_BYTES, setEntry, sortLeast, valueAt } from './ranking';
import { reserve } from './slots';

const GROUP = 8;
const GROUP_BYTES = 96;
// Fields of 16 bits. First its height, then the least and the most that it may change by in one levelling.
const HEIGHT = 0;
const LEAST = 16;
const MOST = 32;
/** What it will take, or if negative give. */
const CHANGE = 48;
// The two halves of its cell's address.
const CELL_LOW = 64;
const CELL_HIGH = 80;

/** The bytes that the moves for `count` tops can add to the plan. The tops must lie beyond them. */
export function planRoom(count: i32): i32 {
  return count * MOVE_BYTES;
}

/** Makes room for `count` tops, and returns where they end. The rest of the last group never changes. */
export function beginTops(tops: i32, count: i32): i32 {
  const end = tops + ((count + GROUP - 1) / GROUP) * GROUP_BYTES;
  reserve(end);
  v128.store(end - GROUP_BYTES, i16x8.splat(0), LEAST);
  v128.store(end - GROUP_BYTES, i16x8.splat(0), MOST);
  return end;
}

export function setTop(tops: i32, index: u32, cell: i32, height: i32, give: i32, take: i32): void {
  const top = tops + (index / GROUP) * GROUP_BYTES + 2 * (index % GROUP);
  store<i16>(top, height, HEIGHT);
  store<i16>(top, -give, LEAST);
  store<i16>(top, take, MOST);
  store<u16>(top, cell, CELL_LOW);
  store<u16>(top, cell >>> 16, CELL_HIGH);
}

function cellOf(top: i32): i32 {
  return (load<u16>(top, CELL_LOW) as i32) | ((load<u16>(top, CELL_HIGH) as i32) << 16);
}

function changesToReach(group: i32, waterline: i32): v128 {
  const gaps = i16x8.sub(i16x8.splat(waterline as i16), v128.load(group, HEIGHT));
  return i16x8.max_s(v128.load(group, LEAST), i16x8.min_s(v128.load(group, MOST), gaps));
}

/** The highest waterline that the body has the water for. */
function findWaterline(tops: i32, end: i32, lowest: i32, highest: i32): i32 {
  let low = lowest;
  let high = highest;
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    let needed = i32x4.splat(0);
    for (let group = tops; group < end; group += GROUP_BYTES) {
      needed = i32x4.add(needed, i32x4.extadd_pairwise_i16x8_s(changesToReach(group, middle)));
    }
    if (sumOfWords(needed) > 0) high = middle;
    else low = middle;
  }
  return low;
}

/** Adds to the entries the tops in some lanes of a group, and returns how many entries there then are. */
function addEntries(group: i32, lanes: v128, key: u32, entries: i32, before: i32): i32 {
  let count = before;
  for (let bits = i16x8.bitmask(lanes); bits; bits &= bits - 1) {
    const top = group + 2 * ctz(bits);
    setEntry(entries, count++, rankOf(cellOf(top), key), top);
  }
  return count;
}

/** Sets every top's change. What the waterline leaves over goes a level each to the tops that draw the least ranks. */
function shareOut(tops: i32, end: i32, waterline: i32, key: u32, entries: i32): void {
  const none = i16x8.splat(0);
  let sums = none;
  for (let group = tops; group < end; group += GROUP_BYTES) {
    const taken = i16x8.max_s(none, changesToReach(group, waterline));
    const changes = i16x8.add(taken, i16x8.min_s(none, changesToReach(group, waterline + 1)));
    v128.store(group, changes, CHANGE);
    sums = i32x4.add(sums, i32x4.extadd_pairwise_i16x8_s(changes));
  }
  const spare = -sumOfWords(sums);
  if (spare === 0) return;
  const extra = spare > 0 ? 1 : -1;
  const line = spare > 0 ? waterline + 1 : waterline;
  let count = 0;
  for (let group = tops; group < end; group += GROUP_BYTES) {
    const further = i16x8.sub(changesToReach(group, line), v128.load(group, CHANGE));
    count = addEntries(group, i16x8.eq(further, i16x8.splat(extra as i16)), key, entries, count);
  }
  sortLeast(entries, count, abs(spare));
  for (let place = 0; place < abs(spare); place++) {
    const top = valueAt(entries, place);
    store<i16>(top, (load<i16>(top, CHANGE) as i32) + extra, CHANGE);
  }
}

/** Lists by rank the tops whose change has the sign given, and returns how many. */
function gather(tops: i32, end: i32, sign: i32, key: u32, entries: i32): i32 {
  let count = 0;
  for (let group = tops; group < end; group += GROUP_BYTES) {
    const sizes = i16x8.mul(v128.load(group, CHANGE), i16x8.splat(sign as i16));
    count = addEntries(group, i16x8.gt_s(sizes, i16x8.splat(0)), key, entries, count);
  }
  sortLeast(entries, count, count);
  return count;
}

/** `lowest` is the height of the lowest top that can take water, and `highest` that of the highest top. */
export function planLevelling(tops: i32, end: i32, lowest: i32, highest: i32): void {
  const key = draw(LEVELLING_DRAW);
  const givers = end;
  reserve(givers + (end - tops));
  shareOut(tops, end, findWaterline(tops, end, lowest, highest), key, givers);
  const takers = givers + ENTRY_BYTES * gather(tops, end, -1, key, givers);
  const takerCount = gather(tops, end, 1, key, takers);
  let giversUsed = 0;
  let from = 0;
  let supply = 0;
  for (let place = 0; place < takerCount; place++) {
    const taker = valueAt(takers, place);
    const cell = cellOf(taker);
    const to = get(cell, LEVEL) === FULL ? cell + LAYER : cell;
    for (let demand: i32 = load<i16>(taker, CHANGE); demand > 0; ) {
      if (supply === 0) {
        const giver = valueAt(givers, giversUsed++);
        from = cellOf(giver);
        supply = -(load<i16>(giver, CHANGE) as i32);
      }
      const levels = min(supply, demand);
      planMove(from, to, levels);
      supply -= levels;
      demand -= levels;
    }
  }
}
