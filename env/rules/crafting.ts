/** Turns recipes into the actions that make them. */
import type { Scene } from '../tasks/task.ts';
import type { ActionResult } from './action-results.ts';
import type { Action } from './actions.ts';
import type { Body } from './body.ts';
import { buildAhead, canBuildAhead } from './building.ts';
import { MAX_STACK } from './items.ts';
import { isNear } from './movement.ts';
import type { Recipe } from './recipes.ts';

type Counts = readonly (readonly [item: number, count: number])[];

/** A recipe with its items by number. */
type Making = Pick<Recipe, 'builds' | 'upgrades'> & {
  cost: Counts;
  gives: Counts;
  near: readonly string[];
  onSoil: boolean;
};

/** The recipe that applies. There is none for a body that already has the best grade of the tool. */
function choose(makings: readonly Making[], body: Body): Making | undefined {
  for (let i = 0; i < makings.length; i++) {
    const { upgrades } = makings[i];
    if (!upgrades || (upgrades.tool === 'pickaxe' ? body.pickaxe : body.bucket) === upgrades.to - 1) return makings[i];
  }
}

function canAfford(body: Body, { cost }: Making): boolean {
  for (let i = 0; i < cost.length; i++) if (body.items[cost[i][0]] < cost[i][1]) return false;
  return true;
}

/** What would stop a body from making it, or `ok`. */
function obstacle({ planet }: Scene, body: Body, making: Making, blind: boolean): ActionResult {
  const { gives, near, builds, onSoil } = making;
  if (!canAfford(body, making)) return 'needs_items';
  for (let i = 0; i < gives.length; i++) if (body.items[gives[i][0]] + gives[i][1] > MAX_STACK) return 'no_room';
  if (blind) return 'ok';
  for (let i = 0; i < near.length; i++) if (!isNear(planet, body, planet.palette.id(near[i]))) return 'needs_table';
  return builds === undefined || canBuildAhead(planet, body, onSoil) ? 'ok' : 'blocked';
}

function make(scene: Scene, body: Body, making: Making): ActionResult {
  let result = obstacle(scene, body, making, false);
  if (result === 'ok' && making.builds) result = buildAhead(scene, body, scene.planet.palette.id(making.builds));
  if (result !== 'ok') return result;
  for (const [item, count] of making.cost) body.items[item] -= count;
  for (const [item, count] of making.gives) body.items[item] += count;
  if (making.upgrades) body[making.upgrades.tool] = making.upgrades.to;
  return result;
}

/** An action for each that the recipes name, in the order of first mention. `item` numbers the items. */
export function craftingActions(recipes: readonly Recipe[], item: Readonly<Record<string, number>>): Action[] {
  const countsOf = (counts: Recipe['gives'] = {}): Counts =>
    Object.entries(counts).map(([name, count]) => [item[name], count]);
  return [...new Set(recipes.map(({ action }) => action))].map((name) => {
    const makings = recipes
      .filter(({ action }) => action === name)
      .map(({ cost, gives, near = [], builds, onSoil = false, upgrades }): Making => {
        return { cost: countsOf(cost), gives: countsOf(gives), near, builds, onSoil, upgrades };
      });
    return {
      name,
      allowed(scene, body, blind) {
        const making = choose(makings, body);
        return making !== undefined && obstacle(scene, body, making, blind) === 'ok';
      },
      perform(scene, body) {
        const making = choose(makings, body);
        return making ? make(scene, body, making) : 'no_room';
      },
    };
  });
}
