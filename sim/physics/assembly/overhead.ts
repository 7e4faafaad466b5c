/** The planes that the sweep down a chunk's columns carries, each about what lies above the layer at hand. */
import { CLIMATES, COLUMN_STATE, PLANE, ROW, SKY_CLIMATE, SKY_WEATHER } from '../addresses';
import { all, either, row, setRow } from './lanes';

/** A mask: nothing has stopped the light. */
export const OPEN = COLUMN_STATE;
/** A mask: the light came through cloud. */
export const CLOUDED = COLUMN_STATE + PLANE;
/** The number of blocks that weigh. */
export const LOAD = COLUMN_STATE + 2 * PLANE;
/** The temperature step at sea level. */
export const CLIMATE = COLUMN_STATE + 3 * PLANE;
/** Pressure steps from the weather, where the column is still open. */
export const WEATHER = COLUMN_STATE + 4 * PLANE;
/** A mask for the layer at hand: it lets the light through. */
export const PASSES_LIGHT = COLUMN_STATE + 5 * PLANE;

/** A swizzle looks up 16 entries of a table, and gives 0 in the lanes that are past them. */
function warmedWithin(first: i32, climates: v128): v128 {
  return i8x16.swizzle(row(first, CLIMATES), i8x16.sub(climates, all(first)));
}

function warmed(climates: v128): v128 {
  return either(
    either(warmedWithin(0, climates), warmedWithin(16, climates)),
    either(warmedWithin(32, climates), warmedWithin(48, climates)),
  );
}

export function beginColumns(ceiling: i32): void {
  for (let place = 0; place < PLANE; place += ROW) {
    setRow(place, CLIMATE, warmed(row(ceiling + place, SKY_CLIMATE)));
    setRow(place, WEATHER, row(ceiling + place, SKY_WEATHER));
    setRow(place, OPEN, all(-1));
    setRow(place, CLOUDED, all(0));
    setRow(place, LOAD, all(0));
  }
}
