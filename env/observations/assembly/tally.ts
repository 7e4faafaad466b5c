/** Sums each measure of a window's columns by zone. */
import {
  AIR_PRESSURES,
  AIRY_TABLE,
  COLUMN_ZONES,
  CONTRASTS,
  KIND_AIR,
  KIND_COUNTS,
  KIND_TABLE,
  KIND_WATER,
  MEASURES,
  TALLIES,
} from '../addresses';

// The measures, in the order of survey.ts.
const HEIGHT = 0;
const MOISTURE = 1;
const VAPOUR = 2;
const TEMPERATURE = 3;
const WEATHER = 4;
const DEEP_MOISTURE = 5;
const DEEP_PRESSURE = 6;
const ORE_TRACE = 7;

// As in sim/blocks/word.ts. Every impurity after the water of soil is the trace of an ore.
const SOIL_WATER = 2;
const MAX_AMOUNT = 15;

/** Among a zone's counts of kinds, the place of the count of all its columns. */
export const ALL_COLUMNS = 15;

function byte(address: i32): i32 {
  return load<u8>(address);
}

function note(zone: i32, measure: i32, value: i32): void {
  const at = 8 * (zone * MEASURES + measure);
  store<i64>(at, load<i64>(at, TALLIES) + ((value as i64) << 32) + 1, TALLIES);
}

function count(zone: i32, kind: i32): void {
  const at = 32 * zone + 2 * kind;
  store<u16>(at, load<u16>(at, KIND_COUNTS) + 1, KIND_COUNTS);
}

function kindOf(cell: i32): i32 {
  return byte(KIND_TABLE + byte(cell));
}

function isAiry(cell: i32): bool {
  return byte(AIRY_TABLE + byte(cell)) === 1;
}

/** Writes the strongest trace of ore in each column, and up to 15 bytes more. */
function findTraces(impurities: i32, columns: i32, cells: i32, traces: i32): void {
  for (let column = 0; column < columns; column += 16) {
    let strongest = i8x16.splat(0);
    for (let cell = impurities + column; cell < impurities + cells; cell += columns) {
      const isOre = i8x16.gt_s(v128.load(cell), i8x16.splat(SOIL_WATER as i8));
      strongest = i8x16.max_u(strongest, v128.and(isOre, v128.load(cell + cells)));
    }
    v128.store(traces + column, strongest);
  }
}

/** As `View.surfaceLayer`, for the column whose lowest cell is `bottom`. */
function surfaceLayer(bottom: i32, columns: i32, layers: i32, unknown: i32): i32 {
  let layer = layers >> 1;
  if (isAiry(bottom + layer * columns)) {
    layer--;
    while (layer >= 0 && isAiry(bottom + layer * columns)) layer--;
    return layer;
  }
  for (; layer + 1 < layers; layer++) {
    const above = bottom + (layer + 1) * columns;
    if (isAiry(above) || byte(above) === unknown) break;
  }
  return layer;
}

/** `unknown` is the material of a cell that is out of sight. */
export function tally(columns: i32, layers: i32, unknown: i32, seesPressure: bool): void {
  const cells = columns * layers;
  const materials = COLUMN_ZONES + columns;
  // These lead from a cell's material to its other channels.
  const impurity = 2 * cells;
  const amount = 3 * cells;
  const pressure = 4 * cells;
  const temperature = 5 * cells;
  const traces = materials + 6 * cells;
  for (let at = TALLIES; at < CONTRASTS; at += 16) v128.store(at, i8x16.splat(0));
  findTraces(materials + impurity, columns, cells, traces);

  for (let column = 0; column < columns; column++) {
    const zone = byte(COLUMN_ZONES + column);
    const bottom = materials + column;
    const layer = surfaceLayer(bottom, columns, layers, unknown);
    const top = bottom + max(0, layer) * columns;
    count(zone, ALL_COLUMNS);
    if (byte(top) === unknown) continue;
    count(zone, kindOf(top));
    note(zone, HEIGHT, layer + 1 - (layers >> 1));
    note(zone, TEMPERATURE, byte(top + temperature));
    note(zone, ORE_TRACE, byte(traces + column));
    if (kindOf(top) === KIND_WATER) note(zone, MOISTURE, MAX_AMOUNT);
    else if (byte(top + impurity) === SOIL_WATER) note(zone, MOISTURE, byte(top + amount));

    if (layer + 1 < layers) {
      const above = bottom + (layer + 1) * columns;
      if (kindOf(above) !== KIND_AIR) count(zone, kindOf(above));
      else {
        if (seesPressure) note(zone, WEATHER, byte(above + pressure) - byte(AIR_PRESSURES + layer + 1));
        if (layer >= 0) note(zone, VAPOUR, byte(above + amount));
      }
    }

    if (kindOf(bottom) === KIND_AIR || byte(bottom) === unknown) continue;
    const inSoil = byte(bottom + impurity) === SOIL_WATER ? byte(bottom + amount) : 0;
    note(zone, DEEP_MOISTURE, kindOf(bottom) === KIND_WATER ? MAX_AMOUNT : inSoil);
    note(zone, DEEP_PRESSURE, byte(bottom + pressure));
  }
}
