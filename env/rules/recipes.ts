/** What a body can make, one row each. */

/** It has exactly one of `builds`, `gives` and `upgrades`. */
export interface Recipe {
  readonly name: string;
  /** The action that makes it. One that no row of actions has is added. Only grades of one tool may share it. */
  readonly action: string;
  /** The counts of the items that it uses up. */
  readonly cost: Readonly<Record<string, number>>;
  /** The materials that must be in the 3 x 3 x 3 cells around the body. */
  readonly near?: readonly string[];
  /** The material that it puts in the cell ahead. */
  readonly builds?: string;
  /** Whether what it builds needs soil under it. */
  readonly onSoil?: boolean;
  /** The counts of the items that it makes. */
  readonly gives?: Readonly<Record<string, number>>;
  /** The grade of a tool that it makes, in place of the grade below. */
  readonly upgrades?: { readonly tool: 'pickaxe' | 'bucket'; readonly to: number };
}

const BY_TABLE = ['crafting_table'];

export const WOOD_FOR_A_FIRE = 2;

// biome-ignore format: one recipe a line
export const RECIPES = [
  { name: 'seedling', action: 'plant', cost: { seeds: 1 }, builds: 'wheat_seedling', onSoil: true },
  { name: 'table', action: 'place_table', cost: { wood: 2 }, builds: 'crafting_table' },
  { name: 'fire', action: 'light_fire', cost: { wood: WOOD_FOR_A_FIRE }, builds: 'campfire' },
  { name: 'wooden_pickaxe', action: 'craft_pickaxe', cost: { wood: 2 }, near: BY_TABLE, upgrades: { tool: 'pickaxe', to: 1 } },
  { name: 'stone_pickaxe', action: 'craft_pickaxe', cost: { wood: 1, stone: 3 }, near: BY_TABLE, upgrades: { tool: 'pickaxe', to: 2 } },
  { name: 'iron_pickaxe', action: 'craft_pickaxe', cost: { wood: 1, coal: 1, iron: 2 }, near: [...BY_TABLE, 'campfire'], upgrades: { tool: 'pickaxe', to: 3 } },
  { name: 'bucket', action: 'craft_bucket', cost: { wood: 3 }, near: BY_TABLE, upgrades: { tool: 'bucket', to: 1 } },
] as const satisfies readonly Recipe[];
