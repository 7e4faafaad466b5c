/** The ray at hand: what it meets in a cell, and the colour that it gathers from front to back. */
import { FLAME, GLASS, GLOWING, LOOKS, NO_OVERLAY, PRESSURE, SHRUB, SIDES, SOIL, SPROUT } from '../addresses';
import { dampening, daylight, horizon, lightAt, mix, overlay, overlayColour, scaled, unpack } from './light';
import { CLOUD, columnOf, columns, ICE, isInBox, LAVA, materials, SNOW, VAPOUR, WATER, words } from './volume';

const X = 0;
const Y = 1;
const Z = 2;
/** A ray stops once less than this share of what lies behind would show. */
const OPAQUE: f32 = 0.04;
/** In blocks: the band of shade along an inner corner, and the turf on the side of a block. */
const CORNER: f32 = 0.16;
const TURF: f32 = 0.3;
/** Less than this many levels, in the air, is a raindrop or a snowflake. */
const DROP_LEVELS = 12;
/** Cloud that holds more vapour than this turns grey. */
const LIGHT_CLOUD = 8;

// The ray: lanes x, y and z.
let origin = f32x4.splat(0);
let direction = f32x4.splat(0);
let inverse = f32x4.splat(0);
/** One over the distance at which fog hides everything, or 0. */
let fogRate: f32 = 0;

let gathered = f32x4.splat(0);
/** The share of the pixel that is still undecided. */
let clearness: f32 = 1;
/** Where the ray last left something clear, so that two cells of one lake have no surface between them. */
let leftClearAt: f32 = 0;
/** The distance to the first surface that is not cloud, rain or glass. */
let distance: f32 = 0;

// The span of the ray inside the last box, and the axis of the face that it came in by.
export let near: f32 = 0;
export let far: f32 = 0;
let face = Y;

export function setFog(rate: f32): void {
  fogRate = rate;
}

export function meets(low: v128, high: v128): bool {
  const a = f32x4.mul(f32x4.sub(low, origin), inverse);
  const b = f32x4.mul(f32x4.sub(high, origin), inverse);
  const enter = f32x4.pmin(a, b);
  const leave = f32x4.pmax(a, b);
  const x = f32x4.extract_lane(enter, 0);
  const y = f32x4.extract_lane(enter, 1);
  const z = f32x4.extract_lane(enter, 2);
  const level = select<f32>(x, z, x > z);
  face = y >= level ? Y : x > z ? X : Z;
  near = select<f32>(y, level, y >= level);
  const sooner = f32x4.pmin(leave, v128.shuffle<f32>(leave, leave, 1, 1, 1, 1));
  far = f32x4.extract_lane(f32x4.pmin(sooner, v128.shuffle<f32>(leave, leave, 2, 2, 2, 2)), 0);
  return near <= far && far > 0;
}

function gather(colour: v128, opacity: f32): void {
  gathered = f32x4.add(gathered, scaled(colour, clearness * opacity));
  clearness *= 1 - opacity;
}

function fogged(colour: v128): v128 {
  const share = near * fogRate * near * fogRate;
  return mix(colour, horizon, share * share);
}

function faceShade(): f32 {
  if (face === Y) return f32x4.extract_lane(direction, 1) < 0 ? 1 : 0.6;
  return face === X ? 0.66 : 0.8;
}

/** A value from 0 to 1 that looks random, and depends on the position alone. */
function speckle(x: i32, y: i32, z: i32): f32 {
  const hash = ((x & 15) * 7919 + (z & 15) * 104729 + y * 1299709) * 0x9e3779b1;
  return ((((hash ^ (hash >>> 15)) * 0x2c1b3c6d) >>> 30) as f32) / 3;
}

export function isCube(material: i32): bool {
  return material > ICE && material !== VAPOUR && (load<u8>(LOOKS + 4 * material, 3) as i32) <= GLOWING;
}

function isSolid(x: i32, y: i32, z: i32): bool {
  return isInBox(x, y, z) && isCube(load<u8>(materials + y * columns + columnOf(x, z)));
}

/** Whether the ground falls away from a block of `material` into this cell beside it. */
function isDrop(x: i32, y: i32, z: i32, material: i32): bool {
  if (!isInBox(x, y, z)) return true;
  const found = load<u8>(materials + y * columns + columnOf(x, z)) as i32;
  return found !== material && !isCube(found);
}

export function isTurf(height: f32): bool {
  return height >= 1 - TURF;
}

/** -1 or 1 within `CORNER` of a cell's edge, and otherwise 0. */
export function edgeOf(part: f32): i32 {
  return ((part > 1 - CORNER) as i32) - ((part < CORNER) as i32);
}

function strikeCube(x: i32, y: i32, z: i32, word: u32, material: i32, look: u32): void {
  const point = f32x4.sub(f32x4.add(origin, scaled(direction, near)), f32x4(x as f32, y as f32, z as f32, 0));
  // The cell in front of the face.
  const frontX = face === X ? x + (f32x4.extract_lane(direction, 0) < 0 ? 1 : -1) : x;
  const frontY = face === Y ? y + (f32x4.extract_lane(direction, 1) < 0 ? 1 : -1) : y;
  const frontZ = face === Z ? z + (f32x4.extract_lane(direction, 2) < 0 ? 1 : -1) : z;
  let shade = faceShade();
  if (face === Y) {
    const edgeX = edgeOf(f32x4.extract_lane(point, 0));
    const edgeZ = edgeOf(f32x4.extract_lane(point, 2));
    if ((edgeX && isSolid(x + edgeX, frontY, z)) || (edgeZ && isSolid(x, frontY, z + edgeZ))) shade *= 0.8;
    // A light rim marks a drop that faces away from the eye.
    else if ((edgeX && isDrop(x + edgeX, y, z, material)) || (edgeZ && isDrop(x, y, z + edgeZ, material))) shade *= 1.1;
  }
  if (overlay !== NO_OVERLAY) {
    // The load on open ground is always 0, so it shows the pressure of whatever lies on it.
    const isOpen = overlay === PRESSURE && face === Y && isInBox(x, frontY, z);
    const shown = isOpen ? load<u32>(words + 4 * (frontY * columns + columnOf(x, z))) : word;
    gather(scaled(overlayColour(shown, material), 0.5 + shade / 2), 1);
    return;
  }
  const isLow = face !== Y && !isTurf(f32x4.extract_lane(point, 1));
  const colour = unpack(isLow ? load<u32>(SIDES + 4 * material) : look);
  shade *= 0.97 + 0.06 * speckle(x, 0, z);
  if (look >> 24 === SOIL) shade *= 1.04 - dampening * (((word >> 16) & 15) as f32);
  gather(fogged(f32x4.mul(scaled(colour, shade), lightAt(frontX, frontY, frontZ))), 1);
}

/** Water, cloud or glass: a surface, and more colour the further the ray goes in it. */
function passThrough(colour: v128, surface: f32, density: f32): void {
  if (near > leftClearAt + 0.001) gather(scaled(colour, 0.55 + 0.45 * faceShade()), surface);
  const thickness = density * (far - max<f32>(near, 0));
  gather(scaled(colour, 0.85), thickness / (1 + thickness));
  leftClearAt = far;
}

/** Rain, snow and vapour are drawn larger than they are, each at its own place in the cell. */
function strikeSpeck(corner: v128, place: f32, material: i32): void {
  const size = material === WATER ? f32x4(0.12, 1, 0.12, 0) : f32x4.splat(material === SNOW ? 0.24 : 0.36);
  const low = f32x4.add(corner, f32x4(0.6 * place, 0, 0.6 - 0.6 * place, 0));
  if (!meets(low, f32x4.add(low, size))) return;
  const colour = material === WATER ? f32x4(20, 75, 215, 0) : f32x4.splat(255);
  gather(f32x4.mul(colour, mix(daylight, f32x4.splat(1), 0.5)), material === VAPOUR ? 0.4 : 1);
}

/** Whether more of a fluid could fall into a cell. */
function hasRoom(cell: i32, fluid: i32): bool {
  const material = load<u8>(materials + cell) as i32;
  return material <= CLOUD || material === VAPOUR || (material === fluid && (load<u32>(words + 4 * cell) & 63) < 63);
}

export function strike(x: i32, y: i32, z: i32, cell: i32, material: i32): void {
  const word = load<u32>(words + 4 * cell);
  const look = load<u32>(LOOKS + 4 * material);
  const form = (look >> 24) as i32;
  const corner = f32x4(x as f32, y as f32, z as f32, 0);
  const levels = material >= WATER && material <= ICE ? ((word & 63) as i32) + 1 : 64;
  const hangs = levels < 64 && material !== ICE && y > 0 && hasRoom(cell - columns, material);
  if (material === VAPOUR || (hangs && levels < DROP_LEVELS && material !== LAVA)) {
    // A rain streak holds the word of its drop.
    const kind = material === VAPOUR && word & 0xfff ? WATER : material;
    strikeSpeck(corner, speckle(x, kind === WATER ? 0 : y, z), kind);
    return;
  }
  let inset: f32 = hangs ? 0.25 : 0;
  let height: f32 = hangs ? 1 : (levels as f32) / 64;
  if (form >= SPROUT) {
    inset = form === SHRUB ? 0.22 : 0.3;
    height = form === SPROUT ? 0.35 : 0.65;
  }
  const low = f32x4.add(corner, f32x4(inset, 0, inset, 0));
  if (!meets(low, f32x4.add(corner, f32x4(1 - inset, height, 1 - inset, 0)))) return;

  if (material === CLOUD) {
    const heaviness: f32 = 1 - dampening * 2 * (max(0, (((word >> 16) & 15) as i32) - LIGHT_CLOUD) as f32);
    const colour =
      overlay === NO_OVERLAY ? mix(f32x4(0, 25, 70, 0), unpack(look), heaviness) : overlayColour(word, material);
    passThrough(f32x4.mul(scaled(colour, 1.04), mix(daylight, f32x4.splat(1), 0.25)), 0.72, 0.7);
    return;
  }
  if (form === GLASS) {
    passThrough(f32x4.mul(unpack(look), daylight), 0.3, 0);
    return;
  }
  // A body sees out of the plant or the drift that it stands in.
  if (near < 0 && material !== WATER && material !== LAVA) return;
  if (near >= 0 && near < distance) distance = near;
  if (overlay !== NO_OVERLAY && material <= ICE) {
    gather(scaled(overlayColour(word, material), 0.5 + faceShade() / 2), 1);
  } else if (material === WATER) {
    const colour = f32x4.mul(scaled(unpack(look), 1.15), lightAt(x, y, z));
    passThrough(fogged(colour), min<f32>(0.6, 0.2 + 0.04 * (levels as f32)), near < 0 ? 0.15 : 0.3);
  } else if (overlay === NO_OVERLAY && (material === LAVA || form === GLOWING || form === FLAME)) {
    const heat: f32 = form === FLAME && face === Y ? 1 : speckle(x, y, z) / 2;
    gather(mix(unpack(look), f32x4(255, 215, 70, 0), heat), 1);
  } else if (material === SNOW && levels < 3) {
    gather(fogged(f32x4.mul(unpack(look), lightAt(x, y, z))), 0.7);
  } else {
    strikeCube(x, y, z, word, material, look);
  }
}

/** A ray with nothing gathered yet. No part of `towards` may be 0. */
export function begin(from: v128, towards: v128, inverted: v128, range: f32): void {
  origin = from;
  direction = towards;
  inverse = inverted;
  distance = range;
  gathered = f32x4.splat(0);
  clearness = 1;
  leftClearAt = 0;
}

/** Puts what the ray has gathered aside, in 32 bytes. */
export function suspend(at: i32): void {
  v128.store(at, gathered);
  store<f32>(at, clearness, 16);
  store<f32>(at, leftClearAt, 20);
  store<f32>(at, distance, 24);
}

export function resume(at: i32): void {
  gathered = v128.load(at);
  clearness = load<f32>(at, 16);
  leftClearAt = load<f32>(at, 20);
  distance = load<f32>(at, 24);
}

export function isSpent(): bool {
  return clearness < OPAQUE;
}

/** Writes a pixel as red, green and blue bytes, and its distance as a 32-bit float. */
export function plot(pixels: i32, depths: i32, index: i32, sky: v128): void {
  const whole = i32x4.trunc_sat_f32x4_s(f32x4.add(gathered, scaled(sky, clearness)));
  const halves = i16x8.narrow_i32x4_s(whole, whole);
  const bytes = i32x4.extract_lane(i8x16.narrow_i16x8_u(halves, halves), 0);
  store<u16>(pixels + 3 * index, bytes);
  store<u8>(pixels + 3 * index, bytes >> 16, 2);
  store<f32>(depths + 4 * index, distance);
}
