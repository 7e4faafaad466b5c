/**
 * The blocks in view. x and z are the planet's own, taken modulo `side`, so a planet of that size is held once
 * and repeats by itself. y counts from the lowest layer in view.
 */
import { AIR, CLOUD, ICE, LAVA, SNOW, WATER } from '../../../sim/physics/assembly/cells';
import { HEAP, STAGE } from '../addresses';

export { AIR, CLOUD, ICE, LAVA, SNOW, WATER };

/** Not a material: air through which vapour is rising, or a raindrop has just fallen. */
export const VAPOUR = 255;
/** How many blocks the light of lava and fire reaches. */
export const GLOW_REACH = 4;

let shift = 0;
let mask = 0;
let unseen = 0;
let fire = 0;
export let columns = 0;
export let layers = 0;

// A word and a byte for each cell.
export let words = 0;
export let materials = 0;
/** 64 bits for each column: which of the lowest layers are not air. */
export let filled = 0;
// A byte for each column: the highest thing that casts shade, the highest cloud, and the nearest glow and its layer.
export let roofs = 0;
export let clouds = 0;
export let glows = 0;
export let glowLayers = 0;

// The part that rays pass through. The ends are exclusive.
export let west = 0;
export let east = 0;
export let north = 0;
export let south = 0;

/** Lays out a volume of 2^`sideBits` columns each way, and returns the address of its end. */
export function openVolume(sideBits: i32, height: i32, unseenMaterial: i32, fireMaterial: i32): i32 {
  shift = sideBits;
  mask = (1 << sideBits) - 1;
  columns = 1 << (2 * sideBits);
  layers = height;
  unseen = unseenMaterial;
  fire = fireMaterial;
  roofs = HEAP;
  clouds = roofs + columns;
  glows = clouds + columns;
  glowLayers = glows + columns;
  filled = glowLayers + columns;
  materials = filled + 8 * columns;
  words = materials + columns * layers;
  return words + 4 * columns * layers;
}

export function setBox(x: i32, z: i32, sizeX: i32, sizeZ: i32): void {
  west = x;
  east = x + sizeX;
  north = z;
  south = z + sizeZ;
  memory.fill(glows, 0, columns);
}

export function columnOf(x: i32, z: i32): i32 {
  return ((z & mask) << shift) | (x & mask);
}

export function isInBox(x: i32, y: i32, z: i32): bool {
  return (y as u32) < (layers as u32) && x >= west && x < east && z >= north && z < south;
}

function materialsOf(from: i32): v128 {
  const low = i32x4.splat(0xfff);
  const types = i16x8.narrow_i32x4_u(v128.and(v128.load(from), low), v128.and(v128.load(from, 16), low));
  // Types 256 to 511 are materials 2 to 5, at 64 levels each.
  const levelled = i16x8.sub(i16x8.shr_u(types, 6), i16x8.splat(2));
  return v128.bitselect(levelled, types, i16x8.gt_s(types, i16x8.splat(255)));
}

/** Copies `count` layers of the staged chunk, whose corner is at x, z. */
export function placeChunk(x: i32, z: i32, fromLayer: i32, toLayer: i32, count: i32): void {
  const hidden = i8x16.splat(unseen as i8);
  const rowStep = 1 << shift;
  const target = words;
  const bytes = materials;
  let from = STAGE + fromLayer * 1024;
  for (let y = toLayer; y < toLayer + count; y++) {
    let cell = y * columns + columnOf(x, z);
    for (let row = 0; row < 16; row++, from += 64, cell += rowStep) {
      const to = target + 4 * cell;
      v128.store(to, v128.load(from));
      v128.store(to, v128.load(from, 16), 16);
      v128.store(to, v128.load(from, 32), 32);
      v128.store(to, v128.load(from, 48), 48);
      const found = i8x16.narrow_i16x8_u(materialsOf(from), materialsOf(from + 32));
      v128.store(bytes + cell, v128.andnot(found, i8x16.eq(found, hidden)));
    }
  }
}

/** Empties the box from row `fromZ` southward and layer `fromLayer` up, to show what lies behind. */
export function carve(fromLayer: i32, fromZ: i32): void {
  for (let y = fromLayer; y < layers; y++) {
    for (let z = fromZ; z < south; z++) {
      for (let x = west; x < east; x++) store<u8>(materials + y * columns + columnOf(x, z), AIR);
    }
  }
}

/**
 * Under a layer, gives each raindrop a streak, and marks the vapour that has left the ground in a scattered fifth of the
 * columns. Follows the survey.
 */
export function showWeather(underLayer: i32): void {
  for (let z = north; z < south; z++) {
    for (let x = west; x < east; x++) {
      const column = columnOf(x, z);
      const showsVapour = ((x & 31) + 2 * (z & 31)) % 5 === 0;
      for (let y = underLayer - 1; y >= (load<u8>(roofs + column) as i32) + 3; y--) {
        const cell = y * columns + column;
        const below = cell - columns;
        if (load<u8>(materials + cell) !== AIR || load<u8>(materials + below - columns) !== AIR) continue;
        if (load<u8>(materials + below) === WATER) store<u32>(words + 4 * cell, load<u32>(words + 4 * below));
        else if (!(showsVapour && load<u32>(words + 4 * cell) & 0xf0000)) continue;
        store<u8>(materials + cell, VAPOUR);
      }
    }
  }
}

function spreadGlow(x: i32, y: i32, z: i32): void {
  for (let dz = 1 - GLOW_REACH; dz < GLOW_REACH; dz++) {
    for (let dx = 1 - GLOW_REACH; dx < GLOW_REACH; dx++) {
      const column = columnOf(x + dx, z + dz);
      const glow = GLOW_REACH - max(abs(dx), abs(dz)) - (min(abs(dx), abs(dz)) >> 1);
      if (glow <= (load<u8>(glows + column) as i32)) continue;
      store<u8>(glows + column, glow);
      store<u8>(glowLayers + column, y);
    }
  }
}

/** Writes each lane of `bits` as byte `byte` of a column's `filled`. */
function scatter(column: i32, byte: i32, bits: v128): void {
  const at = filled + 8 * column + byte;
  let low = i64x2.extract_lane(bits, 0);
  let high = i64x2.extract_lane(bits, 1);
  for (let lane = 0; lane < 8; lane++, low >>= 8, high >>= 8) {
    store<u8>(at + 8 * lane, low);
    store<u8>(at + 8 * lane, high, 64);
  }
}

/** Finds what fills, shades and lights each column of a chunk. */
export function surveyChunk(x: i32, z: i32): void {
  const none = i8x16.splat(0);
  for (let row = 0; row < 16; row++) {
    const column = columnOf(x, z + row);
    let roof = none;
    let cloud = none;
    let above = none;
    let bits = none;
    memory.fill(filled + 8 * column, 0, 128);
    for (let y = layers - 1; y >= 0; y--) {
      const found = v128.load(materials + y * columns + column);
      const here = i8x16.splat(y as i8);
      roof = i8x16.max_u(roof, v128.and(here, i8x16.gt_u(found, i8x16.splat(ICE as i8))));
      cloud = i8x16.max_u(cloud, v128.and(here, i8x16.eq(found, i8x16.splat(CLOUD as i8))));
      const burns = v128.or(i8x16.eq(found, i8x16.splat(LAVA as i8)), i8x16.eq(found, i8x16.splat(fire as i8)));
      const shines = v128.and(burns, i8x16.le_u(above, i8x16.splat(CLOUD as i8)));
      for (let bits = i8x16.bitmask(shines); bits; bits &= bits - 1) spreadGlow(x + ctz(bits), y, z + row);
      above = found;
      bits = i8x16.sub(i8x16.add(bits, bits), i8x16.ne(found, none));
      if ((y & 7) === 0 && y < 64 && v128.any_true(bits)) scatter(column, y >> 3, bits);
    }
    v128.store(roofs + column, roof);
    v128.store(clouds + column, cloud);
  }
}
