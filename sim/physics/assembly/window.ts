import { EAST, LAYER, PLANE, ROW } from '../addresses';
import { all, choose } from './lanes';
import { across, southOf } from './slots';

const FIELDS = 6;

/**
 * Copies the six fields of a box of live cells to `out`, as [field, y, z, x]. `corner` is its first cell, and `fieldBytes`
 * the distance between fields in `out`. Rows are written 16 bytes at a time, each over what the last one spilled, so up
 * to 15 bytes after each field are spoilt.
 */
export function copyBox(corner: i32, sizeX: i32, sizeY: i32, sizeZ: i32, out: i32, fieldBytes: i32): void {
  const isSmall = sizeX <= ROW && sizeZ <= ROW;
  for (let field = 0; field < FIELDS; field++) {
    if (isSmall) copySmallField(corner, field * PLANE, sizeX, sizeY, sizeZ, out + field * fieldBytes);
    else copyField(corner, field * PLANE, sizeX, sizeY, sizeZ, out + field * fieldBytes);
  }
}

function copyField(corner: i32, plane: i32, sizeX: i32, sizeY: i32, sizeZ: i32, out: i32): void {
  const skipped = corner & (ROW - 1);
  let target = out;
  for (let y = 0; y < sizeY; y++) {
    let start = corner + y * LAYER - skipped;
    for (let z = 0; z < sizeZ; z++) {
      v128.store(target, v128.load(start + skipped + plane));
      for (let x = ROW - skipped, cells = start; x < sizeX; x += ROW) {
        cells = across(cells, EAST);
        v128.store(target + x, v128.load(cells + plane));
      }
      target += sizeX;
      start = southOf(start);
    }
  }
}

/** A box no wider than a chunk lies in at most four, and the ways between them are the same at every height. */
function copySmallField(corner: i32, plane: i32, sizeX: i32, sizeY: i32, sizeZ: i32, out: i32): void {
  const northRows = min(sizeZ, ROW - ((corner & (PLANE - 1)) >> 4));
  const southCorner = northRows < sizeZ ? southOf(corner + (northRows - 1) * ROW) : corner;
  const westCells = ROW - (corner & (ROW - 1));
  const isWest = i8x16.lt_s(i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15), all(westCells));
  const northToEast = westCells < sizeX ? across(corner, EAST) - ROW - corner : 0;
  const southToEast = westCells < sizeX ? across(southCorner, EAST) - ROW - southCorner : 0;
  let target = out;
  for (let up = plane; up < sizeY * LAYER; up += LAYER) {
    target = copyRows(corner + up, northToEast, isWest, northRows, target, sizeX);
    target = copyRows(southCorner + up, southToEast, isWest, sizeZ - northRows, target, sizeX);
  }
}

/** Each row is put together from two chunks, `toEast` bytes apart. Returns where the next row goes. */
function copyRows(first: i32, toEast: i32, isWest: v128, rows: i32, out: i32, sizeX: i32): i32 {
  let target = out;
  for (let cells = first, end = first + rows * ROW; cells < end; cells += ROW, target += sizeX) {
    v128.store(target, choose(isWest, v128.load(cells), v128.load(cells + toEast)));
  }
  return target;
}
