/** A film of one level is too thin to spread, so it runs to the nearest ledge within reach instead. */
import { FILM_ROWS, HEAT_CAPACITY_ON, HEIGHT, LAYER, LEVEL, MATERIAL, ROW } from '../addresses';
import { RUNOFF_REACH } from '../tuning';
import { add, CLOUD, carry, drain, get, hangs, setMaterial, WATER } from './cells';
import { draw, MIXING_DRAW, rankOf } from './chance';
import { heapify, popLeast, setEntry } from './heap';
import { equals, row, rowHangs, unless } from './lanes';
import { beginPlan, MOVE_BYTES, MOVE_FROM, MOVE_TO, planEnd, planMove } from './plan';
import { wake } from './sleep';
import { eastOf, firstLayer, northOf, reserve, setting, slotBytes, slotsEnd, southOf, westOf } from './slots';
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

/** Fewer films are within reach of a ledge than fill a cell. Without the law `heatCapacity` they carry no heat. */
function runTo(film: i32, ledge: i32): void {
  if (setting(HEAT_CAPACITY_ON)) carry(film, ledge, 1);
  else {
    drain(film, 1);
    setMaterial(ledge, WATER);
    add(ledge, LEVEL, 1);
  }
  wake(film);
  wake(ledge);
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
  // Films that meet at a ledge mix as they come, so they come in an order that no layout of the chunks changes.
  const order = planEnd();
  const key = draw(MIXING_DRAW);
  let count = 0;
  reserve(order + (order - end));
  for (let move = end; move < order; move += MOVE_BYTES)
    setEntry(order, count++, rankOf(load<i32>(move, MOVE_FROM), key), move);
  heapify(order, count);
  while (count > 0) {
    const move = popLeast(order, count--);
    runTo(load<i32>(move, MOVE_FROM), load<i32>(move, MOVE_TO));
  }
}
