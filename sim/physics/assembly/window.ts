import { EAST, LAYER, PLANE, ROW } from '../addresses';
import { all, choose } from './lanes';
import { across, southOf } from './slots';

const FIELDS = 6;

/**
 * Copies the six fields of a box of live cells to `out`, as [field, y, z, x]. `corner` is its first cell, and `fieldBytes`
 * the distance between fields in `out`. Rows are written 16 bytes at a time, each over what the last one spilled.
 */
export function copyBox(corner: i32, sizeX: i32, sizeY: i32, sizeZ: i32, out: i32, fieldBytes: i32): void {
  const skipped = corner & (ROW - 1);
  const firstRun = ROW - skipped;
  const end = out + sizeX * sizeY * sizeZ;
  let target = out;
  for (let y = 0; y < sizeY; y++) {
    let start = corner + y * LAYER - skipped;
    for (let z = 0; z < sizeZ; z++) {
      copyRun(start + skipped, target, fieldBytes, end);
      for (let x = firstRun, cells = start; x < sizeX; x += ROW) {
        cells = across(cells, EAST);
        copyRun(cells, target + x, fieldBytes, end);
      }
      target += sizeX;
      start = southOf(start);
    }
  }
}

function copyRun(cells: i32, target: i32, fieldBytes: i32, end: i32): void {
  if (target + ROW > end) {
    copyLastRun(cells, target, fieldBytes, end - target);
    return;
  }
  v128.store(target, v128.load(cells));
  v128.store(target + fieldBytes, v128.load(cells, PLANE));
  v128.store(target + 2 * fieldBytes, v128.load(cells, 2 * PLANE));
  v128.store(target + 3 * fieldBytes, v128.load(cells, 3 * PLANE));
  v128.store(target + 4 * fieldBytes, v128.load(cells, 4 * PLANE));
  v128.store(target + 5 * fieldBytes, v128.load(cells, 5 * PLANE));
}

/** Writes only `count` bytes of each field, so as not to spill into the next. */
function copyLastRun(cells: i32, target: i32, fieldBytes: i32, count: i32): void {
  const inside = i8x16.lt_s(i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15), all(count));
  for (let field = 0; field < FIELDS; field++) {
    const at = target + field * fieldBytes;
    v128.store(at, choose(inside, v128.load(cells + field * PLANE), v128.load(at)));
  }
}
