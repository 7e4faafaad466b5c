/**
 * Exchange of one field between disjoint pairs of cells: along x, then z, then y. What one cell loses the other gains.
 *
 * A rule is a class with no state, so that each gets a loop of its own with its arithmetic inlined:
 * - `plane()`, `draw()` and `due()` name its field, its random numbers and its masks in a layer's header;
 * - `isVertical()` says whether it passes anything along y;
 * - `unsettled(cells, next, alongX)` is the mask of a row's pairs that may have something to pass;
 * - `takesWhole(layer, beside, parity, alongX)` may do a layer whose rows are all due in a quicker way, and says if it did;
 * - `contextOf(layer)` is a number that its flux needs, worked out once for all the rows of a layer;
 * - `flux(cells, next, alongX, unsettled, noise, context)` is the signed amount that each cell gives to its partner.
 */
import { EAST, EXCHANGING, HEIGHT, LAYER, PLANE, ROW, SOUTH, UNSETTLED } from '../addresses';
import { add } from './cells';
import { noiseOffset } from './chance';
import { any, both, fromWest, row, setRow } from './lanes';
import { ALL_ROWS, dueFlags, EVEN_ROWS, stirFor } from './sleep';
import { across, firstLayer, setting, slotBytes, slotsEnd } from './slots';

const X = 0;
const Z = 1;
const Y = 2;
const LAST_ROW = 1 << (ROW - 1);

function dueRows<Rule>(rule: Rule, layer: i32, parity: i32): i32 {
  return load<u16>(layer, EXCHANGING) | load<u16>(layer + rule.due() + 2 * parity);
}

function exchangeAlongX<Rule>(rule: Rule, layer: i32, parity: i32): void {
  const east = parity ? across(layer, EAST) : layer;
  const lanes = i16x8.splat(parity ? -256 : 255);
  const due = dueRows<Rule>(rule, layer, parity) | dueRows<Rule>(rule, east, parity);
  if (due === ALL_ROWS && rule.takesWhole(layer, east, parity, true)) return;
  let stirred = 0;
  // No branch waits on this first look, and which rows are unsettled is too hard for a processor to guess.
  for (let rows = due; rows; rows &= rows - 1) {
    const cells = layer + ctz(rows) * ROW;
    const unsettled = both(lanes, rule.unsettled(cells, cells + east - layer, true));
    setRow(cells - layer, UNSETTLED, unsettled);
    stirred |= (any(unsettled) as i32) << ctz(rows);
  }
  if (stirred === 0) return;
  const noise = noiseOffset(layer, rule.draw() + X);
  const context = rule.contextOf(layer);
  let crossed = 0;
  for (let rows = stirred; rows; rows &= rows - 1) {
    const cells = layer + ctz(rows) * ROW;
    const next = cells + east - layer;
    const flux = rule.flux(cells, next, true, row(cells - layer, UNSETTLED), v128.load(cells + noise), context);
    setRow(cells, rule.plane(), i8x16.add(i8x16.sub(row(cells, rule.plane()), flux), fromWest(flux)));
    if (parity === 0) continue;
    add(next, rule.plane(), i8x16.extract_lane_s(flux, 15));
    crossed |= ((i8x16.extract_lane_s(flux, 15) !== 0) as i32) << ctz(rows);
  }
  stirFor(east, rule.due(), crossed);
  stirFor(layer, rule.due(), stirred);
}

/**
 * Exchanges each of the rows `due` with the one that lies `gap` bytes on, or `lastGap` for the layer's last row. Returns
 * those in which any pair is unsettled.
 */
function exchangeRows<Rule>(rule: Rule, layer: i32, due: i32, axis: i32, gap: i32, lastGap: i32): i32 {
  let stirred = 0;
  for (let rows = due; rows; rows &= rows - 1) {
    const cells = layer + ctz(rows) * ROW;
    const unsettled = rule.unsettled(cells, cells + select<i32>(lastGap, gap, rows === LAST_ROW), false);
    setRow(cells - layer, UNSETTLED, unsettled);
    stirred |= (any(unsettled) as i32) << ctz(rows);
  }
  if (stirred === 0) return 0;
  const noise = noiseOffset(layer, rule.draw() + axis);
  const context = rule.contextOf(layer);
  for (let rows = stirred; rows; rows &= rows - 1) {
    const cells = layer + ctz(rows) * ROW;
    const next = cells + select<i32>(lastGap, gap, rows === LAST_ROW);
    const flux = rule.flux(cells, next, false, row(cells - layer, UNSETTLED), v128.load(cells + noise), context);
    setRow(cells, rule.plane(), i8x16.sub(row(cells, rule.plane()), flux));
    setRow(next, rule.plane(), i8x16.add(row(next, rule.plane()), flux));
  }
  return stirred;
}

function exchangeAlongZ<Rule>(rule: Rule, layer: i32, parity: i32): void {
  const south = across(layer, SOUTH);
  const due = dueRows<Rule>(rule, layer, parity) | (dueRows<Rule>(rule, south, parity) << ROW);
  const rows = (due | (due >> 1)) & (EVEN_ROWS << parity);
  if (rows === 0 || (rows === EVEN_ROWS << parity && rule.takesWhole(layer, south, parity, false))) return;
  const stirred = exchangeRows<Rule>(rule, layer, rows, Z, ROW, south - layer - (PLANE - ROW));
  stirFor(layer, rule.due(), (stirred | (stirred << 1)) & ALL_ROWS);
  if (stirred >> (ROW - 1)) stirFor(south, rule.due(), 1);
}

function exchangeAlongY<Rule>(rule: Rule, layer: i32, parity: i32): void {
  const rows = dueRows<Rule>(rule, layer, parity) | dueRows<Rule>(rule, layer + LAYER, parity);
  if (rows === 0) return;
  const stirred = exchangeRows<Rule>(rule, layer, rows, Y, LAYER, LAYER);
  stirFor(layer, rule.due(), stirred);
  stirFor(layer + LAYER, rule.due(), stirred);
}

/** Notes the rows that are due at a height as those at hand, and returns whether there are any. */
function takeDueRows<Rule>(rule: Rule, y: i32, parity: i32): bool {
  const flags = dueFlags(y, rule.due());
  store<u8>(flags, (load<u8>(flags) as i32) & ~(1 << parity));
  let due = 0;
  for (let layer = firstLayer(y), stride = slotBytes(), end = slotsEnd(); layer < end; layer += stride) {
    const rows: i32 = load<u16>(layer + rule.due() + 2 * parity);
    store<u16>(layer + rule.due() + 2 * parity, 0);
    store<u16>(layer, rows, EXCHANGING);
    due |= rows;
  }
  return due !== 0;
}

function exchangeWithin<Rule>(rule: Rule, y: i32, parity: i32): void {
  if (!takeDueRows<Rule>(rule, y, parity)) return;
  const stride = slotBytes();
  const end = slotsEnd();
  for (let layer = firstLayer(y); layer < end; layer += stride) exchangeAlongX<Rule>(rule, layer, parity);
  for (let layer = firstLayer(y); layer < end; layer += stride) exchangeAlongZ<Rule>(rule, layer, parity);
}

/** A pair starts at a coordinate of the parity given. */
export function exchange<Rule>(parity: i32): void {
  const rule = changetype<Rule>(0);
  const stride = slotBytes();
  const end = slotsEnd();
  const height = setting(HEIGHT);
  // The layers go in the twos that pair along y. At an odd parity, the lowest and the highest have no partner.
  for (let y = -parity; y < height; y += 2) {
    const flags = dueFlags(y, rule.due());
    if ((((load<u8>(flags) | load<u8>(flags, 4)) as i32) & (1 << parity)) === 0) continue;
    for (let each = max(0, y); each < min(height, y + 2); each++) exchangeWithin<Rule>(rule, each, parity);
    if (!rule.isVertical() || y < 0 || y + 1 === height) continue;
    for (let layer = firstLayer(y); layer < end; layer += stride) exchangeAlongY<Rule>(rule, layer, parity);
  }
}
