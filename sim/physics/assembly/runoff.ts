/** A film of one level is too thin to spread, so it runs to the nearest ledge within reach instead. */
import { EAST, FILM_ROWS, HEAT_CAPACITY_ON, HEIGHT, LEVEL, MATERIAL, ROW, WALL, WEST } from '../addresses';
import { RUNOFF_REACH } from '../tuning';
import { add, CLOUD, carry, drain, get, hangs, setMaterial, WATER } from './cells';
import { draw, MIXING_DRAW, rankOf } from './chance';
import { all, both, either, isGas, row, rowHangs } from './lanes';
import { beginPlan, MOVE_BYTES, MOVE_FROM, MOVE_TO, planEnd, planMove } from './plan';
import { setEntry, sortLeast, valueAt } from './ranking';
import { filmFlag, wakeShallow } from './sleep';
import {
  across,
  eastOf,
  firstLayer,
  layerOf,
  northOf,
  reserve,
  setting,
  slotBytes,
  slotsEnd,
  southOf,
  westOf,
} from './slots';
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

/** False if the square within reach of a film has no ledge, which is far quicker to see than the way to one. */
function mayHaveLedgeNear(film: i32): bool {
  const x = film & (ROW - 1);
  const side = x < ROW / 2 ? WEST : EAST;
  let cells = film - x;
  for (let back = 0; back < RUNOFF_REACH && layerOf(cells) !== WALL; back++) cells = northOf(cells);
  let own = all(0);
  let beside = all(0);
  for (let z = -RUNOFF_REACH; z <= RUNOFF_REACH; z++) {
    // A wall has no neighbours, and a way may lead round its corner.
    if (layerOf(cells) === WALL) return true;
    const other = across(cells, side);
    own = either(own, both(isGas(row(cells, MATERIAL)), rowHangs(cells)));
    beside = either(beside, both(isGas(row(other, MATERIAL)), rowHangs(other)));
    cells = southOf(cells);
  }
  // A bit for each cell of the two rows side by side, of which the film's is one of the middle 16.
  const ledges =
    side === WEST
      ? i8x16.bitmask(beside) | (i8x16.bitmask(own) << ROW)
      : i8x16.bitmask(own) | (i8x16.bitmask(beside) << ROW);
  const first = (side === WEST ? x + ROW : x) - RUNOFF_REACH;
  return ((ledges >>> first) & ((2 << (2 * RUNOFF_REACH)) - 1)) !== 0;
}

/** Looks along every way with at most one turn. The first of the nearest ledges wins. */
function planRunoff(film: i32, firstHeading: i32): void {
  if (!mayHaveLedgeNear(film)) return;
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
  wakeShallow(film);
  wakeShallow(ledge);
}

export function runOff(round: i32): void {
  const stride = slotBytes();
  const end = slotsEnd();
  beginPlan();
  for (let y = 0; y < setting(HEIGHT); y++) {
    if (load<u8>(filmFlag(y)) === 0) continue;
    let filmRows = 0;
    for (let layer = firstLayer(y); layer < end; layer += stride) {
      for (let rows = rowsWith(layer, FILM_ROWS); rows; rows &= rows - 1) {
        const cells = layer + ctz(rows) * ROW;
        for (let bits = i8x16.bitmask(films(cells)); bits; bits &= bits - 1) planRunoff(cells + ctz(bits), round & 3);
        filmRows++;
      }
    }
    store<u8>(filmFlag(y), (filmRows > 0) as i32);
  }
  // Films that meet at a ledge mix as they come, so they come in an order that no layout of the chunks changes.
  const order = planEnd();
  const key = draw(MIXING_DRAW);
  let count = 0;
  reserve(order + (order - end));
  for (let move = end; move < order; move += MOVE_BYTES)
    setEntry(order, count++, rankOf(load<i32>(move, MOVE_FROM), key), move);
  sortLeast(order, count, count);
  for (let place = 0; place < count; place++) {
    const move = valueAt(order, place);
    runTo(load<i32>(move, MOVE_FROM), load<i32>(move, MOVE_TO));
  }
}
