/** The pressure of air and of solids. That of standing water is written when it levels. */
import { CLEAR, MATERIAL, PLANE, PRESSURE, ROW } from '../addresses';
import { MAX_STEP, SNOW, WATER } from './cells';
import { all, any, atMost, both, choose, either, equals, isGas, row, rowHangs, rowHas, setRow } from './lanes';
import { LOAD, WEATHER } from './overhead';
import { heightOf } from './slots';

function meanAirPressure(layer: i32): v128 {
  return all(55 - ((heightOf(layer) * 3) >> 4));
}

/** Sets the pressure of a layer of nothing but air. */
export function pressAir(layer: i32): void {
  const mean = meanAirPressure(layer);
  for (let place = 0; place < PLANE; place += 2 * ROW) {
    setRow(layer + place, PRESSURE, i8x16.add(mean, row(place, WEATHER)));
    setRow(layer + place, PRESSURE + ROW, i8x16.add(mean, row(place, WEATHER + ROW)));
  }
}

/** For any layer, whose weight then joins the load. Returns whether the rows in `others` had their pressure already. */
export function press(layer: i32, aloft: i32, others: i32): bool {
  const mean = meanAirPressure(layer);
  for (let rows = aloft; rows; rows &= rows - 1) {
    const place = ctz(rows) * ROW;
    setRow(layer + place, PRESSURE, i8x16.add(mean, row(place, WEATHER)));
  }
  let changes = all(0);
  for (let rows = others; rows; rows &= rows - 1) {
    const place = ctz(rows) * ROW;
    const cells = layer + place;
    const materials = row(cells, MATERIAL);
    const isLight = atMost(materials, SNOW);
    const before = row(cells, PRESSURE);
    const load = row(place, LOAD);
    const inAir = either(isGas(materials), both(rowHangs(cells), isLight));
    const after = choose(inAir, i8x16.add(mean, row(place, WEATHER)), choose(equals(materials, WATER), before, load));
    setRow(cells, PRESSURE, after);
    changes = either(changes, v128.xor(before, after));
    const weightless = either(isLight, rowHas(cells, CLEAR));
    setRow(place, LOAD, i8x16.min_u(all(MAX_STEP), i8x16.add(i8x16.add(load, all(1)), weightless)));
  }
  return !any(changes);
}

/** Adds whole layers of blocks to the load. */
export function bear(layers: i32): void {
  for (let place = 0; place < PLANE; place += ROW) {
    setRow(place, LOAD, i8x16.min_u(all(MAX_STEP), i8x16.add(row(place, LOAD), all(min(MAX_STEP, layers)))));
  }
}
