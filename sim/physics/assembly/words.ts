/** Between packed block words and planes. */
import {
  AMOUNT,
  CONDUCTING,
  DRIFTING,
  DUE_LAYERS,
  FALL_LAYERS,
  FALL_ROWS,
  HEIGHT,
  IMPURITY,
  LAYER,
  LEVEL,
  LEVEL_LAYERS,
  LEVEL_ROWS,
  LOOSE,
  MATERIAL,
  PLANE,
  POROUS,
  PRESSURE,
  ROW,
  SEEPING,
  SPREAD_LAYERS,
  SPREAD_ROWS,
  TEMPERATURE,
  TRAITS,
  TRAITS_TABLE,
} from '../addresses';
import { get, raiseSkyline, SNOW, WATER } from './cells';
import { all, any, both, choose, either, equals, isGas, row, rowHas, setRow, shifted, unless } from './lanes';
import { ALL_DUE, wake } from './sleep';
import { setting } from './slots';

function evenBytes(a: v128, b: v128): v128 {
  return i8x16.narrow_i16x8_u(both(a, i16x8.splat(255)), both(b, i16x8.splat(255)));
}

function oddBytes(a: v128, b: v128): v128 {
  return i8x16.narrow_i16x8_u(i16x8.shr_u(a, 8), i16x8.shr_u(b, 8));
}

function raised(values: v128, bits: i32): v128 {
  return i16x8.shl(both(values, all(255 >> bits)), bits);
}

function unpackRow(words: i32, cells: i32): void {
  const evenLow = evenBytes(v128.load(words), v128.load(words, 16));
  const evenHigh = evenBytes(v128.load(words, 32), v128.load(words, 48));
  const oddLow = oddBytes(v128.load(words), v128.load(words, 16));
  const oddHigh = oddBytes(v128.load(words, 32), v128.load(words, 48));
  const first = evenBytes(evenLow, evenHigh);
  const second = evenBytes(oddLow, oddHigh);
  const third = oddBytes(evenLow, evenHigh);
  const fourth = oddBytes(oddLow, oddHigh);
  const isPlain = equals(both(second, all(15)), 0);
  const materials = choose(isPlain, first, i8x16.add(all(WATER), shifted(first, 6)));
  setRow(cells, MATERIAL, materials);
  setRow(cells, LEVEL, unless(i8x16.add(both(first, all(63)), all(1)), isPlain));
  setRow(cells, IMPURITY, shifted(second, 4));
  setRow(cells, AMOUNT, both(third, all(15)));
  setRow(cells, PRESSURE, either(shifted(third, 4), raised(both(fourth, all(3)), 4)));
  setRow(cells, TEMPERATURE, shifted(fourth, 2));
  // The table is looked up 16 materials at a time, and most rows need only the first few.
  let traits = all(0);
  for (let base = 0, left = all(-1); any(left); base += 16) {
    const index = i8x16.sub(materials, all(base));
    traits = either(traits, i8x16.swizzle(row(base, TRAITS_TABLE), index));
    left = unless(left, equals(both(index, all(0xf0)), 0));
  }
  setRow(cells, TRAITS, traits);
}

/** Fills a chunk's layers, from `bottom` up. */
export function unpackChunk(words: i32, bottom: i32): void {
  for (let y = 0; y < setting(HEIGHT); y++) {
    for (let place = 0; place < PLANE; place += ROW)
      unpackRow(words + 4 * (y * PLANE + place), bottom + y * LAYER + place);
  }
}

function lowPairs(a: v128, b: v128): v128 {
  return i8x16.shuffle(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
}

function highPairs(a: v128, b: v128): v128 {
  return i8x16.shuffle(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
}

function packRow(cells: i32, words: i32): void {
  const materials = row(cells, MATERIAL);
  const isPlain = equals(row(cells, LEVEL), 0);
  const levelled = either(raised(i8x16.sub(materials, all(WATER)), 6), i8x16.sub(row(cells, LEVEL), all(1)));
  const first = choose(isPlain, materials, levelled);
  const second = either(unless(all(1), isPlain), raised(row(cells, IMPURITY), 4));
  const third = either(row(cells, AMOUNT), raised(row(cells, PRESSURE), 4));
  const fourth = either(shifted(row(cells, PRESSURE), 4), raised(row(cells, TEMPERATURE), 2));
  v128.store(words, lowPairs(lowPairs(first, third), lowPairs(second, fourth)));
  v128.store(words, highPairs(lowPairs(first, third), lowPairs(second, fourth)), 16);
  v128.store(words, lowPairs(highPairs(first, third), highPairs(second, fourth)), 32);
  v128.store(words, highPairs(highPairs(first, third), highPairs(second, fourth)), 48);
}

export function packChunk(bottom: i32, words: i32): void {
  for (let y = 0; y < setting(HEIGHT); y++) {
    for (let place = 0; place < PLANE; place += ROW)
      packRow(bottom + y * LAYER + place, words + 4 * (y * PLANE + place));
  }
}

/** Must follow a word that was written from outside. */
export function wakeCell(cell: i32): void {
  if (get(cell, MATERIAL) > SNOW) raiseSkyline(cell);
  wake(cell);
}

/** Wakes every row of a chunk that holds something able to move, and lets the others sleep. */
export function wakeChunk(bottom: i32): void {
  for (let y = 0; y < setting(HEIGHT); y++) {
    const layer = bottom + y * LAYER;
    let fluid = 0;
    let loose = 0;
    let soil = 0;
    let humid = 0;
    let blocks = all(0);
    for (let z = 0; z < ROW; z++) {
      const cells = layer + z * ROW;
      blocks = either(blocks, i8x16.sub_sat_u(row(cells, MATERIAL), all(SNOW)));
      if (!any(either(either(row(cells, LEVEL), row(cells, AMOUNT)), both(row(cells, TRAITS), all(LOOSE | POROUS)))))
        continue;
      fluid |= (any(row(cells, LEVEL)) as i32) << z;
      loose |= (any(rowHas(cells, LOOSE)) as i32) << z;
      soil |= (any(rowHas(cells, POROUS)) as i32) << z;
      humid |= (any(both(isGas(row(cells, MATERIAL)), row(cells, AMOUNT))) as i32) << z;
    }
    if (any(blocks)) raiseSkyline(layer);
    store<u32>(4 * y, ALL_DUE, DUE_LAYERS);
    v128.store(layer, all(-1), CONDUCTING);
    store<u32>(layer, soil * 0x10001, SEEPING);
    store<u32>(layer, humid * 0x10001, DRIFTING);
    store<u16>(layer, fluid | loose, FALL_ROWS);
    store<u16>(layer, fluid, SPREAD_ROWS);
    store<u16>(layer, fluid, LEVEL_ROWS);
    if (fluid | loose) store<u8>(y, 1, FALL_LAYERS);
    if (fluid) {
      store<u8>(y, 1, SPREAD_LAYERS);
      store<u8>(y, 1, LEVEL_LAYERS);
    }
  }
}
