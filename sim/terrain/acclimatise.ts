/**
 * The law `acclimatised`: brings each new chunk to rest for the planet's own warmth and freezing point. Terrains know
 * nothing of the laws, so this one pass serves them all.
 */

import { temperatureStep } from '../blocks/temperature.ts';
import {
  amountOf,
  blockWord,
  IMPURITY,
  impurityOf,
  LAYER_CELLS,
  levelOf,
  MAX_AMOUNT,
  MAX_PRESSURE,
  materialOf,
  pressureOf,
  temperatureOf,
} from '../blocks/word.ts';
import type { Laws } from '../laws.ts';
import { MATERIAL } from '../materials.ts';
import {
  airPressure,
  ambientTemperature,
  groundVapour,
  skyVapour,
  vapourCapacity,
  warmedClimate,
} from '../physics/equilibrium.ts';
import { isClear } from '../physics/rates.ts';
import { MIDNIGHT_STEPS, SNOW_NOON_STEPS } from '../physics/tuning.ts';
import { SNOW_LEVEL } from './frost.ts';
import { Pipeline } from './pipeline.ts';
import { COLDEST_WATER } from './settle.ts';
import type { Terrain } from './terrain.ts';

const { air, water, snow, lava, ice } = MATERIAL;
const USUAL_FREEZING = temperatureStep(0);

/** Whether two sets of laws make the same new chunks. */
export const makeSameChunks = (a: Laws, b: Laws): boolean =>
  a.acclimatised === b.acclimatised &&
  (!a.acclimatised || (a.warmth === b.warmth && a.freezingPoint === b.freezingPoint));

/** What holds for every column of a chunk. */
interface Setting {
  readonly terrain: Terrain;
  /** Whether a preset made the land. What a person or a task drew is given no snow. */
  readonly isNatural: boolean;
  readonly freezing: number;
  /** The layers, from the floor, that may change. */
  readonly layers: number;
}

/** The words of one column by height, as the terrain made them and as they will be. */
const made = new Uint32Array(256);
const rested = new Uint32Array(256);

/** The y of the block that stops the light. */
function surfaceOf({ terrain: { palette }, layers }: Setting): number {
  let y = layers - 1;
  while (y > 0 && isClear(materialOf(made[y]), palette.get(materialOf(made[y])))) y--;
  return y;
}

/** Lays snow on a surface where it would outlast the noon sun, and clears what would not. */
function layOrClearSnow({ terrain: { shape }, isNatural, freezing }: Setting, surface: number, climate: number): void {
  const top = materialOf(made[surface]);
  const ground = top === snow ? surface - 1 : surface;
  const lasts = ambientTemperature(climate, ground, shape.seaLevel) + SNOW_NOON_STEPS < freezing;
  const isBare =
    top > ice && surface >= shape.seaLevel - 1 && surface + 1 < shape.height && materialOf(made[surface + 1]) === air;
  if (top === snow && !lasts) {
    made[surface] = blockWord(air, 0, IMPURITY.vapour, 0, airPressure(surface), 0);
  } else if (isNatural && lasts && isBare && surface > 0) {
    made[surface + 1] = blockWord(snow, SNOW_LEVEL, IMPURITY.vapour, 0, 0, 0);
  }
}

const wetnessOf = (word: number): number =>
  materialOf(word) === water ? MAX_AMOUNT : impurityOf(word) === IMPURITY.water ? amountOf(word) : 0;

/** The vapour that a cell of air holds at rest, now that it has this temperature step. A dry sky stays dry. */
function vapourAt({ shape }: Terrain, y: number, temperature: number): number {
  if (y > 0 && materialOf(made[y - 1]) !== air) return groundVapour(wetnessOf(rested[y - 1]), temperature);
  const hasDeck = amountOf(made[shape.cloudTop]) > 0;
  return hasDeck ? skyVapour(y, shape.cloudTop, temperature) : Math.min(amountOf(made[y]), vapourCapacity(temperature));
}

/**
 * Under cold land and sea it grows warmer by a step a block, which is as steep as ice and water rest, until it is above
 * freezing. That starts below the depth to which the night's chill reaches.
 */
function restTemperatures(setting: Setting, surface: number, before: number, climate: number): void {
  const { terrain, isNatural, freezing, layers } = setting;
  const { seaLevel } = terrain.shape;
  const chilledTo = Math.min(surface, seaLevel - 1) - MIDNIGHT_STEPS;
  for (let y = 0; y < layers; y++) {
    const word = made[y];
    const ambient = ambientTemperature(climate, y, seaLevel);
    const unheated = Math.max(ambient, Math.min(freezing + 1, ambient + chilledTo - y));
    const isHeated =
      temperatureOf(word) > Math.max(ambientTemperature(before, y, seaLevel), isNatural ? COLDEST_WATER : 0);
    const temperature = isHeated ? Math.max(unheated, temperatureOf(word)) : unheated;
    const was = materialOf(word);
    // A world begins at dawn, when water whose mean is the freezing point still has the night's ice on it.
    const isFrozen = temperature < freezing || (temperature === freezing && ambient === freezing && y > chilledTo + 1);
    const material = was === water || was === ice ? (isFrozen ? ice : water) : was;
    const amount = material === air ? vapourAt(terrain, y, temperature) : amountOf(word);
    rested[y] = blockWord(material, levelOf(word), impurityOf(word), amount, pressureOf(word), temperature);
  }
}

/** Ice weighs on what is under it and water does not, so either change of phase alters the pressures below. */
function restPressures({ terrain: { palette }, layers }: Setting): void {
  let load = 0;
  let depth = 0;
  for (let y = layers - 1; y >= 0; y--) {
    const word = rested[y];
    const material = materialOf(word);
    depth = material === water ? depth + 1 : 0;
    // Water under rock has the pressure of its aquifer, which is not known here and has not changed.
    const isKept = material === air || (material === water && load > 0 && materialOf(made[y]) === water);
    const pressure = isKept ? pressureOf(word) : Math.min(MAX_PRESSURE, material === water ? depth : load);
    rested[y] = blockWord(material, levelOf(word), impurityOf(word), amountOf(word), pressure, temperatureOf(word));
    if (material >= lava && !palette.get(material).clear) load++;
  }
}

const climates = new Uint8Array(LAYER_CELLS);

/** The layers up to the highest that is not all air, and two more: for new snow, and for the air that lies on it. */
function groundLayers(words: Uint32Array, height: number): number {
  let cell = height * LAYER_CELLS - 1;
  while (cell > 0 && materialOf(words[cell]) === air) cell--;
  return Math.min(height, Math.floor(cell / LAYER_CELLS) + 3);
}

function acclimatise(terrain: Terrain, laws: Laws, chunkX: number, chunkZ: number, words: Uint32Array): void {
  const isNatural = terrain instanceof Pipeline;
  const freezing = temperatureStep(laws.freezingPoint);
  const isUsual = laws.warmth === 0 && freezing === USUAL_FREEZING;
  // What was drawn is as its author wants it, in the climate that it was drawn for.
  if (isUsual && !isNatural) return;
  const { height, cloudTop } = terrain.shape;
  terrain.climate(chunkX, chunkZ, climates);
  let setting: Setting | undefined;
  for (let column = 0; column < LAYER_CELLS; column++) {
    const before = climates[column];
    if (isUsual && before > USUAL_FREEZING) continue;
    // Under the usual laws, the open sky is at rest already.
    setting ??= { terrain, isNatural, freezing, layers: isUsual ? groundLayers(words, height) : height };
    const { layers } = setting;
    for (let y = 0; y < layers; y++) made[y] = words[y * LAYER_CELLS + column];
    made[cloudTop] = words[cloudTop * LAYER_CELLS + column];
    const climate = warmedClimate(before, laws);
    const surface = surfaceOf(setting);
    layOrClearSnow(setting, surface, climate);
    restTemperatures(setting, surface, before, climate);
    restPressures(setting);
    for (let y = 0; y < layers; y++) words[y * LAYER_CELLS + column] = rested[y];
  }
}

/** The same terrain, with each chunk at rest for the laws that hold when it is made. */
export function acclimatised(terrain: Terrain, lawsNow: () => Laws): Terrain {
  return {
    shape: terrain.shape,
    palette: terrain.palette,
    reseed: (seed) => terrain.reseed(seed),
    climate: (chunkX, chunkZ, steps) => terrain.climate(chunkX, chunkZ, steps),
    biome: (x, z) => terrain.biome(x, z),
    generate(chunkX, chunkZ, words) {
      terrain.generate(chunkX, chunkZ, words);
      if (lawsNow().acclimatised) acclimatise(terrain, lawsNow(), chunkX, chunkZ, words);
    },
  };
}
