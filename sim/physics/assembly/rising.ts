/** Vapour rises through air, water and snow, as far as the cloud top. */
import {
  ALOFT_ROWS,
  AMOUNT,
  CLOUD_TOP,
  DRIFTING,
  LAYER,
  MATERIAL,
  POROUS,
  ROW,
  SOLID_ROWS,
  TEMPERATURE,
} from '../addresses';
import { BUOYANCY } from '../tuning';
import { MAX_AMOUNT, SNOW, WATER } from './cells';
import { all, any, atMost, both, either, equals, exceeds, isGas, row, rowHas, setRow, shifted } from './lanes';
import { BURIED, CALM, restOf } from './rest';
import { ALL_ROWS, rowBit, stirFor } from './sleep';
import { heightOf, layerOf, setting } from './slots';
import { rowsWith } from './survey';
import { capacityAt } from './vapour';

/** The vapour that air keeps for lying on wet ground. */
function groundVapour(cells: i32): v128 {
  const below = cells - LAYER;
  const overWater = both(equals(row(below, MATERIAL), WATER), all(MAX_AMOUNT));
  const wetness = either(overWater, both(rowHas(below, POROUS), row(below, AMOUNT)));
  return both(isGas(row(cells, MATERIAL)), i8x16.min_u(shifted(wetness, 1), capacityAt(row(cells, TEMPERATURE))));
}

/** Lifts the vapour in some lanes of a row by one block, and returns how much rose. */
function rise(cells: i32, lanes: v128, isAloft: bool): v128 {
  const amounts = row(cells, AMOUNT);
  const above = row(cells + LAYER, AMOUNT);
  const materialsAbove = row(cells + LAYER, MATERIAL);
  const passes = atMost(isAloft ? materialsAbove : i8x16.max_u(row(cells, MATERIAL), materialsAbove), SNOW);
  const loose = isAloft ? amounts : i8x16.sub_sat_u(amounts, groundVapour(cells));
  const lift = i8x16.avgr_u(i8x16.sub_sat_u(i8x16.add(amounts, all(BUOYANCY - 1)), above), all(0));
  const risen = both(both(lanes, passes), i8x16.min_u(i8x16.min_u(lift, loose), i8x16.sub(all(MAX_AMOUNT), above)));
  setRow(cells, AMOUNT, i8x16.sub(amounts, risen));
  setRow(cells + LAYER, AMOUNT, i8x16.add(above, risen));
  return risen;
}

/** `aloft` are rows of gas on gas, and `others` the rest that hold any fluid. Returns the rows in which any rose. */
function riseRows(layer: i32, aloft: i32, others: i32): i32 {
  let risen = 0;
  for (let rows = aloft; rows; rows &= rows - 1)
    risen |= (any(rise(layer + ctz(rows) * ROW, all(-1), true)) as i32) << ctz(rows);
  for (let rows = others; rows; rows &= rows - 1)
    risen |= (any(rise(layer + ctz(rows) * ROW, all(-1), false)) as i32) << ctz(rows);
  return risen;
}

/** In a sweep down the columns, this lifts vapour by one block. */
export function raiseVapour(layer: i32, aloft: i32, others: i32): void {
  stirFor(layer + LAYER, DRIFTING, riseRows(layer, aloft, others));
}

/** Keeps those of some rows that hold vapour. */
function humidAmong(layer: i32, some: i32): i32 {
  let humid = 0;
  for (let rows = some; rows; rows &= rows - 1)
    humid |= (any(row(layer + ctz(rows) * ROW, AMOUNT)) as i32) << ctz(rows);
  return humid;
}

/** Goes up a chunk, so that vapour rises all the way at once. Air that it only passes through sleeps on. */
export function raiseAllVapour(bottom: i32): void {
  const top = bottom + setting(CLOUD_TOP) * LAYER;
  let arrived = 0;
  for (let layer = bottom; layer < top; layer += LAYER) {
    const rest = restOf(layer);
    if (rest === BURIED || (rest === CALM && arrived === 0)) continue;
    const aloft = rowsWith(layer, ALOFT_ROWS);
    const risen =
      rest === CALM
        ? riseRows(layer, arrived, 0)
        : riseRows(layer, aloft, ALL_ROWS & ~aloft & ~rowsWith(layer, SOLID_ROWS));
    stirFor(layer, DRIFTING, humidAmong(layer, arrived));
    arrived = risen;
  }
  stirFor(top, DRIFTING, arrived);
}

/** The steam of boiling water cannot wait for a coarse sky. It rises at once, and from each cell that it reaches. */
export function vent(cells: i32, boiling: v128): void {
  let lanes = boiling;
  for (let at = cells; heightOf(at) < setting(CLOUD_TOP) && any(lanes); at += LAYER) {
    lanes = exceeds(rise(at, lanes, false), 0);
    stirFor(layerOf(at) + LAYER, DRIFTING, rowBit(at));
  }
}
