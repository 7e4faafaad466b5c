/** What a body can make, and what it takes. */
import { MATERIAL } from '../../sim/materials.ts';
import { type Body, ITEM, type Item } from './body.ts';
import type { Ground } from './movement.ts';

export interface Recipe {
  /** Pairs of `ITEM` and count. */
  readonly cost: readonly (readonly [item: number, count: number])[];
  /** Materials that must be in the 3 x 3 x 3 cells around the body. */
  readonly near: readonly number[];
}

const recipe = (cost: Partial<Record<Item, number>>, ...near: number[]): Recipe => ({
  cost: Object.entries(cost).map(([item, count]) => [ITEM[item as Item], count]),
  near,
});

const { crafting_table: TABLE, campfire: FIRE } = MATERIAL;

export const RECIPES = {
  table: recipe({ wood: 2 }),
  fire: recipe({ wood: 2 }),
  seedling: recipe({ seeds: 1 }),
  bucket: recipe({ wood: 3 }, TABLE),
};

/** Wood, stone, iron. Each replaces the one before. */
export const PICKAXES: readonly Recipe[] = [
  recipe({ wood: 2 }, TABLE),
  recipe({ wood: 1, stone: 3 }, TABLE),
  recipe({ wood: 1, coal: 1, iron: 2 }, TABLE, FIRE),
];

/** What `place` puts down: the first of these that the body holds. */
export const BUILDING_BLOCKS: readonly { readonly item: number; readonly material: number }[] = [
  { item: ITEM.stone, material: MATERIAL.cobblestone },
  { item: ITEM.dirt, material: MATERIAL.dirt },
  { item: ITEM.sand, material: MATERIAL.sand },
  { item: ITEM.wood, material: MATERIAL.oak_planks },
];

/** The place in `BUILDING_BLOCKS` of the next block to be placed, or -1. */
export function nextBlock(body: Body): number {
  for (let i = 0; i < BUILDING_BLOCKS.length; i++) if (body.items[BUILDING_BLOCKS[i].item] > 0) return i;
  return -1;
}

export function canAfford(body: Body, { cost }: Recipe): boolean {
  for (let i = 0; i < cost.length; i++) if (body.items[cost[i][0]] < cost[i][1]) return false;
  return true;
}

export function pay(body: Body, { cost }: Recipe): void {
  for (const [item, count] of cost) body.items[item] -= count;
}

export function isNear(ground: Ground, { x, y, z }: Body, material: number): boolean {
  for (let dy = -1; dy <= 1; dy++) {
    for (let dz = -1; dz <= 1; dz++) {
      for (let dx = -1; dx <= 1; dx++) if (ground.materialAt(x + dx, y + dy, z + dz) === material) return true;
    }
  }
  return false;
}

export function hasWorkplace(ground: Ground, body: Body, { near }: Recipe): boolean {
  for (let i = 0; i < near.length; i++) if (!isNear(ground, body, near[i])) return false;
  return true;
}
