/**
 * The 32-bit block word: bits 0-11 type, 12-15 impurity kind, 16-19 impurity amount, 20-25 pressure,
 * 26-31 temperature.
 *
 * A type below 256 is the material of that number, with level 0. Types 256 to 511 are water, snow, lava
 * and ice at levels 1 to 64. The rest are free.
 */
import { MATERIAL } from '../materials.ts';

export const CHUNK_SIDE = 16;
export const LAYER_CELLS = CHUNK_SIDE * CHUNK_SIDE;
export const MAX_HEIGHT = 256;

export const FULL_LEVEL = 64;
export const MAX_AMOUNT = 15;
export const MAX_PRESSURE = 63;

/** Impurity kinds by number. Only append. */
export const IMPURITIES = [
  'none',
  'vapour',
  'water',
  'coal',
  'iron',
  'gold',
  'redstone',
  'diamond',
  'lapis',
  'emerald',
  'quartz',
  // The trace of any ore that a data file adds.
  'ore',
] as const;
export type Impurity = (typeof IMPURITIES)[number];
export const IMPURITY = Object.fromEntries(IMPURITIES.map((name, kind) => [name, kind])) as Readonly<
  Record<Impurity, number>
>;

/** Water is counted in units of one step of vapour. This is how many each form of it holds. */
export const WATER_UNITS = { vapourStep: 1, soilStep: 4, level: 4 } as const;

const FIRST_LEVELLED_TYPE = 256;
const { water: WATER, lava: LAVA, ice: ICE } = MATERIAL;

export const cellIndex = (x: number, y: number, z: number): number => (y * CHUNK_SIDE + z) * CHUNK_SIDE + x;

export const isGas = (material: number): boolean => material < WATER;
export const hasLevels = (material: number): boolean => material >= WATER && material <= ICE;

/** `level` is 1 to 64 for a material that has levels, and ignored otherwise. */
export function blockWord(
  material: number,
  level: number,
  impurity: number,
  amount: number,
  pressure: number,
  temperature: number,
): number {
  const type = hasLevels(material) ? FIRST_LEVELLED_TYPE + (material - WATER) * FULL_LEVEL + level - 1 : material;
  return (type | (impurity << 12) | (amount << 16) | (pressure << 20) | (temperature << 26)) >>> 0;
}

export function materialOf(word: number): number {
  const type = word & 0xfff;
  return type < FIRST_LEVELLED_TYPE ? type : WATER + ((type - FIRST_LEVELLED_TYPE) >> 6);
}

export const levelOf = (word: number): number => ((word & 0xfff) < FIRST_LEVELLED_TYPE ? 0 : (word & 63) + 1);
export const impurityOf = (word: number): number => (word >>> 12) & 15;
export const amountOf = (word: number): number => (word >>> 16) & 15;
export const pressureOf = (word: number): number => (word >>> 20) & 63;
export const temperatureOf = (word: number): number => word >>> 26;

/** How each field is read, in the order of a window's channels and of the planes of a live layer. */
export const BLOCK_FIELDS = {
  material: materialOf,
  level: levelOf,
  impurity: impurityOf,
  amount: amountOf,
  pressure: pressureOf,
  temperature: temperatureOf,
};

/** All the water in a block, in `WATER_UNITS`. */
export function waterOf(word: number): number {
  const impurity = impurityOf(word);
  const perStep =
    impurity === IMPURITY.vapour ? WATER_UNITS.vapourStep : impurity === IMPURITY.water ? WATER_UNITS.soilStep : 0;
  return amountOf(word) * perStep + (materialOf(word) === LAVA ? 0 : levelOf(word) * WATER_UNITS.level);
}
