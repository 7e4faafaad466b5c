/**
 * Exchange of one field between disjoint pairs of cells: along x, then z, then y. What one cell loses the other gains.
 *
 * A rule is a class with no state, so that each gets a loop of its own with its arithmetic inlined:
 * - `plane()` and `draw()` name its field and its random numbers;
 * - `acts(y, otherY)` says whether anything can pass between cells of those layers;
 * - `flux(cells, next, axis, noise, lanes)` is the signed amount that each cell of a row gives to its partner.
 */
import { EAST, HEIGHT, LAYER, PLANE, ROW } from '../layout';
import { add } from './cells';
import { noiseOffset } from './chance';
import { all, both, row, setRow } from './lanes';
import { across, firstLayer, setting, slotBytes, slotsEnd, southOf } from './slots';

export const X = 0;
export const Z = 1;
export const Y = 2;

function exchangeAlongX<Rule>(rule: Rule, layer: i32, parity: i32): void {
  const noise = noiseOffset(layer, rule.draw() + X);
  const toEast = across(layer, EAST) - layer;
  const lanes = i16x8.splat(parity ? -256 : 255);
  for (let cells = layer; cells < layer + PLANE; cells += ROW) {
    const flux = both(lanes, rule.flux(cells, cells + toEast, X, v128.load(cells + noise), lanes));
    const gained = i8x16.shuffle(all(0), flux, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30);
    setRow(cells, rule.plane(), i8x16.add(i8x16.sub(row(cells, rule.plane()), flux), gained));
    if (parity) add(cells + toEast, rule.plane(), i8x16.extract_lane_s(flux, 15));
  }
}

function transfer(cells: i32, next: i32, plane: i32, flux: v128): void {
  setRow(cells, plane, i8x16.sub(row(cells, plane), flux));
  setRow(next, plane, i8x16.add(row(next, plane), flux));
}

function exchangeAlongZ<Rule>(rule: Rule, layer: i32, parity: i32): void {
  const noise = noiseOffset(layer, rule.draw() + Z);
  for (let cells = layer + parity * ROW; cells < layer + PLANE; cells += 2 * ROW) {
    const next = southOf(cells);
    transfer(cells, next, rule.plane(), rule.flux(cells, next, Z, v128.load(cells + noise), all(-1)));
  }
}

function exchangeAlongY<Rule>(rule: Rule, layer: i32): void {
  const noise = noiseOffset(layer, rule.draw() + Y);
  for (let cells = layer; cells < layer + PLANE; cells += ROW) {
    transfer(cells, cells + LAYER, rule.plane(), rule.flux(cells, cells + LAYER, Y, v128.load(cells + noise), all(-1)));
  }
}

/** A pair starts at a coordinate of the parity given. */
export function exchange<Rule>(parity: i32): void {
  const rule = changetype<Rule>(0);
  const height = setting(HEIGHT);
  const stride = slotBytes();
  const end = slotsEnd();
  for (let y = 0; y < height; y++) {
    if (rule.acts(y, y)) {
      for (let layer = firstLayer(y); layer < end; layer += stride) exchangeAlongX<Rule>(rule, layer, parity);
      for (let layer = firstLayer(y); layer < end; layer += stride) exchangeAlongZ<Rule>(rule, layer, parity);
    }
    if (y > 0 && (y & 1) !== parity && rule.acts(y - 1, y)) {
      for (let layer = firstLayer(y - 1); layer < end; layer += stride) exchangeAlongY<Rule>(rule, layer);
    }
  }
}
