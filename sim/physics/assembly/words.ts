/** Between packed block words and planes. */
import {
  AMOUNT,
  HEIGHT,
  IMPURITY,
  LAYER,
  LEVEL,
  MATERIAL,
  PLANE,
  PRESSURE,
  ROW,
  TEMPERATURE,
  TRAITS,
  TRAITS_TABLE,
} from '../addresses';
import { WATER } from './cells';
import { all, any, both, choose, either, equals, row, setRow, shifted, unless } from './lanes';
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

/** Whether every word of a layer is the same. Most layers that differ at all do so in their first row. */
function isUniform(words: i32): bool {
  const first = v128.load32_splat(words);
  for (let at = words; at < words + 4 * PLANE; at += 4 * ROW) {
    const low = either(v128.xor(first, v128.load(at)), v128.xor(first, v128.load(at, 16)));
    if (any(either(low, either(v128.xor(first, v128.load(at, 32)), v128.xor(first, v128.load(at, 48)))))) return false;
  }
  return true;
}

function repeatFirstRow(layer: i32): void {
  for (let plane = layer; plane <= layer + TRAITS; plane += PLANE) {
    const values = v128.load(plane);
    for (let at = plane; at < plane + PLANE; at += 4 * ROW) {
      v128.store(at, values);
      v128.store(at, values, ROW);
      v128.store(at, values, 2 * ROW);
      v128.store(at, values, 3 * ROW);
    }
  }
}

/** Fills a chunk's layers, from `bottom` up. */
export function unpackChunk(words: i32, bottom: i32): void {
  for (let y = 0; y < setting(HEIGHT); y++) {
    const layerWords = words + 4 * y * PLANE;
    const layer = bottom + y * LAYER;
    const isEven = isUniform(layerWords);
    const end = isEven ? ROW : PLANE;
    for (let place = 0; place < end; place += ROW) unpackRow(layerWords + 4 * place, layer + place);
    if (isEven) repeatFirstRow(layer);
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
