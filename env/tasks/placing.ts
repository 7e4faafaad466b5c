/** Helpers for laying out an episode. */

import { CELSIUS, MAX_TEMPERATURE } from '../../sim/blocks/temperature.ts';
import { blockWord, FULL_LEVEL, isGas, MAX_AMOUNT } from '../../sim/blocks/word.ts';
import { InputError } from '../../sim/input/errors.ts';
import { MATERIAL } from '../../sim/materials.ts';
import { airPressure, ambientTemperature } from '../../sim/physics/equilibrium.ts';
import type { Planet } from '../../sim/planet.ts';
import type { Body } from '../rules/body.ts';
import { DX, DZ } from '../rules/geometry.ts';
import { BLOCKED, isOpen, landingY, SAFE_FALL, stepY } from '../rules/movement.ts';
import type { Scene } from './task.ts';

/** The y of the highest cell of a column that is neither air nor a plant. */
export function groundY(planet: Planet, x: number, z: number): number {
  let y = planet.height - 1;
  while (y >= 0 && planet.palette.airy[planet.materialAt(x, y, z)] === 1) y--;
  return y;
}

function checkField(name: string, value: number, least: number, most: number): void {
  if (Number.isInteger(value) && value >= least && value <= most) return;
  throw new InputError(`restingWord: ${name} must be a whole number from ${least} to ${most}, not ${value}`);
}

/** Packs a block of a material's number, at the climate's temperature there unless a step is given. It is full and dry. */
export function restingWord(
  planet: Planet,
  x: number,
  y: number,
  z: number,
  material: number,
  fields: { level?: number; amount?: number; temperature?: number } = {},
): number {
  const { level = FULL_LEVEL, amount = 0 } = fields;
  const temperature = fields.temperature ?? ambientTemperature(planet.climateAt(x, z), y, planet.shape.seaLevel);
  checkField('level', level, 1, FULL_LEVEL);
  checkField('amount', amount, 0, MAX_AMOUNT);
  checkField('temperature', temperature, 0, MAX_TEMPERATURE);
  if (!planet.palette.materials[material]) {
    throw new InputError(`restingWord: ${material} is no material's number; take it from planet.palette.id(name)`);
  }
  return blockWord(
    material,
    level,
    planet.palette.ownImpurity(material),
    amount,
    isGas(material) ? airPressure(y) : 0,
    temperature,
  );
}

/** Sets every block of a box, from its lowest north-west corner, to one packed block. */
export function fillBox(
  planet: Planet,
  x0: number,
  y0: number,
  z0: number,
  sizeX: number,
  sizeY: number,
  sizeZ: number,
  word: number,
): void {
  for (let y = y0; y < y0 + sizeY; y++) {
    for (let z = z0; z < z0 + sizeZ; z++) for (let x = x0; x < x0 + sizeX; x++) planet.setWord(x, y, z, word);
  }
}

const SPAWN_ATTEMPTS = 4096;
const SPAWN_MAX_CELSIUS = 80;

function canStepOff(planet: Planet, x: number, y: number, z: number, facing: number): boolean {
  const entry = stepY(planet, x, y, z, facing);
  return entry !== BLOCKED && entry - landingY(planet, x + DX[facing], entry, z + DZ[facing]) <= SAFE_FALL;
}

/** The y at which a body can safely start in a column: on soil or rock, with a way off. -1 if there is none. */
export function dryStandY(planet: Planet, x: number, z: number): number {
  let y = planet.height - 1;
  // A planet may have a roof.
  while (y > 0 && !isOpen(planet, x, y, z)) y--;
  y = landingY(planet, x, y, z);
  const here = planet.materialAt(x, y, z);
  const floor = planet.materialAt(x, y - 1, z);
  if (y === 0 || here === MATERIAL.water || here === MATERIAL.lava || floor === MATERIAL.ice) return -1;
  // A body does not start on what insulates (wood, leaves and glass), which keeps it off the tops of trees.
  const { insulates, sourceCelsius } = planet.palette.get(floor);
  if (insulates || sourceCelsius || CELSIUS[planet.temperatureAt(x, y, z)] > SPAWN_MAX_CELSIUS) return -1;
  return DX.some((_, facing) => canStepOff(planet, x, y, z, facing)) ? y : -1;
}

/** Puts a body on dry ground anywhere on the planet, facing any way. */
export function standOnDryGround({ planet, random }: Pick<Scene, 'planet' | 'random'>, body: Body): void {
  for (let attempt = 0; attempt < SPAWN_ATTEMPTS; attempt++) {
    const x = random.int(planet.width);
    const z = random.int(planet.depth);
    const y = dryStandY(planet, x, z);
    if (y < 0) continue;
    Object.assign(body, { x, y, z, facing: random.int(4) });
    return;
  }
  throw new InputError('this planet has no dry ground to start on; choose another seed or other planet options');
}
