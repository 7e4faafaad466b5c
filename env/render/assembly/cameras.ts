/** Each camera writes rows of red, green and blue bytes at `pixels`, and a 32-bit distance for each at `depths`. */
import { horizon, mix, zenith } from './light';
import { distance, setFog, trace } from './ray';

/** Keeps a ray from lying exactly along an axis. */
const ASKEW: f32 = 0.0001;

function plot(pixels: i32, depths: i32, index: i32, colour: v128): void {
  const whole = i32x4.trunc_sat_f32x4_s(colour);
  const halves = i16x8.narrow_i32x4_s(whole, whole);
  const bytes = i32x4.extract_lane(i8x16.narrow_i16x8_u(halves, halves), 0);
  store<u16>(pixels + 3 * index, bytes);
  store<u8>(pixels + 3 * index, bytes >> 16, 2);
  store<f32>(depths + 4 * index, distance);
}

/** Looks level along an axis, a right angle wide. Distances are measured along that axis. */
export function castFromEye(
  pixels: i32,
  depths: i32,
  width: i32,
  height: i32,
  x: f32,
  y: f32,
  z: f32,
  aheadX: f32,
  aheadZ: f32,
  range: f32,
): void {
  const eye = f32x4(x, y, z, 0);
  const pitch = (2 as f32) / (max(width, height) as f32);
  setFog(1 / range);
  for (let column = 0; column < width; column++) {
    const right = ((column as f32) + 0.5 - (width as f32) / 2) * pitch + ASKEW;
    const towardsX = aheadX - aheadZ * right;
    const towardsZ = aheadZ + aheadX * right;
    for (let row = height - 1; row >= 0; row--) {
      const slope = ((height as f32) / 2 - (row as f32) - 0.5) * pitch + ASKEW;
      const sky = mix(horizon, zenith, max<f32>(0, slope));
      plot(pixels, depths, row * width + column, trace(eye, f32x4(towardsX, slope, towardsZ, 1), 0, range, sky));
    }
  }
}

/** Parallel rays. x, y, z is where the top left one starts, and `pitch` the blocks from one pixel to the next. */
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
  setFog(0);
  for (let row = 0; row < height; row++) {
    const down = (row as f32) * pitch;
    const sky = mix(zenith, horizon, floor<f32>((16 * f32(row)) / f32(height)) / 15);
    for (let column = 0; column < width; column++) {
      const across = (column as f32) * pitch;
      const from = f32x4(
        x + across * rightX + down * aheadY * rightZ,
        y - down * level,
        z + across * rightZ - down * aheadY * rightX,
        0,
      );
      plot(pixels, depths, row * width + column, trace(from, ahead, 0, Infinity, sky));
    }
  }
}
