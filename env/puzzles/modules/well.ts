/** Two caps of clay lie over water. A tank feeds one, which only its pressure and its pipe tell from the other. */
import { FULL_LEVEL } from '../../../sim/blocks/word.ts';
import { BED, bricks, CAP, CHANNEL, GROUND, type Module, tile } from '../generator/module.ts';

const WALL_TOP = GROUND + 2;
const WALL = tile('H', WALL_TOP, bricks(4));
const PIPE = tile('=', WALL_TOP, [...bricks(4), 'water']);
const TANK_COLUMNS = 4;

export const well: Module = {
  name: 'well',
  role: 'source',
  work: 'gate',
  steps: 25,
  lay(site) {
    site.put(CHANNEL, 0, 0);
    site.put(CAP, 0, -1);
    site.put(CAP, 0, 1);
    site.job('dig', site.cell(0, 1, BED));
    site.use(FULL_LEVEL);
    const water = Math.ceil(site.ration(TANK_COLUMNS) / TANK_COLUMNS);
    if (water > (WALL_TOP - BED) * FULL_LEVEL) site.refuse();
    site.put(WALL, 1, -1, 1, 2);
    site.put(PIPE, 1, 1);
    site.put(WALL, 1, 2, 4);
    site.put(WALL, 2, -1, 3);
    site.put(WALL, 4, 0, 1, 2);
    const tank = tile('~', BED, [], { water });
    site.put(tank, 2, 0, 2);
    site.put(tank, 3, 1);
    site.put(tile('v', BED - 2, [], { water: water + 2 * FULL_LEVEL }), 2, 1);
    return 5;
  },
};
