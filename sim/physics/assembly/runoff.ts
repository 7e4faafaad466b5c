/** A film of one level is too thin to spread, so it runs to the nearest ledge within reach instead. */
import { FILM_ROWS, HEIGHT, LAYER, LEVEL, MATERIAL, ROW } from '../layout';
import { RUNOFF_REACH } from '../tuning';
import { add, CLOUD, drain, get, hangs, setMaterial, WATER } from './cells';
import { equals, row, rowHangs, unless } from './lanes';
import { beginPlan, MOVE_BYTES, MOVE_FROM, MOVE_TO, planEnd, planMove } from './plan';
import { wake } from './sleep';
import { eastOf, firstLayer, northOf, setting, slotBytes, slotsEnd, southOf, westOf } from './slots';
import { films, rowsWith } from './survey';

/** Headings go east, south, west, north. */
function step(cell: i32, heading: i32): i32 {
  if (heading & 1) return heading & 2 ? northOf(cell) : southOf(cell);
  return heading & 2 ? westOf(cell) : eastOf(cell);
}

let ledge = 0;
let ledgeDistance = 0;

/** Whether a film can run on through a cell. A ledge ends the way, and becomes the best so far. */
function passes(cell: i32, distance: i32): bool {
  const material = get(cell, MATERIAL);
  if (material > WATER) return false;
  if (!hangs(cell)) return true;
  if (material <= CLOUD) {
    ledge = cell;
    ledgeDistance = distance;
  }
  return false;
}

/** Looks along every way with at most one turn. The first of the nearest ledges wins. */
function planRunoff(film: i32, firstHeading: i32): void {
  ledge = 0;
  ledgeDistance = RUNOFF_REACH + 1;
  for (let heading = firstHeading; heading < firstHeading + 4; heading++) {
    let corner = film;
    for (let straight = 1; straight < ledgeDistance; straight++) {
      corner = step(corner, heading);
      if (!passes(corner, straight)) break;
      for (let turn = heading + 1; turn < heading + 4; turn += 2) {
        let cell = corner;
        for (let distance = straight + 1; distance < ledgeDistance; distance++) {
          cell = step(cell, turn);
          if (!passes(cell, distance)) break;
        }
      }
    }
  }
  if (ledge) planMove(film, ledge, 1);
}

export function runOff(round: i32): void {
  const stride = slotBytes();
  const end = slotsEnd();
  beginPlan();
  for (let bottom = firstLayer(0); bottom < end; bottom += stride) {
    for (let layer = bottom; layer < bottom + setting(HEIGHT) * LAYER; layer += LAYER) {
      for (let rows = rowsWith(layer, FILM_ROWS); rows; rows &= rows - 1) {
        const cells = layer + ctz(rows) * ROW;
        const onGround = unless(unless(films(cells), rowHangs(cells)), equals(row(cells - LAYER, MATERIAL), WATER));
        for (let bits = i8x16.bitmask(onGround); bits; bits &= bits - 1) planRunoff(cells + ctz(bits), round & 3);
      }
    }
  }
  // Films carry no heat, and fewer are within reach than fill a cell, so these moves may come in any order.
  for (let move = end; move < planEnd(); move += MOVE_BYTES) {
    const from = load<i32>(move, MOVE_FROM);
    const to = load<i32>(move, MOVE_TO);
    drain(from, 1);
    setMaterial(to, WATER);
    add(to, LEVEL, 1);
    wake(from);
    wake(to);
  }
}
