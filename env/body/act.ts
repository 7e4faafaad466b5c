/** Carries out one action. */
import { MATERIAL } from '../../sim/materials.ts';
import type { Planet } from '../../sim/planet.ts';
import { wrap } from '../torus.ts';
import { ACTION, DX, DZ, RESULT } from './actions.ts';
import { type Body, ITEM } from './body.ts';
import { dig, place, setUp } from './building.ts';
import { drink, pour, scoop } from './fluids.ts';
import { BLOCKED, type Ground, isDeepWater, isOpen, stepY } from './movement.ts';
import { canAfford, hasWorkplace, PICKAXES, pay, RECIPES, type Recipe } from './recipes.ts';
import { VITALS } from './vitals.ts';

function walk(planet: Planet, body: Body, facing: number): number {
  body.facing = facing;
  const y = stepY(planet, body.x, body.y, body.z, facing);
  if (y === BLOCKED) return RESULT.blocked;
  body.x = wrap(body.x + DX[facing], planet.width);
  body.z = wrap(body.z + DZ[facing], planet.depth);
  body.y = y;
  return RESULT.ok;
}

export const canSwimUp = (ground: Ground, { x, y, z }: Body): boolean => isDeepWater(ground, x, y + 1, z);

export const canSwimDown = (ground: Ground, { x, y, z }: Body): boolean =>
  isDeepWater(ground, x, y, z) && isOpen(ground, x, y - 1, z);

function swim(body: Body, possible: boolean, rise: number): number {
  if (!possible) return RESULT.blocked;
  body.y += rise;
  return RESULT.ok;
}

function eat(body: Body): number {
  if (body.items[ITEM.food] === 0) return RESULT.needs_items;
  body.items[ITEM.food]--;
  body.hunger = Math.max(0, body.hunger - VITALS.mealRelief);
  return RESULT.ok;
}

/** `recipe` is absent when the body already has the best there is. */
function craft(planet: Planet, body: Body, tool: 'pickaxe' | 'bucket', recipe: Recipe | undefined): number {
  if (recipe === undefined) return RESULT.no_room;
  if (!canAfford(body, recipe)) return RESULT.needs_items;
  if (!hasWorkplace(planet, body, recipe)) return RESULT.needs_table;
  pay(body, recipe);
  body[tool]++;
  return RESULT.ok;
}

function perform(planet: Planet, bodies: readonly Body[], body: Body, action: number): number {
  if (action === ACTION.noop) return RESULT.ok;
  if (action <= ACTION.west) return walk(planet, body, action - ACTION.north);
  if (action >= ACTION.dig_ahead && action < ACTION.scoop) {
    if (action < ACTION.place_ahead) return dig(planet, body, action - ACTION.dig_ahead);
    if (action < ACTION.pour_ahead) return place(planet, bodies, body, action - ACTION.place_ahead);
    return pour(planet, body, action - ACTION.pour_ahead);
  }
  switch (action) {
    case ACTION.turn:
      body.facing = (body.facing + 1) & 3;
      return RESULT.ok;
    case ACTION.swim_up:
      return swim(body, canSwimUp(planet, body), 1);
    case ACTION.swim_down:
      return swim(body, canSwimDown(planet, body), -1);
    case ACTION.scoop:
      return scoop(planet, body);
    case ACTION.drink:
      return drink(planet, body);
    case ACTION.eat:
      return eat(body);
    case ACTION.plant:
      return setUp(planet, bodies, body, RECIPES.seedling, MATERIAL.wheat_seedling);
    case ACTION.place_table:
      return setUp(planet, bodies, body, RECIPES.table, MATERIAL.crafting_table);
    case ACTION.light_fire:
      return setUp(planet, bodies, body, RECIPES.fire, MATERIAL.campfire);
    case ACTION.craft_pickaxe:
      return craft(planet, body, 'pickaxe', PICKAXES[body.pickaxe]);
    default:
      return craft(planet, body, 'bucket', body.bucket === 0 ? RECIPES.bucket : undefined);
  }
}

/** `action` must be in range. `bodies` are all those in the world. */
export function act(planet: Planet, bodies: readonly Body[], body: Body, action: number): void {
  body.action = action;
  body.target = -1;
  body.result = perform(planet, bodies, body, action);
}
