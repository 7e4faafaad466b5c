/** Waking what was written from outside the rules: one cell, or a whole chunk. */
import {
  AMOUNT,
  CONDUCTING,
  DRIFTING,
  EAST,
  FALL_LAYERS,
  FALL_ROWS,
  HEIGHT,
  LAYER,
  LEVEL,
  LEVEL_LAYERS,
  LEVEL_ROWS,
  LOOSE,
  MATERIAL,
  PLANE,
  POROUS,
  ROW,
  SEEPING,
  SOURCE,
  SOUTH,
  SPREAD_LAYERS,
  SPREAD_ROWS,
  TEMPERATURE,
  TRAITS,
  UNSURVEYED,
  UNSWEPT,
  WALL,
} from '../addresses';
import { FLUID_HEAT_BAND } from '../tuning';
import { get, raiseSkyline, SNOW } from './cells';
import { all, any, atMost, both, distance, either, exceeds, partners, row, rowHas } from './lanes';
import { ALL_ROWS, filmFlag, stirFor, wake } from './sleep';
import { across, setting } from './slots';

export function wakeCell(cell: i32): void {
  if (get(cell, MATERIAL) > SNOW) raiseSkyline(cell);
  wake(cell);
}

/** A wall has no temperature to compare with, so the layer's own far side stands in for it. */
function besideOrSelf(layer: i32, side: i32): i32 {
  return across(layer, side) === WALL ? layer : across(layer, side);
}

/** Whether no cell is far enough from the one east of, south of or above it to conduct. */
function isEvenlyWarm(layer: i32, above: i32): bool {
  const toEast = besideOrSelf(layer, EAST) - layer;
  let south = row(besideOrSelf(layer, SOUTH), TEMPERATURE);
  let widest = all(0);
  for (let cells = layer + PLANE - ROW; cells >= layer; cells -= ROW) {
    const steps = row(cells, TEMPERATURE);
    const sideways = either(
      distance(steps, partners(cells, cells + toEast, TEMPERATURE, true)),
      distance(steps, south),
    );
    widest = either(widest, either(sideways, distance(steps, row(cells + above - layer, TEMPERATURE))));
    south = steps;
  }
  return !any(exceeds(widest, FLUID_HEAT_BAND));
}

function wakeLayer(layer: i32, y: i32): void {
  let fluid = 0;
  let loose = 0;
  let soil = 0;
  let humid = 0;
  let sources = 0;
  let densest = all(0);
  for (let z = 0; z < ROW; z++) {
    const cells = layer + z * ROW;
    densest = i8x16.max_u(densest, row(cells, MATERIAL));
    const traits = both(row(cells, TRAITS), all(LOOSE | POROUS | SOURCE));
    if (!any(either(either(row(cells, LEVEL), row(cells, AMOUNT)), traits))) continue;
    fluid |= (any(row(cells, LEVEL)) as i32) << z;
    loose |= (any(rowHas(cells, LOOSE)) as i32) << z;
    soil |= (any(rowHas(cells, POROUS)) as i32) << z;
    sources |= (any(rowHas(cells, SOURCE)) as i32) << z;
    // A drop counts too, since it falls without stirring the air, and leaves its cell's vapour behind.
    humid |= (any(both(atMost(row(cells, MATERIAL), SNOW), row(cells, AMOUNT))) as i32) << z;
  }
  if (any(i8x16.sub_sat_u(densest, all(SNOW)))) raiseSkyline(layer);
  const isEven = isEvenlyWarm(layer, y + 1 < setting(HEIGHT) ? layer + LAYER : layer);
  v128.store(layer, all(0), CONDUCTING);
  // Changes of phase are looked for in the rows that are due to conduct.
  stirFor(layer, CONDUCTING, isEven ? fluid | sources : ALL_ROWS);
  stirFor(layer, SEEPING, soil);
  stirFor(layer, DRIFTING, humid);
  store<u16>(layer, ALL_ROWS, UNSURVEYED);
  store<u16>(layer, ALL_ROWS, UNSWEPT);
  store<u16>(layer, fluid | loose, FALL_ROWS);
  store<u16>(layer, fluid, SPREAD_ROWS);
  store<u16>(layer, fluid, LEVEL_ROWS);
  if (fluid | loose) store<u8>(y, 1, FALL_LAYERS);
  if (fluid) {
    store<u8>(y, 1, SPREAD_LAYERS);
    store<u8>(y, 1, LEVEL_LAYERS);
    store<u8>(filmFlag(y), 1);
  }
}

/** Wakes every row of a chunk that holds something able to move, and lets the others sleep. */
export function wakeChunk(bottom: i32): void {
  for (let y = 0; y < setting(HEIGHT); y++) wakeLayer(bottom + y * LAYER, y);
}
