/** Which actions may do something. It never rules out one that would, and looks only at cells beside the body. */
import { FULL_LEVEL } from '../../sim/block.ts';
import { MATERIAL } from '../../sim/materials.ts';
import type { Planet } from '../../sim/planet.ts';
import { canSwimDown, canSwimUp } from './act.ts';
import { ACTION, AIM } from './actions.ts';
import { type Body, DRINK_LEVELS, ITEM } from './body.ts';
import { canBuildAt, canSetUp } from './building.ts';
import { groundedAim, roomFor, waterInReach } from './fluids.ts';
import { canAfford, hasWorkplace, nextBlock, PICKAXES, RECIPES, type Recipe } from './recipes.ts';

function canPourAt(planet: Planet, body: Body, aim: number): boolean {
  return roomFor(planet, MATERIAL.water, body.aimX(aim), body.aimY(aim), body.aimZ(aim)) > 0;
}

function canPut(planet: Planet, body: Body, blind: boolean, recipe: Recipe, material: number): number {
  return +(canAfford(body, recipe) && (blind || canSetUp(planet, body, material)));
}

function canCraft(planet: Planet, body: Body, blind: boolean, recipe: Recipe): boolean {
  return canAfford(body, recipe) && (blind || hasWorkplace(planet, body, recipe));
}

function writeBuilding(planet: Planet, body: Body, blind: boolean, out: Uint8Array, at: number): void {
  const hasBlock = nextBlock(body) >= 0;
  for (let aim = AIM.ahead; aim <= AIM.above; aim++) {
    const possible = hasBlock && (blind || canBuildAt(planet, body, groundedAim(planet, body, aim)));
    out[at + ACTION.place_ahead + aim] = +possible;
  }
  for (let aim = AIM.ahead; aim <= AIM.below; aim++) {
    const possible = body.bucketLevel > 0 && (blind || canPourAt(planet, body, groundedAim(planet, body, aim)));
    out[at + ACTION.pour_ahead + aim] = +possible;
  }
}

/** `blind`: the observation does not show the cells within reach, so the mask goes by the inventory alone. */
export function writeMask(planet: Planet, body: Body, blind: boolean, out: Uint8Array, at: number): void {
  for (let action = ACTION.noop; action <= ACTION.turn; action++) out[at + action] = 1;
  // Most steps are taken on dry land, where nothing more need be asked about water.
  let wet = planet.materialAt(body.x, body.y, body.z) === MATERIAL.water;
  for (let aim = AIM.ahead; aim <= AIM.above; aim++) {
    const material = planet.materialAt(body.aimX(aim), body.aimY(aim), body.aimZ(aim));
    out[at + ACTION.dig_ahead + aim] = +(blind || planet.palette.hardness[material] <= body.pickaxe);
    wet ||= material === MATERIAL.water;
  }
  out[at + ACTION.swim_up] = +(blind || (wet && canSwimUp(planet, body)));
  out[at + ACTION.swim_down] = +(blind || (wet && canSwimDown(planet, body)));
  writeBuilding(planet, body, blind, out, at);

  const bucketHasRoom = body.bucket === 1 && body.bucketLevel < FULL_LEVEL;
  out[at + ACTION.scoop] = +(bucketHasRoom && (blind || (wet && waterInReach(planet, body, 1) >= 0)));
  out[at + ACTION.drink] = +(
    blind ||
    body.bucketLevel >= DRINK_LEVELS ||
    (wet && waterInReach(planet, body, DRINK_LEVELS) >= 0)
  );
  out[at + ACTION.eat] = +(body.items[ITEM.food] > 0);
  out[at + ACTION.plant] = canPut(planet, body, blind, RECIPES.seedling, MATERIAL.wheat_seedling);
  out[at + ACTION.place_table] = canPut(planet, body, blind, RECIPES.table, MATERIAL.crafting_table);
  out[at + ACTION.light_fire] = canPut(planet, body, blind, RECIPES.fire, MATERIAL.campfire);
  out[at + ACTION.craft_pickaxe] = +(
    body.pickaxe < PICKAXES.length && canCraft(planet, body, blind, PICKAXES[body.pickaxe])
  );
  out[at + ACTION.craft_bucket] = +(body.bucket === 0 && canCraft(planet, body, blind, RECIPES.bucket));
}
