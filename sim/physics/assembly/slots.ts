/** Finding layers, neighbours and scratch space. */
import { EAST, HEIGHT, LAYER, NORTH, PLANE, POSITION, ROW, SLOT_COUNT, SLOTS, SOUTH, WEST } from '../addresses';

export function setting(address: i32): i32 {
  return load<i32>(address);
}

export function slotBytes(): i32 {
  return (setting(HEIGHT) + 2) * LAYER;
}

/** The layer at `y` in the first slot. The same layer of the others follows every `slotBytes`, up to `slotsEnd`. */
export function firstLayer(y: i32): i32 {
  return SLOTS + (y + 1) * LAYER;
}

export function slotsEnd(): i32 {
  return SLOTS + setting(SLOT_COUNT) * slotBytes();
}

export function layerOf(cell: i32): i32 {
  return cell & -LAYER;
}

export function heightOf(cell: i32): i32 {
  return load<u8>(layerOf(cell), POSITION);
}

export function ceilingOver(layer: i32): i32 {
  return layer + (setting(HEIGHT) - heightOf(layer)) * LAYER;
}

/** The same place in the next chunk toward `side`. */
export function across(cell: i32, side: i32): i32 {
  return load<i32>(layerOf(cell) + side) + (cell & (PLANE - 1));
}

export function southOf(cell: i32): i32 {
  return (cell & (PLANE - ROW)) === PLANE - ROW ? across(cell, SOUTH) - (PLANE - ROW) : cell + ROW;
}

export function northOf(cell: i32): i32 {
  return (cell & (PLANE - ROW)) === 0 ? across(cell, NORTH) + (PLANE - ROW) : cell - ROW;
}

export function eastOf(cell: i32): i32 {
  return (cell & (ROW - 1)) === ROW - 1 ? across(cell, EAST) - (ROW - 1) : cell + 1;
}

export function westOf(cell: i32): i32 {
  return (cell & (ROW - 1)) === 0 ? across(cell, WEST) + (ROW - 1) : cell - 1;
}

/** Grows the memory to reach `end`. */
export function reserve(end: i32): void {
  const missing = (end >> 16) + 1 - memory.size();
  if (missing > 0) memory.grow(missing);
}
