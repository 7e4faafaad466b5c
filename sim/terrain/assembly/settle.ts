/** Turns a chunk's materials into block words, 16 columns at once, from the sky down. */
import {
  AIR_PRESSURE,
  AQUIFER_HEAD,
  BLOCKS,
  CLEAR,
  CLIMATE,
  COLUMNS,
  COOLING,
  GROUND_VAPOUR,
  GROUNDWATER,
  HEAT,
  HEAT_FADE,
  LOOSE,
  MOISTURE,
  POROUS,
  SKY_VAPOUR,
  TEMPERATURES,
  THAW,
  TRACES,
  WORDS,
} from '../addresses';

// As in sim/materials.ts and sim/blocks/word.ts.
const WATER: i8 = 2;
const LAVA: i8 = 4;
const ICE: i8 = 5;
const VAPOUR_KIND: i8 = 1;
const WATER_KIND: i8 = 2;
const MAX_AMOUNT: i8 = 15;
const MAX_PRESSURE: i8 = 63;

function hasProperty(materials: v128, bits: i32): v128 {
  const byte = i8x16.swizzle(v128.load(bits), i8x16.shr_u(materials, 3));
  const bitOfIndex = i8x16(1, 2, 4, 8, 16, 32, 64, -128, 0, 0, 0, 0, 0, 0, 0, 0);
  const bit = i8x16.swizzle(bitOfIndex, v128.and(materials, i8x16.splat(7)));
  return i8x16.eq(v128.and(byte, bit), bit);
}

function skyVapour(y: i32, temperature: v128): v128 {
  const table = SKY_VAPOUR + y * TEMPERATURES;
  let vapour = i8x16.splat(0);
  // Warm air holds the most, so a layer is dry if it is dry when hottest.
  if (load<u8>(table + TEMPERATURES - 1) === 0) return vapour;
  for (let first = 0; first < TEMPERATURES; first += 16) {
    vapour = v128.or(vapour, i8x16.swizzle(v128.load(table + first), i8x16.sub(temperature, i8x16.splat(i8(first)))));
  }
  return vapour;
}

function temperatureAt(row: i32, y: i32): v128 {
  const ambient = i8x16.sub_sat_u(v128.load(row, CLIMATE), v128.load8_splat(y, COOLING));
  return i8x16.max_u(ambient, i8x16.sub_sat_u(v128.load(row, HEAT), v128.load8_splat(y, HEAT_FADE)));
}

function zipLow(a: v128, b: v128): v128 {
  return v128.shuffle<u8>(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
}

function zipHigh(a: v128, b: v128): v128 {
  return v128.shuffle<u8>(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
}

function storeHalves(at: i32, low: v128, high: v128): void {
  v128.store(at, v128.shuffle<u16>(low, high, 0, 8, 1, 9, 2, 10, 3, 11), WORDS);
  v128.store(at, v128.shuffle<u16>(low, high, 4, 12, 5, 13, 6, 14, 7, 15), WORDS + 16);
}

/** `kind` is the word's second byte: the impurity kind over the type's top four bits. */
function storeWords(cell: i32, type: v128, kind: v128, amount: v128, pressure: v128, temperature: v128): void {
  const third = v128.or(amount, i8x16.shl(pressure, 4));
  const fourth = v128.or(i8x16.shr_u(pressure, 4), i8x16.shl(temperature, 2));
  storeHalves(cell * 4, zipLow(type, kind), zipLow(third, fourth));
  storeHalves(cell * 4 + 32, zipHigh(type, kind), zipHigh(third, fourth));
}

/** Gives the gas that lies on a cell the vapour that the cell's wetness keeps there. */
function dampenGasOver(cell: i32): void {
  const under = load<u32>(cell * 4, WORDS);
  const isSoil = ((under >> 12) & 15) === WATER_KIND;
  const wetness = load<i8>(cell, BLOCKS) === WATER ? MAX_AMOUNT : isSoil ? i32(under >> 16) & 15 : 0;
  const at = (cell + COLUMNS) * 4;
  const gas = load<u32>(at, WORDS);
  const vapour = load<u8>(wetness * TEMPERATURES + (gas >> 26), GROUND_VAPOUR);
  store<u32>(at, (gas & ~0xf0000) | (u32(vapour) << 16), WORDS);
}

/** Whether every column has the same byte in a plane. */
function isUniform(plane: i32): bool {
  const first = v128.load8_splat(plane);
  let differences = i8x16.splat(0);
  for (let row = 0; row < COLUMNS; row += 16)
    differences = v128.or(differences, v128.xor(first, v128.load(plane + row)));
  return !v128.any_true(differences);
}

function repeatFirstWord(y: i32): void {
  const words = v128.load32_splat(y * COLUMNS * 4, WORDS);
  for (let at = y * COLUMNS * 4; at < (y + 1) * COLUMNS * 4; at += 64) {
    v128.store(at, words, WORDS);
    v128.store(at, words, WORDS + 16);
    v128.store(at, words, WORDS + 32);
    v128.store(at, words, WORDS + 48);
  }
}

function settleAir(row: i32, y: i32): void {
  const temperature = temperatureAt(row, y);
  const pressure = v128.load8_splat(y, AIR_PRESSURE);
  const kind = i8x16.splat(VAPOUR_KIND << 4);
  storeWords(y * COLUMNS + row, i8x16.splat(0), kind, skyVapour(y, temperature), pressure, temperature);
}

function settleSky(layers: i32, height: i32): void {
  const isEven = isUniform(CLIMATE) && isUniform(HEAT);
  const end = isEven ? 16 : COLUMNS;
  for (let y = layers; y < height; y++) {
    for (let row = 0; row < end; row += 16) settleAir(row, y);
    if (isEven) repeatFirstWord(y);
  }
}

/** Goes down a row of columns for as long as it is all air and over the sea, and returns the lowest such y. */
function settleOpenRows(row: i32, layers: i32): i32 {
  let y = layers - 1;
  for (; y >= 0 && load<u8>(y, THAW) === 0 && !v128.any_true(v128.load(y * COLUMNS + row, BLOCKS)); y--)
    settleAir(row, y);
  return y + 1;
}

/** Turns sand and gravel that would fall into `rock`. */
export function cementLoose(layers: i32, rock: i32): void {
  for (let cell = COLUMNS; cell < layers * COLUMNS; cell += 16) {
    const overFluid = i8x16.le_u(v128.load(cell, BLOCKS - COLUMNS), i8x16.splat(ICE));
    if (!v128.any_true(overFluid)) continue;
    const materials = v128.load(cell, BLOCKS);
    const hanging = v128.and(overFluid, hasProperty(materials, LOOSE));
    v128.store(cell, v128.bitselect(i8x16.splat(i8(rock)), materials, hanging), BLOCKS);
  }
}

/** Everything from `layers` up to `height` is air. Water is no colder than `coldestWater`. */
export function settle(layers: i32, height: i32, coldestWater: i32, lavaTemperature: i32): void {
  settleSky(layers, height);
  for (let row = 0; row < COLUMNS; row += 16) {
    let weight = i8x16.splat(0);
    let depth = weight;
    const sky = settleOpenRows(row, layers);
    let gasOver = i8x16.splat(sky < height ? -1 : 0);
    for (let y = sky - 1; y >= 0; y--) {
      const cell = y * COLUMNS + row;
      const materials = v128.load(cell, BLOCKS);
      const gas = i8x16.lt_u(materials, i8x16.splat(WATER));
      const holdsVapour = i8x16.le_u(materials, i8x16.splat(ICE));
      const levelled = v128.xor(holdsVapour, gas);
      const water = i8x16.eq(materials, i8x16.splat(WATER));
      const lava = i8x16.eq(materials, i8x16.splat(LAVA));
      const porous = hasProperty(materials, POROUS);

      const thaw = i8x16.add_sat_u(v128.load(row, CLIMATE), v128.load8_splat(y, THAW));
      const deep = i8x16.min_u(thaw, i8x16.splat(load<u8>(y, THAW) === 0 ? 0 : i8(coldestWater)));
      let temperature = i8x16.max_u(temperatureAt(row, y), deep);
      temperature = i8x16.max_u(temperature, v128.and(water, i8x16.splat(i8(coldestWater))));
      temperature = i8x16.max_u(temperature, v128.and(lava, i8x16.splat(i8(lavaTemperature))));

      const trace = v128.andnot(v128.load(cell, TRACES), v128.or(holdsVapour, porous));
      const moisture = i8x16.max_u(v128.load(row, MOISTURE), v128.load8_splat(y, GROUNDWATER));
      let amount = v128.or(i8x16.shr_u(trace, 4), v128.and(porous, moisture));
      amount = v128.or(amount, v128.and(gas, skyVapour(y, temperature)));
      let kind = v128.or(i8x16.shl(trace, 4), v128.and(porous, i8x16.splat(WATER_KIND << 4)));
      kind = v128.or(kind, v128.and(holdsVapour, i8x16.splat(VAPOUR_KIND << 4)));
      kind = v128.or(kind, v128.and(levelled, i8x16.splat(1)));

      // A true lane is -1, so subtracting it counts.
      depth = v128.and(i8x16.sub(depth, water), water);
      const head = i8x16.max_u(depth, v128.load8_splat(y, AQUIFER_HEAD));
      let pressure = i8x16.min_u(v128.bitselect(head, weight, water), i8x16.splat(MAX_PRESSURE));
      pressure = v128.bitselect(v128.load8_splat(y, AIR_PRESSURE), pressure, gas);
      const weighs = v128.andnot(i8x16.ge_u(materials, i8x16.splat(LAVA)), hasProperty(materials, CLEAR));
      weight = i8x16.sub(weight, weighs);

      // The low byte of a full cell's type is one less than 64 for each levelled material up to its own.
      const fullType = i8x16.sub(i8x16.shl(i8x16.sub(materials, i8x16.splat(WATER - 1)), 6), i8x16.splat(1));
      const type = v128.bitselect(i8x16.sub(fullType, v128.load(cell, TRACES)), materials, levelled);
      storeWords(cell, type, kind, amount, pressure, temperature);
      for (let lanes = i8x16.bitmask(v128.andnot(gasOver, gas)); lanes !== 0; lanes &= lanes - 1) {
        dampenGasOver(cell + ctz(lanes));
      }
      gasOver = gas;
    }
  }
}
