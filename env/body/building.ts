/** Digging blocks out and putting them down. */

import {
  amountOf,
  blockWord,
  hasLevels,
  isGas,
  MAX_AMOUNT,
  materialOf,
  temperatureOf,
  WATER_UNITS,
  waterOf,
} from '../../sim/block.ts';
import { MATERIAL } from '../../sim/materials.ts';
import { UNDIGGABLE } from '../../sim/palette.ts';
import type { Planet } from '../../sim/planet.ts';
import { temperatureStep } from '../../sim/temperature.ts';
import { wrap } from '../torus.ts';
import { AIM, RESULT } from './actions.ts';
import { type Body, ITEM, type Item, MAX_STACK } from './body.ts';
import { airWord, displace, groundedAim } from './fluids.ts';
import { isOpen } from './movement.ts';
import { BUILDING_BLOCKS, canAfford, nextBlock, pay, type Recipe } from './recipes.ts';

const { lava: LAVA, ice: ICE, wheat_seedling: SEEDLING } = MATERIAL;

export function dig(planet: Planet, body: Body, aim: number): number {
  const x = body.aimX(aim);
  const y = body.aimY(aim);
  const z = body.aimZ(aim);
  const hardness = planet.palette.hardness[planet.materialAt(x, y, z)];
  if (hardness === UNDIGGABLE) return RESULT.no_target;
  if (hardness > body.pickaxe) return RESULT.needs_tool;

  const word = planet.word(x, y, z);
  const material = materialOf(word);
  const { yields, sourceCelsius } = planet.palette.get(material);
  // A fire takes its heat with it.
  const temperature = sourceCelsius ? planet.temperatureAt(body.x, body.y, body.z) : temperatureOf(word);
  const hole = airWord(y, hasLevels(material) ? amountOf(word) : 0, temperature);
  planet.exchange(x, y, z, hole);
  body.dampness += waterOf(word) - waterOf(hole);
  if (yields !== undefined) {
    const item = ITEM[yields as Item];
    body.items[item] = Math.min(MAX_STACK, body.items[item] + 1);
  }
  body.touch(material, x, y, z);
  return RESULT.ok;
}

/** Whether a block may go in the cell at an aim, as far as can be seen. */
export function canBuildAt(planet: Planet, body: Body, aim: number): boolean {
  const x = body.aimX(aim);
  const y = body.aimY(aim);
  const z = body.aimZ(aim);
  const material = planet.materialAt(x, y, z);
  if (material > ICE || material === LAVA || !isOpen(planet, x, y, z)) return false;
  return aim !== AIM.here || isOpen(planet, x, y + 1, z);
}

function isOccupied(planet: Planet, bodies: readonly Body[], builder: Body, x: number, y: number, z: number): boolean {
  return bodies.some(
    (other) =>
      other !== builder &&
      !other.terminated &&
      other.y === y &&
      other.x === wrap(x, planet.width) &&
      other.z === wrap(z, planet.depth),
  );
}

function build(planet: Planet, bodies: readonly Body[], body: Body, aim: number, material: number, amount = 0): number {
  const x = body.aimX(aim);
  const y = body.aimY(aim);
  const z = body.aimZ(aim);
  if (!canBuildAt(planet, body, aim) || isOccupied(planet, bodies, body, x, y, z)) return RESULT.blocked;
  const { sourceCelsius } = planet.palette.get(material);
  const temperature = sourceCelsius ? temperatureStep(sourceCelsius) : planet.temperatureAt(x, y, z);
  const word = blockWord(material, 0, planet.palette.ownImpurity(material), amount, 0, temperature);
  if (!displace(planet, x, y, z, word)) return RESULT.no_room;
  body.touch(material, x, y, z);
  return RESULT.ok;
}

export function place(planet: Planet, bodies: readonly Body[], body: Body, chosenAim: number): number {
  const block = nextBlock(body);
  if (block < 0) return RESULT.needs_items;
  const { item, material } = BUILDING_BLOCKS[block];
  const soilHeld = body.items[ITEM.dirt] + body.items[ITEM.sand];
  const moisture = planet.palette.get(material).porous
    ? Math.min(MAX_AMOUNT, Math.floor(body.dampness / (soilHeld * WATER_UNITS.soilStep)))
    : 0;
  const aim = groundedAim(planet, body, chosenAim);
  const result = build(planet, bodies, body, aim, material, moisture);
  if (result !== RESULT.ok) return result;
  body.items[item]--;
  body.dampness -= moisture * WATER_UNITS.soilStep;
  if (aim === AIM.here) body.y++;
  return result;
}

/** Whether the cell ahead suits a table, a fire or a seedling: a seedling needs soil, and none stands in water. */
export function canSetUp(planet: Planet, body: Body, material: number): boolean {
  const x = body.aimX(AIM.ahead);
  const z = body.aimZ(AIM.ahead);
  const ahead = planet.materialAt(x, body.y, z);
  if (material === SEEDLING)
    return isGas(ahead) && planet.palette.get(planet.materialAt(x, body.y - 1, z)).porous === true;
  return ahead !== MATERIAL.water && canBuildAt(planet, body, AIM.ahead);
}

export function setUp(planet: Planet, bodies: readonly Body[], body: Body, recipe: Recipe, material: number): number {
  if (!canAfford(body, recipe)) return RESULT.needs_items;
  if (!canSetUp(planet, body, material)) return RESULT.blocked;
  const result = build(planet, bodies, body, AIM.ahead, material);
  if (result === RESULT.ok) pay(body, recipe);
  return result;
}
