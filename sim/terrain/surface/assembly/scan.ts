/** The column scan, for 16 columns at once: stone depths and water heights, taken before any rule writes. */
import { ABOVE, BELOW, BLOCKS, COLUMNS, FLUID_TOP, MASKS, TOPS } from '../addresses';
import { setSpan } from './masks';

const CLOUD: i8 = 1;
const WATER: i8 = 2;
const LAVA: i8 = 4;

function isAirLayer(y: i32): bool {
  let any = i8x16.splat(0);
  for (let cell = y * COLUMNS; cell < (y + 1) * COLUMNS; cell += 16) any = v128.or(any, v128.load(cell, BLOCKS));
  return !v128.any_true(any);
}

function isGas(blocks: v128): v128 {
  return i8x16.le_u(blocks, i8x16.splat(CLOUD));
}

function isFluid(blocks: v128): v128 {
  return v128.or(i8x16.eq(blocks, i8x16.splat(WATER)), i8x16.eq(blocks, i8x16.splat(LAVA)));
}

/** Scans downwards, and makes level 0 the cells of `rock`. Returns the number of layers that are not all air. */
export function scan(layers: i32, rock: i32): i32 {
  let top = layers - 1;
  while (top >= 0 && isAirLayer(top)) top--;
  const rocks = i8x16.splat(i8(rock));
  const minusOne = i8x16.splat(-1);
  for (let row = 0; row < COLUMNS; row += 16) {
    let above = minusOne;
    let fluidTop = i8x16.splat(0);
    let columnTop = fluidTop;
    let y = i8x16.splat(i8(top));
    for (let cell = top * COLUMNS + row; cell >= 0; cell -= COLUMNS) {
      const blocks = v128.load(cell, BLOCKS);
      const gas = isGas(blocks);
      const fluid = isFluid(blocks);
      // A true lane is -1: gas resets the count to that, fluid leaves it, and a solid adds 1.
      above = v128.or(i8x16.sub(above, v128.xor(fluid, minusOne)), gas);
      fluidTop = v128.andnot(i8x16.max_u(fluidTop, v128.and(fluid, y)), gas);
      columnTop = i8x16.max_u(columnTop, v128.andnot(y, gas));
      v128.store(cell, above, ABOVE);
      v128.store(cell, fluidTop, FLUID_TOP);
      store<u16>(cell >> 3, i8x16.bitmask(i8x16.eq(blocks, rocks)), MASKS);
      y = i8x16.add(y, minusOne);
    }
    v128.store(row, columnTop, TOPS);
  }
  setSpan(0, 0, top);
  return top + 1;
}

/** Scans upwards, for rules that ask for the depth from a ceiling. */
export function scanCeilings(layers: i32): void {
  const minusOne = i8x16.splat(-1);
  for (let row = 0; row < COLUMNS; row += 16) {
    let below = minusOne;
    for (let cell = row; cell < layers * COLUMNS; cell += COLUMNS) {
      const blocks = v128.load(cell, BLOCKS);
      below = v128.or(i8x16.sub(below, minusOne), v128.or(isGas(blocks), isFluid(blocks)));
      v128.store(cell, below, BELOW);
    }
  }
}
