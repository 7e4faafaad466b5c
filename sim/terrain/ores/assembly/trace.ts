/**
 * The trace round a vein: a ball in which the amount falls evenly with the distance from the core.
 * A trace is one byte, `kind | amount << 4`, so where two meet the larger byte is the stronger trace.
 */
import { BLOCKS, MAX_TRACE_RADIUS, TRACES } from '../addresses';
import { HALOS, inSet, rowAt } from './memory';

/** A line through a ball, with room to either side for any 16 blocks that meet it. */
const LINE_MIDDLE = MAX_TRACE_RADIUS + 15;
const LINE_BYTES = 2 * LINE_MIDDLE + 1;

/** Where a line has its middle. `square` is that of its distance from the core. */
function lineAt(radius: i32, square: i32): i32 {
  return HALOS + (radius * (MAX_TRACE_RADIUS * MAX_TRACE_RADIUS + 1) + square) * LINE_BYTES + LINE_MIDDLE;
}

export function prepareHalos(): void {
  for (let radius = 1; radius <= MAX_TRACE_RADIUS; radius++) {
    for (let square = 0; square <= radius * radius; square++) {
      for (let x = -radius; x <= radius; x++) {
        const inside = f64(radius) - sqrt(f64(square + x * x));
        const amount = min(15, i32((15 * (inside + 1)) / f64(radius) + 0.5));
        if (inside >= 0) store<u8>(lineAt(radius, square) + x, amount << 4);
      }
    }
  }
}

/** Marks the blocks of `MATERIAL_SET`. The core is relative to the chunk, and may lie outside. */
export function spreadTrace(coreX: i32, coreY: i32, coreZ: i32, height: i32, kind: i32, radius: i32): void {
  if (coreX < -radius || coreX > 15 + radius) return;
  for (let y = max(coreY - radius, 0); y <= min(coreY + radius, height - 1); y++) {
    const layerSquare = (y - coreY) * (y - coreY);
    const halfDepth = i32(sqrt(f32(radius * radius - layerSquare)));
    for (let z = max(coreZ - halfDepth, 0); z <= min(coreZ + halfDepth, 15); z++) {
      const amounts = v128.load(lineAt(radius, layerSquare + (z - coreZ) * (z - coreZ)) - coreX);
      const marked = v128.andnot(inSet(v128.load(BLOCKS + rowAt(y, z))), i8x16.eq(amounts, i8x16.splat(0)));
      const traces = v128.and(v128.or(amounts, i8x16.splat(i8(kind))), marked);
      v128.store(TRACES + rowAt(y, z), i8x16.max_u(traces, v128.load(TRACES + rowAt(y, z))));
    }
  }
}
