/**
 * The land that the two sinks of steam share: a pan among buried fires, which water enters under a lintel. The rim
 * keeps the steam from drifting away, and steps lead up to the roof.
 */
import { bricks, GROUND, type Site, type Tile, tile } from './module.ts';

/** The y of the roof. The hood is two blocks high, since the thickest steam, at the top, rains back and is no cloud. */
export const ROOF = GROUND + 3;

const RIM = tile('R', GROUND + 1, [...bricks(2), 'campfire']);
const STEP = tile('T', GROUND + 1, bricks(2));
const LANDING = tile('S', GROUND + 2, [...bricks(3), 'campfire']);
const LINTEL = tile('r', GROUND + 1, ['bricks', 'air', 'campfire']);
/** The levels that boil away. */
const LEVELS = 25;

/** Asks for cloud in the hood, and gives the length. The pan is at `u` = 1. */
export function layStove(site: Site, pan: Tile): number {
  site.put(LANDING, 0, 0);
  site.put(STEP, 0, 1);
  for (const v of [-1, 1]) site.put(RIM, 1, v);
  site.put(pan, 1, 0);
  site.put(LINTEL, 2, 0);
  site.region('hood', site.cell(1, 0, ROOF - 2), site.cell(1, 0, ROOF - 1));
  site.ask({ region: 'hood', measure: 'count', material: 'cloud', atLeast: 1 });
  site.use(LEVELS);
  return 3;
}
