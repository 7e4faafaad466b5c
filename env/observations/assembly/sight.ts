/** Which cells of a window can be seen from its middle. */

/** A cell is seen if the view is at least this clear in a neighbour on the body's side of it. */
const CLEAR_ENOUGH = 0.5;

/** The offsets from the middle in the order 0, -1, 1, -2, 2, so that a cell comes after those nearer than it. */
function offsetAt(turn: i32): i32 {
  return select<i32>(-((turn + 1) >> 1), turn >> 1, turn & 1);
}

/** The clarity of the neighbour toward the middle along one axis. Level with the middle there is none. */
function nearer(at: i32, offset: i32, stride: i32): f64 {
  return offset === 0 ? 0 : load<f64>(at + 8 * (offset < 0 ? stride : -stride));
}

/**
 * `seeThrough` has, by material, the level below which a cell can be seen through. `fields` has the window's materials
 * and then its levels. `clarity` is scratch space of 8 bytes a cell, for how clear the view is on leaving each. It lists
 * the cells that are not seen at `unseen`, and returns how many there are.
 */
export function look(sizeX: i32, sizeY: i32, sizeZ: i32, seeThrough: i32, fields: i32, clarity: i32, unseen: i32): i32 {
  const cells = sizeX * sizeY * sizeZ;
  let count = 0;
  store<f64>(clarity + 8 * (cells >> 1), 1);
  for (let turnY = 0; turnY < sizeY; turnY++) {
    const dy = offsetAt(turnY);
    for (let turnZ = 0; turnZ < sizeZ; turnZ++) {
      const dz = offsetAt(turnZ);
      const middle = (cells >> 1) + (dy * sizeZ + dz) * sizeX;
      for (let turnX = (dy | dz) === 0 ? 1 : 0; turnX < sizeX; turnX++) {
        const dx = offsetAt(turnX);
        const cell = middle + dx;
        const at = clarity + 8 * cell;
        const alongX = nearer(at, dx, 1);
        const alongY = nearer(at, dy, sizeX * sizeZ);
        const alongZ = nearer(at, dz, sizeX);
        const isSeen =
          ((alongX >= CLEAR_ENOUGH) as i32) | ((alongY >= CLEAR_ENOUGH) as i32) | ((alongZ >= CLEAR_ENOUGH) as i32);
        store<i32>(unseen + 4 * count, cell);
        count += 1 - isSeen;
        store<f64>(at, 0);
        if (!(isSeen & ((load<u8>(fields + cells + cell) < load<u8>(seeThrough + load<u8>(fields + cell))) as i32)))
          continue;
        // Each neighbour counts by how much of the line of sight runs along its axis.
        const steps = (abs(dx) + abs(dy) + abs(dz)) as f64;
        store<f64>(
          at,
          alongX * ((abs(dx) as f64) / steps) +
            alongY * ((abs(dy) as f64) / steps) +
            alongZ * ((abs(dz) as f64) / steps),
        );
      }
    }
  }
  return count;
}

/** Gives the `count` cells that are listed at `unseen` a material, and 0 in the five other fields. */
export function blank(cells: i32, fields: i32, unseen: i32, count: i32, material: i32): void {
  for (let entry = unseen; entry < unseen + 4 * count; entry += 4) {
    const at = fields + load<i32>(entry);
    store<u8>(at, material);
    store<u8>(at + cells, 0);
    store<u8>(at + 2 * cells, 0);
    store<u8>(at + 3 * cells, 0);
    store<u8>(at + 4 * cells, 0);
    store<u8>(at + 5 * cells, 0);
  }
}
