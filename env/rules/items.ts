/** What a body can carry, one row each. Digging a material gives the item that the material `yields`. */
import { namesOf, numbered } from './table.ts';

export interface Item {
  readonly name: string;
  /** The material that the `place` actions make of it. Of the items that a body holds, they use the lowest `rank`. */
  readonly places?: { readonly material: string; readonly rank: number };
}

/** The most that a body holds of each item. What is dug beyond it is lost, except for its water. */
export const MAX_STACK = 99;

export const ITEMS = [
  { name: 'dirt', places: { material: 'dirt', rank: 2 } },
  { name: 'sand', places: { material: 'sand', rank: 3 } },
  { name: 'stone', places: { material: 'cobblestone', rank: 1 } },
  { name: 'wood', places: { material: 'oak_planks', rank: 4 } },
  { name: 'coal' },
  { name: 'iron' },
  { name: 'gold' },
  { name: 'redstone' },
  { name: 'diamond' },
  { name: 'lapis' },
  { name: 'emerald' },
  { name: 'quartz' },
  { name: 'seeds' },
  { name: 'food' },
] as const satisfies readonly Item[];

export type ItemName = (typeof ITEMS)[number]['name'];
export const ITEM = numbered(namesOf(ITEMS));
