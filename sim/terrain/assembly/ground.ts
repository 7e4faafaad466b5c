import { BLOCKS, COLUMNS, FLUID_TOP, GROUND } from '../addresses';

/** Fills the lowest layers with rock up to each column's ground, fluid up to its top, and air over both. */
export function fillGround(layers: i32, rock: i32, fluid: i32): void {
  const rocks = i8x16.splat(i8(rock));
  const fluids = i8x16.splat(i8(fluid));
  for (let y = 0; y < layers; y++) {
    const heights = i8x16.splat(i8(y));
    for (let row = 0; row < COLUMNS; row += 16) {
      const open = v128.and(fluids, i8x16.le_u(heights, v128.load(row, FLUID_TOP)));
      v128.store(y * COLUMNS + row, v128.bitselect(rocks, open, i8x16.le_u(heights, v128.load(row, GROUND))), BLOCKS);
    }
  }
}
