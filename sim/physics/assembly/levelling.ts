/** Finds each body of standing water that has changed, writes its pressure and moves it toward one level. */
import {
  EAST,
  FLOW_ON,
  HEIGHT,
  LAYER,
  LEVEL,
  LEVEL_LAYERS,
  LEVEL_ROWS,
  LEVELLING_LIMIT,
  LEVELLINGS,
  MATERIAL,
  NORTH,
  PLANE,
  PRESSURE,
  ROW,
  SOUTH,
  UNCLAIMED,
  UNCLAIMED_STAMP,
  WEST,
} from '../addresses';
import { CLOUD, FULL, get, MAX_STEP, pour, WATER } from './cells';
import { all, both, choose, equals, lanesOf, row, rowHangs, setRow, unless } from './lanes';
import { beginPlan, MOVE_BYTES, MOVE_FROM, MOVE_LEVELS, MOVE_TO, planEnd } from './plan';
import { nextAwake } from './sleep';
import {
  across,
  firstLayer,
  heightOf,
  layerOf,
  northOf,
  reserve,
  setting,
  slotBytes,
  slotsEnd,
  southOf,
} from './slots';
import { beginTops, planLevelling, planRoom, setTop } from './waterline';

// A body is a list of spans: the address of a row, a mask of its cells in the body, and a mask of its tops.
const SPAN_BYTES = 8;
const SPAN_CELLS = 4;
const SPAN_TOPS = 6;

let spansEnd = 0;

function findStandingWater(layer: i32): void {
  store<i32>(layer, setting(LEVELLINGS), UNCLAIMED_STAMP);
  for (let z = 0; z < ROW; z++) {
    const cells = layer + z * ROW;
    store<u16>(layer + 2 * z, i8x16.bitmask(unless(equals(row(cells, MATERIAL), WATER), rowHangs(cells))), UNCLAIMED);
  }
}

/** The address of a row's mask of unclaimed standing water. */
function unclaimedOf(cells: i32): i32 {
  const layer = layerOf(cells);
  if (load<i32>(layer, UNCLAIMED_STAMP) !== setting(LEVELLINGS)) findStandingWater(layer);
  return layer + UNCLAIMED + ((cells & (PLANE - 1)) >> 3);
}

/** Adds to the body the runs of unclaimed water in a row that include any of `seeds`. */
function claim(cells: i32, seeds: i32): void {
  const address = unclaimedOf(cells);
  const free: i32 = load<u16>(address);
  let run = seeds & free;
  if (run === 0) return;
  for (let before = 0; run !== before && run !== free; ) {
    before = run;
    run = (run | (run << 1) | (run >> 1)) & free;
  }
  store<u16>(address, free & ~run);
  store<i32>(spansEnd, cells);
  store<u16>(spansEnd, run, SPAN_CELLS);
  spansEnd += SPAN_BYTES;
}

/** Lists the whole body from `spans` on, and returns how many tops it has. */
function findBody(spans: i32, seedRow: i32, seed: i32): i32 {
  spansEnd = spans;
  reserve(spans + SPAN_BYTES);
  claim(seedRow, seed);
  let topCount = 0;
  for (let span = spans; span < spansEnd; span += SPAN_BYTES) {
    reserve(spansEnd + 6 * SPAN_BYTES);
    const cells = load<i32>(span);
    const run: i32 = load<u16>(span, SPAN_CELLS);
    const covered = i8x16.bitmask(both(equals(row(cells, LEVEL), FULL), equals(row(cells + LAYER, MATERIAL), WATER)));
    store<u16>(span, run & ~covered, SPAN_TOPS);
    topCount += popcnt(run & ~covered);
    if (run & covered) claim(cells + LAYER, run & covered);
    if (run & i8x16.bitmask(equals(row(cells - LAYER, MATERIAL), WATER))) claim(cells - LAYER, run);
    claim(northOf(cells), run);
    claim(southOf(cells), run);
    if (run & 1) claim(across(cells, WEST), 0x8000);
    if (run & 0x8000) claim(across(cells, EAST), 1);
  }
  return topCount;
}

function levelBody(seedRow: i32, seed: i32): void {
  const spans = planEnd();
  const topCount = findBody(spans, seedRow, seed);
  const tops = max(spansEnd, spans + planRoom(topCount));
  const topsEnd = beginTops(tops, topCount);
  const limit = setting(LEVELLING_LIMIT);
  let highest = 0;
  let lowest = i32.MAX_VALUE;
  let top = 0;
  for (let span = spans; span < spansEnd; span += SPAN_BYTES) {
    const cells = load<i32>(span);
    const floor = heightOf(cells) * FULL;
    for (let bits: i32 = load<u16>(span, SPAN_TOPS); bits; bits &= bits - 1) {
      const cell = cells + ctz(bits);
      const level = get(cell, LEVEL);
      const room = level < FULL ? FULL - level : get(cell + LAYER, MATERIAL) <= CLOUD ? FULL : 0;
      setTop(tops, top++, cell, floor + level, min(level, limit), min(room, limit));
      highest = max(highest, floor + level);
      if (room > 0) lowest = min(lowest, floor + level);
    }
  }
  for (let span = spans; span < spansEnd; span += SPAN_BYTES) {
    const cells = load<i32>(span);
    const depth = all(min(MAX_STEP, highest / FULL - heightOf(cells)));
    setRow(cells, PRESSURE, choose(lanesOf(load<u16>(span, SPAN_CELLS)), depth, row(cells, PRESSURE)));
  }
  if (setting(FLOW_ON) && highest - 1 > lowest) planLevelling(tops, topsEnd, lowest, highest);
}

function changedRows(layer: i32): i32 {
  return load<u16>(layer, LEVEL_ROWS);
}

/** A cell that changed may have left a body, so the rows around it count too. */
function rowsNearChange(layer: i32): i32 {
  const own = changedRows(layer);
  const alongZ =
    (own << 1) | (own >> 1) | (changedRows(across(layer, NORTH)) >> 15) | (changedRows(across(layer, SOUTH)) << 15);
  const alongX = changedRows(across(layer, EAST)) | changedRows(across(layer, WEST));
  return (own | alongZ | alongX | changedRows(layer - LAYER) | changedRows(layer + LAYER)) & 0xffff;
}

export function level(): void {
  const height = setting(HEIGHT);
  const stride = slotBytes();
  const end = slotsEnd();
  store<i32>(LEVELLINGS, setting(LEVELLINGS) + 1);
  beginPlan();
  for (let y = max(0, nextAwake(LEVEL_LAYERS, 0) - 1); y < height; y = max(y + 1, nextAwake(LEVEL_LAYERS, y) - 1)) {
    for (let layer = firstLayer(y); layer < end; layer += stride) {
      for (let rows = rowsNearChange(layer); rows; rows &= rows - 1) {
        const cells = layer + ctz(rows) * ROW;
        if (i8x16.bitmask(equals(row(cells, MATERIAL), WATER)) === 0) continue;
        const address = unclaimedOf(cells);
        for (let free: i32 = load<u16>(address); free; free = load<u16>(address)) levelBody(cells, free & -free);
      }
    }
  }
  for (let y = nextAwake(LEVEL_LAYERS, 0); y <= height; y = nextAwake(LEVEL_LAYERS, y + 1)) {
    store<u8>(y, 0, LEVEL_LAYERS);
    for (let layer = firstLayer(y); layer < end; layer += stride) store<u16>(layer, 0, LEVEL_ROWS);
  }
  for (let move = end; move < planEnd(); move += MOVE_BYTES) {
    pour(load<i32>(move, MOVE_FROM), load<i32>(move, MOVE_TO), load<i32>(move, MOVE_LEVELS));
  }
}
