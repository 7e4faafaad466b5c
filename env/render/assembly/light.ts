/** Colours, as the lanes red, green and blue from 0 to 255, and the light that falls on a face. */
import { HUMIDITY, NO_OVERLAY, SCALE, TEMPERATURE } from '../addresses';
import { clouds, columnOf, GLOW_REACH, glowLayers, glows, ICE, isInBox, LAVA, roofs, WATER } from './volume';

const ROOF_SHADE: f32 = 0.72;
const CLOUD_SHADE: f32 = 0.86;
const WET_IMPURITY_KINDS: u32 = 2;

export let daylight = f32x4.splat(1);
export let zenith = f32x4.splat(0);
export let horizon = f32x4.splat(0);
export let overlay = NO_OVERLAY;
/** How much each step of water darkens soil. */
export let dampening: f32 = 0;

export function unpack(bytes: u32): v128 {
  return f32x4.convert_i32x4_s(i32x4.extend_low_i16x8_u(i16x8.extend_low_i8x16_u(i32x4.splat(bytes))));
}

export function scaled(colour: v128, factor: f32): v128 {
  return f32x4.mul(colour, f32x4.splat(factor));
}

export function mix(from: v128, to: v128, share: f32): v128 {
  return f32x4.add(from, scaled(f32x4.sub(to, from), share));
}

export function setLight(colour: u32, soilDampening: f32): void {
  daylight = scaled(unpack(colour), 1 / 255);
  dampening = soilDampening;
}

export function setSky(top: u32, bottom: u32): void {
  zenith = unpack(top);
  horizon = unpack(bottom);
}

export function setOverlay(field: i32): void {
  overlay = field;
}

export function overlayColour(word: u32, material: i32): v128 {
  let value = (word >> 20) & 63;
  if (overlay === TEMPERATURE) value = word >> 26;
  if (overlay === HUMIDITY) {
    value = ((word >> 12) & 15) <= WET_IMPURITY_KINDS ? (word >> 16) & 15 : 0;
    if (material >= WATER && material <= ICE && material !== LAVA) value = 15;
  }
  return unpack(load<u32>(SCALE + 4 * value));
}

/** The light in a cell: the day's, less shade, and the glow of lava and fire. */
export function lightAt(x: i32, y: i32, z: i32): v128 {
  if (!isInBox(x, y, z)) return daylight;
  const column = columnOf(x, z);
  let shade = select<f32>(CLOUD_SHADE, 1, y < (load<u8>(clouds + column) as i32));
  shade = select<f32>(ROOF_SHADE, shade, y < (load<u8>(roofs + column) as i32));
  const light = scaled(daylight, shade);
  let glow = load<u8>(glows + column) as i32;
  if (glow === 0) return light;
  glow -= max(0, abs(y - (load<u8>(glowLayers + column) as i32)) - 1);
  return mix(light, f32x4(1.45, 1, 0.65, 0), (max(0, glow) as f32) / (GLOW_REACH as f32));
}
