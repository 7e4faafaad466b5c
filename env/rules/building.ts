/** Digging blocks out and putting them down. */

import { temperatureStep } from '../../sim/blocks/temperature.ts';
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
} from '../../sim/blocks/word.ts';
import { MATERIAL } from '../../sim/materials.ts';
import { UNDIGGABLE } from '../../sim/palette.ts';
import type { Planet } from '../../sim/planet.ts';
import type { Scene } from '../tasks/task.ts';
import type { ActionResult } from './action-results.ts';
import type { Body } from './body.ts';
import { airWord, displace, groundedAim } from './fluids.ts';
import { AIM } from './geometry.ts';
import { MAX_STACK } from './items.ts';
import { isOpen } from './movement.ts';
import type { BuildingBlock } from './rules.ts';
import { wrap } from './torus.ts';

const { lava: LAVA, ice: ICE } = MATERIAL;

export const canDig = (planet: Planet, body: Body, aim: number): boolean =>
  planet.palette.hardness[planet.materialAt(body.aimX(aim), body.aimY(aim), body.aimZ(aim))] <= body.pickaxe;

export function dig({ planet, rules }: Scene, body: Body, aim: number): ActionResult {
  const x = body.aimX(aim);
  const y = body.aimY(aim);
  const z = body.aimZ(aim);
  const hardness = planet.palette.hardness[planet.materialAt(x, y, z)];
  if (hardness === UNDIGGABLE) return 'no_target';
  if (hardness > body.pickaxe) return 'needs_tool';

  const word = planet.word(x, y, z);
  const material = materialOf(word);
  const { yields, sourceCelsius } = planet.palette.get(material);
  // A fire takes its heat with it.
  const temperature = sourceCelsius ? planet.temperatureAt(body.x, body.y, body.z) : temperatureOf(word);
  const hole = airWord(y, hasLevels(material) ? amountOf(word) : 0, temperature);
  planet.exchange(x, y, z, hole);
  body.dampness += waterOf(word) - waterOf(hole);
  if (yields !== undefined) {
    const item = rules.item[yields];
    body.items[item] = Math.min(MAX_STACK, body.items[item] + 1);
  }
  body.touch(material, x, y, z);
  return 'ok';
}

/** Whether a block may go in the cell at an aim, as far as can be seen. */
function canBuildAt(planet: Planet, body: Body, aim: number): boolean {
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

function build({ planet, bodies }: Scene, body: Body, aim: number, material: number, amount = 0): ActionResult {
  const x = body.aimX(aim);
  const y = body.aimY(aim);
  const z = body.aimZ(aim);
  if (!canBuildAt(planet, body, aim) || isOccupied(planet, bodies, body, x, y, z)) return 'blocked';
  const { sourceCelsius } = planet.palette.get(material);
  const temperature = sourceCelsius ? temperatureStep(sourceCelsius) : planet.temperatureAt(x, y, z);
  const word = blockWord(material, 0, planet.palette.ownImpurity(material), amount, 0, temperature);
  if (!displace(planet, x, y, z, word)) return 'no_room';
  body.touch(material, x, y, z);
  return 'ok';
}

/** What the `place` actions would put down, if the body holds any such thing. */
export function nextBlock({ rules: { buildingBlocks } }: Scene, body: Body): BuildingBlock | undefined {
  for (let i = 0; i < buildingBlocks.length; i++) if (body.items[buildingBlocks[i].item] > 0) return buildingBlocks[i];
}

export const canPlace = (planet: Planet, body: Body, aim: number): boolean =>
  canBuildAt(planet, body, groundedAim(planet, body, aim));

/** The moisture of each block of soil that a body holds, which share its dampness. */
function moistureOfSoil({ planet: { palette }, rules }: Scene, body: Body): number {
  let held = 0;
  for (const { item, material } of rules.buildingBlocks) {
    if (palette.get(palette.id(material)).porous) held += body.items[item];
  }
  return Math.min(MAX_AMOUNT, Math.floor(body.dampness / (held * WATER_UNITS.soilStep)));
}

export function place(scene: Scene, body: Body, chosenAim: number): ActionResult {
  const { planet } = scene;
  const block = nextBlock(scene, body);
  if (!block) return 'needs_items';
  const material = planet.palette.id(block.material);
  const moisture = planet.palette.get(material).porous ? moistureOfSoil(scene, body) : 0;
  const aim = groundedAim(planet, body, chosenAim);
  const result = build(scene, body, aim, material, moisture);
  if (result !== 'ok') return result;
  body.items[block.item]--;
  body.dampness -= moisture * WATER_UNITS.soilStep;
  if (aim === AIM.here) body.y++;
  return result;
}

/** Whether the cell ahead suits what a recipe builds, none of which stands in water. */
export function canBuildAhead(planet: Planet, body: Body, onSoil: boolean): boolean {
  const x = body.aimX(AIM.ahead);
  const z = body.aimZ(AIM.ahead);
  const ahead = planet.materialAt(x, body.y, z);
  if (onSoil) return isGas(ahead) && planet.palette.get(planet.materialAt(x, body.y - 1, z)).porous === true;
  return ahead !== MATERIAL.water && canBuildAt(planet, body, AIM.ahead);
}

export const buildAhead = (scene: Scene, body: Body, material: number): ActionResult =>
  build(scene, body, AIM.ahead, material);
