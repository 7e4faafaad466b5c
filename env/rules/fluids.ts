/** Drinking, the bucket, and making room in a cell. No unit of water is made or lost here. */
import {
  amountOf,
  blockWord,
  FULL_LEVEL,
  IMPURITY,
  isGas,
  levelOf,
  MAX_AMOUNT,
  materialOf,
  pressureOf,
  temperatureOf,
} from '../../sim/blocks/word.ts';
import { MATERIAL } from '../../sim/materials.ts';
import { airPressure } from '../../sim/physics/equilibrium.ts';
import type { Planet } from '../../sim/planet.ts';
import type { ActionResult } from './action-results.ts';
import { type Body, DRINK_LEVELS } from './body.ts';
import { AIM, DX, DZ } from './geometry.ts';
import { isOpen } from './movement.ts';
import { VITAL_RATES } from './vitals.ts';

const { air: AIR, water: WATER, ice: ICE } = MATERIAL;

/** Where a body drinks and scoops, in order of preference. */
export const WATER_AIMS = [AIM.ahead, AIM.ahead_below, AIM.here, AIM.below];

/** The first aim with at least so many levels of water, or -1. */
export function waterInReach(planet: Planet, body: Body, levels: number): number {
  for (let i = 0; i < WATER_AIMS.length; i++) {
    const aim = WATER_AIMS[i];
    const x = body.aimX(aim);
    const y = body.aimY(aim);
    const z = body.aimZ(aim);
    if (planet.materialAt(x, y, z) === WATER && planet.levelAt(x, y, z) >= levels) return aim;
  }
  return -1;
}

/** The temperature step of two lots of water together. */
const mixed = (levels: number, step: number, moreLevels: number, moreStep: number): number =>
  Math.round((levels * step + moreLevels * moreStep) / (levels + moreLevels));

export const airWord = (y: number, vapour: number, temperature: number): number =>
  blockWord(AIR, 0, IMPURITY.vapour, vapour, airPressure(y), temperature);

/** Levels of water, snow or ice that a cell can still take. */
export function roomFor(planet: Planet, material: number, x: number, y: number, z: number): number {
  const present = planet.materialAt(x, y, z);
  if (isGas(present)) return y < planet.height ? FULL_LEVEL : 0;
  return present === material ? FULL_LEVEL - planet.levelAt(x, y, z) : 0;
}

function addLevels(planet: Planet, x: number, y: number, z: number, material: number, levels: number, step: number) {
  const word = planet.word(x, y, z);
  const level = levelOf(word);
  const pressure = level > 0 ? pressureOf(word) : 0;
  const temperature = mixed(level, temperatureOf(word), levels, step);
  planet.exchange(x, y, z, blockWord(material, level + levels, IMPURITY.vapour, amountOf(word), pressure, temperature));
}

/** Takes up to `wanted` levels from the water at an aim, and returns how many it got. */
function takeWater(planet: Planet, body: Body, aim: number, wanted: number): number {
  const x = body.aimX(aim);
  const y = body.aimY(aim);
  const z = body.aimZ(aim);
  const word = planet.word(x, y, z);
  const taken = Math.min(wanted, levelOf(word));
  const left = levelOf(word) - taken;
  const rest =
    left > 0
      ? blockWord(WATER, left, IMPURITY.vapour, amountOf(word), pressureOf(word), temperatureOf(word))
      : airWord(y, amountOf(word), temperatureOf(word));
  planet.exchange(x, y, z, rest);
  body.touch(WATER, x, y, z);
  return taken;
}

export function drink(planet: Planet, body: Body): ActionResult {
  const aim = waterInReach(planet, body, DRINK_LEVELS);
  if (aim >= 0) takeWater(planet, body, aim, DRINK_LEVELS);
  else if (body.bucketLevel >= DRINK_LEVELS) body.bucketLevel -= DRINK_LEVELS;
  else return 'no_target';
  body.drinks++;
  body.thirst = Math.max(0, body.thirst - VITAL_RATES.drinkRelief);
  return 'ok';
}

export function scoop(planet: Planet, body: Body): ActionResult {
  if (body.bucket === 0) return 'needs_tool';
  if (body.bucketLevel === FULL_LEVEL) return 'no_room';
  const aim = waterInReach(planet, body, 1);
  if (aim < 0) return 'no_target';
  const step = planet.temperatureAt(body.aimX(aim), body.aimY(aim), body.aimZ(aim));
  const taken = takeWater(planet, body, aim, FULL_LEVEL - body.bucketLevel);
  body.bucketTemperature = mixed(body.bucketLevel, body.bucketTemperature, taken, step);
  body.bucketLevel += taken;
  return 'ok';
}

/** On solid ground, what is poured or placed below goes in the body's own cell. */
export const groundedAim = (planet: Planet, body: Body, aim: number): number =>
  aim === AIM.below && !isOpen(planet, body.x, body.y - 1, body.z) ? AIM.here : aim;

export function canPour(planet: Planet, body: Body, chosenAim: number): boolean {
  const aim = groundedAim(planet, body, chosenAim);
  return roomFor(planet, WATER, body.aimX(aim), body.aimY(aim), body.aimZ(aim)) > 0;
}

/** Pours as much as the cell takes; the rest stays in the bucket. */
export function pour(planet: Planet, body: Body, chosenAim: number): ActionResult {
  if (body.bucketLevel === 0) return body.bucket === 0 ? 'needs_tool' : 'needs_items';
  const aim = groundedAim(planet, body, chosenAim);
  const x = body.aimX(aim);
  const y = body.aimY(aim);
  const z = body.aimZ(aim);
  const levels = Math.min(body.bucketLevel, roomFor(planet, WATER, x, y, z));
  if (levels === 0) return 'no_room';
  addLevels(planet, x, y, z, WATER, levels, body.bucketTemperature);
  body.bucketLevel -= levels;
  body.touch(WATER, x, y, z);
  return 'ok';
}

/** The cells that take what a block pushes out: up through the same fluid to the air, then the four sides. */
function outlets(planet: Planet, material: number, x: number, y: number, z: number): [number, number, number][] {
  const cells: [number, number, number][] = [];
  for (let above = y + 1; above < planet.height; above++) {
    cells.push([x, above, z]);
    if (isGas(material) || planet.materialAt(x, above, z) !== material) break;
  }
  for (let side = 0; side < 4; side++) cells.push([x + DX[side], y, z + DZ[side]]);
  return cells.filter((cell) => planet.materialAt(...cell) <= ICE);
}

/**
 * Puts `solid` in a cell of air, water, snow or ice, and moves its levels and its vapour to the cells around.
 * Returns false, having changed nothing, if they do not fit.
 */
export function displace(planet: Planet, x: number, y: number, z: number, solid: number): boolean {
  const word = planet.word(x, y, z);
  const material = materialOf(word);
  const cells = outlets(planet, material, x, y, z);
  let levels = levelOf(word);
  let vapour = amountOf(word);
  const levelRoom = cells.reduce((sum, cell) => sum + roomFor(planet, material, ...cell), 0);
  const vapourRoom = cells.reduce((sum, cell) => sum + MAX_AMOUNT - planet.amountAt(...cell), 0);
  if (levels > levelRoom || vapour > vapourRoom) return false;

  for (const cell of cells) {
    const movedLevels = Math.min(levels, roomFor(planet, material, ...cell));
    if (movedLevels > 0) addLevels(planet, ...cell, material, movedLevels, temperatureOf(word));
    levels -= movedLevels;
    const movedVapour = Math.min(vapour, MAX_AMOUNT - planet.amountAt(...cell));
    if (movedVapour > 0) planet.exchange(...cell, withMoreVapour(planet.word(...cell), movedVapour));
    vapour -= movedVapour;
  }
  planet.exchange(x, y, z, solid);
  return true;
}

function withMoreVapour(word: number, steps: number): number {
  const amount = amountOf(word) + steps;
  return blockWord(materialOf(word), levelOf(word), IMPURITY.vapour, amount, pressureOf(word), temperatureOf(word));
}
