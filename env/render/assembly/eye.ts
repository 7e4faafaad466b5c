/**
 * The first-person camera. It looks level, so all the rays of a column of pixels cross the same columns of blocks.
 * They cross them together, up to 64 at a time and a bit for each, and air costs them nothing.
 */
import { STAGE } from '../addresses';
import { horizon, mix, scaled, zenith } from './light';
import { begin, edgeOf, isCube, isSpent, isTurf, plot, resume, setFog, strike, suspend } from './ray';
import { columnOf, columns, filled, materials } from './volume';

/** Keeps a ray from lying exactly along an axis. */
const ASKEW: f32 = 0.0001;

// For each ray, 64 bytes: what it has gathered, the sky behind it, its slope, and one over that.
const RAYS = STAGE;
const SKY = 32;
const SLOPE = 48;
const RUN = 52;

let pixels = 0;
let depths = 0;
let width = 0;
let range: f32 = 0;
let eye = f32x4.splat(0);
let towards = f32x4.splat(0);
let inverse = f32x4.splat(0);
/** The pixel of ray 0, which is the lowest. */
let firstPixel = 0;
/** A ray's number is its slope times `raysPerSlope`, plus `levelRay`. */
let raysPerSlope: f32 = 0;
let levelRay: f32 = 0;
/** The rays that go on, and those of them that have passed through something. */
let open: u64 = 0;
let tinted: u64 = 0;

/** The bits below one, which may be out of range. */
function bitsUnder(bit: i32): u64 {
  return bit >= 64 ? ~(0 as u64) : ((1 as u64) << (max(bit, 0) as u64)) - 1;
}

function raysUnder(slope: f32): u64 {
  return bitsUnder(ceil<f32>(slope * raysPerSlope + levelRay) as i32);
}

function slopeOf(ray: i32): f32 {
  return load<f32>(RAYS + 64 * ray, SLOPE);
}

function takeUp(ray: i32): void {
  const at = RAYS + 64 * ray;
  const direction = f32x4.replace_lane(towards, 1, slopeOf(ray));
  begin(eye, direction, f32x4.replace_lane(inverse, 1, load<f32>(at, RUN)), range);
  if ((tinted >> (ray as u64)) & 1) resume(at);
}

function finish(ray: i32): void {
  plot(pixels, depths, firstPixel - ray * width, v128.load(RAYS + 64 * ray, SKY));
}

/**
 * A cube's faces fall into a few patches of one colour. Only the first of the rays that meet a patch is followed, and
 * the others copy its pixel.
 */
function meetCube(x: i32, y: i32, z: i32, cell: i32, material: i32, rays: u64, near: f32): void {
  const inCell = f32x4.sub(eye, f32x4(x as f32, y as f32, z as f32, 0));
  const height = f32x4.extract_lane(inCell, 1);
  let lastPatch = -1;
  let bytes = 0;
  for (; rays; rays &= rays - 1) {
    const ray = ctz(rays) as i32;
    const pixel = firstPixel - ray * width;
    const entry = height + slopeOf(ray) * near;
    let patch = isTurf(entry) as i32;
    let distance = near;
    if (entry > 1 || entry < 0) {
      distance = (f32(entry > 1) - height) * load<f32>(RAYS + 64 * ray, RUN);
      const point = f32x4.add(inCell, scaled(towards, distance));
      patch = 6 + 3 * edgeOf(f32x4.extract_lane(point, 0)) + edgeOf(f32x4.extract_lane(point, 2));
    }
    if (patch === lastPatch) {
      store<u16>(pixels + 3 * pixel, bytes);
      store<u8>(pixels + 3 * pixel, bytes >> 16, 2);
      store<f32>(depths + 4 * pixel, distance);
    } else {
      takeUp(ray);
      strike(x, y, z, cell, material);
      // Rounding can let a ray slip past an edge.
      if (!isSpent()) continue;
      finish(ray);
      lastPatch = patch;
      bytes = load<u16>(pixels + 3 * pixel) | ((load<u8>(pixels + 3 * pixel, 2) as i32) << 16);
    }
    open &= ~(rays & -rays);
  }
}

/** `perNear` and `perFar` are one over the distances at which the rays enter and leave the cell's column. */
function crossCell(x: i32, y: i32, z: i32, near: f32, perNear: f32, perFar: f32): void {
  const floor = (y as f32) - f32x4.extract_lane(eye, 1);
  const lowest = floor * (floor > 0 ? perFar : perNear);
  const highest = (floor + 1) * (floor > -1 ? perNear : perFar);
  let rays = open & raysUnder(highest) & ~raysUnder(lowest);
  if (!rays) return;
  const cell = y * columns + columnOf(x, z);
  const material = load<u8>(materials + cell) as i32;
  if (isCube(material)) {
    meetCube(x, y, z, cell, material, rays & ~tinted, near);
    rays &= tinted;
  }
  for (; rays; rays &= rays - 1) {
    const ray = ctz(rays) as i32;
    takeUp(ray);
    strike(x, y, z, cell, material);
    if (isSpent()) {
      finish(ray);
      open &= ~(rays & -rays);
    } else {
      suspend(RAYS + 64 * ray);
      tinted |= rays & -rays;
    }
  }
}

function crossColumn(x: i32, z: i32, near: f32, far: f32): void {
  const height = f32x4.extract_lane(eye, 1);
  const lowest = slopeOf(ctz(open) as i32);
  const highest = slopeOf(63 - (clz(open) as i32));
  const bottom = (height + lowest * (lowest > 0 ? near : far)) as i32;
  const top = (height + highest * (highest > 0 ? far : near)) as i32;
  const cells = load<u64>(filled + 8 * columnOf(x, z)) & bitsUnder(top + 1) & ~bitsUnder(bottom);
  if (!cells) return;
  // Outward from the eye's layer, which is the order in which a ray meets them.
  const under = bitsUnder(height as i32);
  let rising = cells & ~under;
  let falling = cells & under;
  const perNear: f32 = 1 / near;
  const perFar: f32 = 1 / far;
  while (rising | falling) {
    const y = rising ? ctz(rising) : 63 - clz(falling);
    rising &= rising - 1;
    falling &= ~((1 as u64) << y);
    crossCell(x, y as i32, z, near, perNear, perFar);
  }
}

function castColumn(rays: i32): void {
  open = bitsUnder(rays);
  tinted = 0;
  const cells = f32x4.floor(eye);
  const forward = v128.and(f32x4.gt(towards, f32x4.splat(0)), f32x4.splat(1));
  const borders = f32x4.mul(f32x4.sub(f32x4.add(cells, forward), eye), inverse);
  const perX = f32x4.extract_lane(inverse, 0);
  const perZ = f32x4.extract_lane(inverse, 2);
  let x = f32x4.extract_lane(cells, 0) as i32;
  let z = f32x4.extract_lane(cells, 2) as i32;
  let nextX = f32x4.extract_lane(borders, 0);
  let nextZ = f32x4.extract_lane(borders, 2);
  for (let near = ASKEW; open && near < range; ) {
    const isX = nextX < nextZ;
    const far = select<f32>(nextX, nextZ, isX);
    crossColumn(x, z, near, far < range ? far : range);
    near = far;
    if (isX) {
      nextX += abs(perX);
      x += perX > 0 ? 1 : -1;
    } else {
      nextZ += abs(perZ);
      z += perZ > 0 ? 1 : -1;
    }
  }
  for (; open; open &= open - 1) {
    takeUp(ctz(open) as i32);
    finish(ctz(open) as i32);
  }
}

/** Looks along an axis, a right angle wide, at the lowest 64 layers. Distances are measured along that axis. */
export function castFromEye(
  pixelsAt: i32,
  depthsAt: i32,
  pictureWidth: i32,
  height: i32,
  x: f32,
  y: f32,
  z: f32,
  aheadX: f32,
  aheadZ: f32,
  sight: f32,
): void {
  pixels = pixelsAt;
  depths = depthsAt;
  width = pictureWidth;
  range = sight;
  eye = f32x4(x, y, z, 0);
  raysPerSlope = (max(width, height) as f32) / 2;
  setFog(1 / range);
  for (let under = 0; under < height; under += 64) {
    levelRay = (height as f32) / 2 - (under as f32) - 0.5 - ASKEW * raysPerSlope;
    for (let ray = 0; ray < 64; ray++) {
      const slope = ((ray as f32) - levelRay) / raysPerSlope;
      v128.store(RAYS + 64 * ray, mix(horizon, zenith, max<f32>(0, slope)), SKY);
      store<f32>(RAYS + 64 * ray, slope, SLOPE);
      store<f32>(RAYS + 64 * ray, f32(1) / slope, RUN);
    }
    for (let column = 0; column < width; column++) {
      const right = ((column as f32) + 0.5 - (width as f32) / 2) / raysPerSlope + ASKEW;
      towards = f32x4(aheadX - aheadZ * right, 1, aheadZ + aheadX * right, 1);
      inverse = f32x4.div(f32x4.splat(1), towards);
      firstPixel = (height - 1 - under) * width + column;
      castColumn(min(64, height - under));
    }
  }
}
