/** Which rows of a layer hold what, so that each slow rule visits only its own. Kept until a material or level changes. */
import {
  ALOFT_ROWS,
  FILM_ROWS,
  LAYER,
  LEVEL,
  MATERIAL,
  PHASE_ROWS,
  ROW,
  SOLID_ROWS,
  SOURCE,
  TRAITS,
  UNSURVEYED,
} from '../addresses';
import { ICE, WATER } from './cells';
import { all, any, atMost, both, either, equals, isGas, row, rowHangs, unless } from './lanes';

/** Single levels of water that lie on the ground. */
export function films(cells: i32): v128 {
  const thin = both(equals(row(cells, MATERIAL), WATER), equals(row(cells, LEVEL), 1));
  return unless(thin, either(rowHangs(cells), equals(row(cells - LAYER, MATERIAL), WATER)));
}

function update(layer: i32, kind: i32, stale: i32, rows: i32): void {
  store<u16>(layer + kind, (load<u16>(layer + kind) & ~stale) | rows);
}

function survey(layer: i32, stale: i32): void {
  let solid = 0;
  let aloft = 0;
  let phase = 0;
  let film = 0;
  for (let rows = stale; rows; rows &= rows - 1) {
    const z = ctz(rows);
    const cells = layer + z * ROW;
    const materials = row(cells, MATERIAL);
    if (i8x16.all_true(isGas(either(materials, row(cells - LAYER, MATERIAL))))) {
      aloft |= 1 << z;
      continue;
    }
    solid |= (!any(atMost(materials, ICE)) as i32) << z;
    if (!any(either(row(cells, LEVEL), both(row(cells, TRAITS), all(SOURCE))))) continue;
    phase |= 1 << z;
    film |= (any(films(cells)) as i32) << z;
  }
  update(layer, SOLID_ROWS, stale, solid);
  update(layer, ALOFT_ROWS, stale, aloft);
  update(layer, PHASE_ROWS, stale, phase);
  update(layer, FILM_ROWS, stale, film);
  store<u16>(layer, 0, UNSURVEYED);
}

/**
 * The mask of rows that are all solid (`SOLID_ROWS`), all gas on gas (`ALOFT_ROWS`), hold something with a level or a
 * source of heat (`PHASE_ROWS`), or hold a film of water on the ground (`FILM_ROWS`).
 */
export function rowsWith(layer: i32, kind: i32): i32 {
  const stale: i32 = load<u16>(layer, UNSURVEYED);
  if (stale) survey(layer, stale);
  return load<u16>(layer + kind);
}
