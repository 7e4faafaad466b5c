import { EAST, LAYER, PLANE, ROW } from '../addresses';
import { across, southOf } from './slots';

/**
 * Copies the six fields of a box of live cells to `out`, as [field, y, z, x]. `corner` is its first cell, and `fieldBytes`
 * the distance between fields in `out`. Rows are written 16 bytes at a time, so each field spills up to 15 past its end.
 */
export function copyBox(corner: i32, sizeX: i32, sizeY: i32, sizeZ: i32, out: i32, fieldBytes: i32): void {
  const skipped = corner & (ROW - 1);
  const firstRun = ROW - skipped;
  let target = out;
  for (let y = 0; y < sizeY; y++) {
    let start = corner + y * LAYER - skipped;
    for (let z = 0; z < sizeZ; z++) {
      copyRun(start + skipped, target, fieldBytes);
      for (let x = firstRun, cells = start; x < sizeX; x += ROW) {
        cells = across(cells, EAST);
        copyRun(cells, target + x, fieldBytes);
      }
      target += sizeX;
      start = southOf(start);
    }
  }
}

function copyRun(cells: i32, target: i32, fieldBytes: i32): void {
  v128.store(target, v128.load(cells));
  v128.store(target + fieldBytes, v128.load(cells, PLANE));
  v128.store(target + 2 * fieldBytes, v128.load(cells, 2 * PLANE));
  v128.store(target + 3 * fieldBytes, v128.load(cells, 3 * PLANE));
  v128.store(target + 4 * fieldBytes, v128.load(cells, 4 * PLANE));
  v128.store(target + 5 * fieldBytes, v128.load(cells, 5 * PLANE));
}

/** Closes the gaps between the fields. */
export function closeGaps(out: i32, fieldBytes: i32, cells: i32): void {
  for (let field = 1; field < 6; field++) {
    for (let i = 0; i < cells; i += ROW) v128.store(out + field * cells + i, v128.load(out + field * fieldBytes + i));
  }
}
