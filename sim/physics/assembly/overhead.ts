/** The planes that the sweep down a chunk's columns carries, each about what lies above the layer at hand. */
import { COLUMN_STATE, PLANE, ROW, SKY_CLIMATE, SKY_WEATHER, WARMTH_STEPS } from '../layout';
import { MAX_STEP } from './cells';
import { all, row, setRow } from './lanes';
import { setting } from './slots';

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

export function beginColumns(ceiling: i32): void {
  for (let place = 0; place < PLANE; place += ROW) {
    const climate = i8x16.add(row(ceiling + place, SKY_CLIMATE), all(setting(WARMTH_STEPS)));
    setRow(place, CLIMATE, i8x16.max_s(all(0), i8x16.min_s(all(MAX_STEP), climate)));
    setRow(place, WEATHER, row(ceiling + place, SKY_WEATHER));
    setRow(place, OPEN, all(-1));
    setRow(place, CLOUDED, all(0));
    setRow(place, LOAD, all(0));
  }
}
