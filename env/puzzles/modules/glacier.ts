/** All the water is ice, round a hearth. A fire there melts it. */
import { FULL_LEVEL } from '../../../sim/blocks/word.ts';
import { CHANNEL, FIREWOOD, GROUND, ICE, type Module, tile } from '../generator/module.ts';

const HEARTH = tile('h', GROUND + 1, ['ice', 'air', 'plot_marker'], { celsius: [0] });
/** The ice beside and above the hearth. */
const BLOCKS_OF_ICE = 4;

export const glacier: Module = {
  name: 'glacier',
  role: 'source',
  work: 'gate',
  steps: 150,
  isCold: true,
  lay(site) {
    if (site.ration(9) > 1.15 * BLOCKS_OF_ICE * FULL_LEVEL) site.refuse();
    site.put(CHANNEL, 0, -1, 1, 3);
    site.put(HEARTH, 1, 0);
    site.put(ICE, 2, 0);
    for (const v of [-1, 1]) {
      site.put(ICE, 1, v);
      site.put(CHANNEL, 2, v);
    }
    site.give(...FIREWOOD);
    site.job('light', site.cell(1, 0));
    return 3;
  },
};
