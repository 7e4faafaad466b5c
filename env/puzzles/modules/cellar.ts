/** A plug in the bank, with a cellar behind it that must stay dry. */
import { BED, CHANNEL, CLAY, type Module, tile } from '../generator/module.ts';

const CELLAR = tile('x', BED - 1, ['hazard_marker']);

export const cellar: Module = {
  name: 'cellar',
  role: 'trap',
  steps: 0,
  lay(site) {
    site.put(CHANNEL, 0, 0);
    site.put(CLAY, 0, 1);
    site.put(CELLAR, 0, 2);
    site.region('cellar', site.cell(0, 2, BED), site.cell(0, 2, BED));
    site.ask({ never: { region: 'cellar', measure: 'water', atLeast: 8 } });
    return 1;
  },
};
