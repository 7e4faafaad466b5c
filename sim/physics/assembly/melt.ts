/** Marked blocks that melt. Few planets have any, so this pass looks at every row and keeps no books of sleep. */
import { AMOUNT, HEIGHT, IMPURITY, MELTS, PLANE, ROW, TEMPERATURE } from '../addresses';
import { MELTING_STEP } from '../tuning';
import { AIR, set, setMaterial } from './cells';
import { any, both, equals, exceeds, row, rowHas } from './lanes';
import { wake } from './sleep';
import { firstLayer, setting, slotBytes, slotsEnd } from './slots';

/** The impurity of air. */
const VAPOUR = 1;

function meltRow(cells: i32): void {
  const meltable = rowHas(cells, MELTS);
  if (!any(meltable)) return;
  // A block that an earlier law left wet stays, since its water would be lost.
  const melts = both(both(meltable, equals(row(cells, AMOUNT), 0)), exceeds(row(cells, TEMPERATURE), MELTING_STEP - 1));
  for (let bits = i8x16.bitmask(melts); bits; bits &= bits - 1) {
    const cell = cells + ctz(bits);
    setMaterial(cell, AIR);
    set(cell, IMPURITY, VAPOUR);
    wake(cell);
  }
}

export function melt(): void {
  for (let y = 0; y < setting(HEIGHT); y++) {
    for (let layer = firstLayer(y); layer < slotsEnd(); layer += slotBytes()) {
      for (let cells = layer; cells < layer + PLANE; cells += ROW) meltRow(cells);
    }
  }
}
