/** Water and lava move sideways between pairs of cells: both parities of both axes, in an order drawn each tick. */
import {
  EAST,
  FLOW_ON,
  HEIGHT,
  LAYER,
  LEVEL,
  MATERIAL,
  ROW,
  SOUTH,
  SPREAD_LAYERS,
  SPREAD_LIMIT,
  SPREAD_ROWS,
  SPREADING_ROWS,
} from '../addresses';
import { LAVA_BAND } from '../tuning';
import { CLOUD, FULL, get, hangs, LAVA, pour, WATER } from './cells';
import { draw, ORDER_DRAW } from './chance';
import {
  any,
  atMost,
  both,
  distance,
  either,
  equals,
  exceeds,
  hasRoom,
  partners,
  row,
  rowHangs,
  unless,
} from './lanes';
import { quench } from './quench';
import { EVEN_ROWS, lastAwake, wakeFor } from './sleep';
import { across, eastOf, firstLayer, setting, slotBytes, slotsEnd, southOf } from './slots';

const EVEN_LANES = 0x5555;

let lavaCreeps = false;

function creep(lava: i32, other: i32): void {
  const material = get(other, MATERIAL);
  const difference = get(lava, LEVEL) - (material === LAVA ? get(other, LEVEL) : 0);
  const isOverLava = get(lava - LAYER, MATERIAL) === LAVA && get(lava - LAYER, LEVEL) < FULL;
  if (difference < LAVA_BAND || hangs(lava) || isOverLava) return;
  if (lavaCreeps && (material <= CLOUD || material === LAVA)) pour(lava, other, difference >> 2);
  else wakeFor(lava, SPREAD_ROWS, SPREAD_LAYERS);
}

/** Water that stands on something gives half its lead to the cell beside it, or half of itself over a ledge. */
function spill(from: i32, to: i32, overLedge: bool): void {
  if (get(from, MATERIAL) !== WATER) return;
  const level = get(from, LEVEL);
  const held = get(to, LEVEL);
  const levels = overLedge ? min((level + 1) >> 1, FULL - held) : (level - held) >> 1;
  if (levels > 0) pour(from, to, min(levels, setting(SPREAD_LIMIT)));
}

function spreadPair(a: i32, b: i32): void {
  const aIsLava = get(a, MATERIAL) === LAVA;
  if (aIsLava || get(b, MATERIAL) === LAVA) {
    const aLeads = aIsLava && (get(b, MATERIAL) !== LAVA || get(a, LEVEL) > get(b, LEVEL));
    const lava = aLeads ? a : b;
    const other = aLeads ? b : a;
    quench(lava, other);
    if (setting(FLOW_ON) && get(lava, MATERIAL) === LAVA) creep(lava, other);
    return;
  }
  const aHangs = hangs(a);
  const bHangs = hangs(b);
  if (!setting(FLOW_ON) || (aHangs && bHangs)) return;
  const aGives = aHangs === bHangs ? get(a, LEVEL) > get(b, LEVEL) : bHangs;
  spill(aGives ? a : b, aGives ? b : a, aHangs !== bHangs);
}

/** The bits of the pairs in which something may move. */
function restless(cells: i32, next: i32, alongX: bool): i32 {
  const levels = row(cells, LEVEL);
  const otherLevels = partners(cells, next, LEVEL, alongX);
  if (!any(either(levels, otherLevels))) return 0;
  const materials = row(cells, MATERIAL);
  const otherMaterials = partners(cells, next, MATERIAL, alongX);
  const otherHangs = hasRoom(
    partners(cells - LAYER, next - LAYER, MATERIAL, alongX),
    partners(cells - LAYER, next - LAYER, LEVEL, alongX),
  );
  const wet = unless(atMost(i8x16.max_u(materials, otherMaterials), LAVA), equals(either(levels, otherLevels), 0));
  const atLedge = v128.xor(rowHangs(cells), otherHangs);
  const atLava = v128.xor(equals(materials, LAVA), equals(otherMaterials, LAVA));
  return i8x16.bitmask(both(wet, either(exceeds(distance(levels, otherLevels), 1), either(atLedge, atLava))));
}

function awakeRows(layer: i32): i32 {
  return load<u16>(layer, SPREADING_ROWS) | load<u16>(layer, SPREAD_ROWS);
}

function spreadAlongX(layer: i32, parity: i32): void {
  const east = across(layer, EAST);
  for (let rows = awakeRows(layer) | (parity ? awakeRows(east) : 0); rows; rows &= rows - 1) {
    const cells = layer + ctz(rows) * ROW;
    for (let bits = restless(cells, cells + east - layer, true) & (EVEN_LANES << parity); bits; bits &= bits - 1) {
      spreadPair(cells + ctz(bits), eastOf(cells + ctz(bits)));
    }
  }
}

function spreadAlongZ(layer: i32, parity: i32): void {
  const awake = awakeRows(layer) | (awakeRows(across(layer, SOUTH)) << ROW);
  for (let rows = (awake | (awake >> 1)) & (EVEN_ROWS << parity); rows; rows &= rows - 1) {
    const cells = layer + ctz(rows) * ROW;
    const next = southOf(cells);
    for (let bits = restless(cells, next, false); bits; bits &= bits - 1) {
      spreadPair(cells + ctz(bits), next + ctz(bits));
    }
  }
}

/** Layers go from the top down, so that each stands on the one below as the fall left it. */
export function spread(creeps: bool): void {
  lavaCreeps = creeps;
  const order = draw(ORDER_DRAW);
  const stride = slotBytes();
  const end = slotsEnd();
  for (let y = lastAwake(SPREAD_LAYERS, setting(HEIGHT) - 1); y >= 0; y = lastAwake(SPREAD_LAYERS, y - 1)) {
    store<u8>(y, 0, SPREAD_LAYERS);
    for (let layer = firstLayer(y); layer < end; layer += stride) {
      store<u16>(layer, load<u16>(layer, SPREAD_ROWS), SPREADING_ROWS);
      store<u16>(layer, 0, SPREAD_ROWS);
    }
    for (let pass = 0; pass < 4; pass++) {
      const axis = (order ^ pass) & 1;
      const parity = ((order >> (1 + axis)) ^ (pass >> 1)) & 1;
      for (let layer = firstLayer(y); layer < end; layer += stride) {
        if (axis === 0) spreadAlongX(layer, parity);
        else spreadAlongZ(layer, parity);
      }
    }
  }
}
