/** The camera of the views from outside: parallel rays, each followed from cell to cell. */
import { horizon, mix, scaled, zenith } from './light';
import { begin, far, isSpent, meets, near, plot, setFog, strike } from './ray';
import { AIR, columnOf, columns, east, layers, materials, north, south, west } from './volume';

/** The sky is drawn in bands, which keeps the colours of a picture few. */
const SKY_BANDS: f32 = 24;

function trace(from: v128, towards: v128, inverse: v128): void {
  const low = f32x4(west as f32, 0, north as f32, 0);
  const high = f32x4(east as f32, layers as f32, south as f32, 0);
  if (!meets(low, high)) return;
  // Rounding must not lead out of the box at either end.
  let t = near;
  const last = far - 0.002;
  const entry = f32x4.floor(f32x4.add(from, scaled(towards, t)));
  const cells = f32x4.pmax(low, f32x4.pmin(entry, f32x4.sub(high, f32x4.splat(1))));
  const forward = v128.and(f32x4.gt(towards, f32x4.splat(0)), f32x4.splat(1));
  const borders = f32x4.mul(f32x4.sub(f32x4.add(cells, forward), from), inverse);
  let x = f32x4.extract_lane(cells, 0) as i32;
  let y = f32x4.extract_lane(cells, 1) as i32;
  let z = f32x4.extract_lane(cells, 2) as i32;
  let nextX = f32x4.extract_lane(borders, 0);
  let nextY = f32x4.extract_lane(borders, 1);
  let nextZ = f32x4.extract_lane(borders, 2);
  const perX = f32x4.extract_lane(inverse, 0);
  const perY = f32x4.extract_lane(inverse, 1);
  const perZ = f32x4.extract_lane(inverse, 2);
  while (t < last && (y as u32) < (layers as u32)) {
    const cell = y * columns + columnOf(x, z);
    const material = load<u8>(materials + cell) as i32;
    if (material !== AIR) {
      strike(x, y, z, cell, material);
      if (isSpent()) return;
    }
    if (nextX < nextY && nextX < nextZ) {
      t = nextX;
      nextX += abs(perX);
      x += perX > 0 ? 1 : -1;
    } else if (nextY < nextZ) {
      t = nextY;
      nextY += abs(perY);
      y += perY > 0 ? 1 : -1;
    } else {
      t = nextZ;
      nextZ += abs(perZ);
      z += perZ > 0 ? 1 : -1;
    }
  }
}

/** x, y, z is where the top left ray starts, and `pitch` the blocks from one pixel to the next. */
export function castParallel(
  pixels: i32,
  depths: i32,
  width: i32,
  height: i32,
  x: f32,
  y: f32,
  z: f32,
  aheadX: f32,
  aheadY: f32,
  aheadZ: f32,
  pitch: f32,
): void {
  const level = sqrt(aheadX * aheadX + aheadZ * aheadZ);
  const rightX = -aheadZ / level;
  const rightZ = aheadX / level;
  const ahead = f32x4(aheadX, aheadY, aheadZ, 1);
  const inverse = f32x4.div(f32x4.splat(1), ahead);
  setFog(0);
  for (let row = 0; row < height; row++) {
    const down = (row as f32) * pitch;
    const sky = mix(zenith, horizon, floor<f32>((SKY_BANDS * f32(row)) / f32(height)) / (SKY_BANDS - 1));
    for (let column = 0; column < width; column++) {
      const across = (column as f32) * pitch;
      const from = f32x4(
        x + across * rightX + down * aheadY * rightZ,
        y - down * level,
        z + across * rightZ - down * aheadY * rightX,
        0,
      );
      begin(from, ahead, inverse, Infinity);
      trace(from, ahead, inverse);
      plot(pixels, depths, row * width + column, sky);
    }
  }
}
