/** A tub, to be filled and then warmed by a fire over it. */
import { BED, FIREWOOD, GROUND, type Module, tile } from '../generator/module.ts';

const TUB = tile('t', BED, ['basin_marker']);

export const bath: Module = {
  name: 'bath',
  role: 'sink',
  work: 'chore',
  steps: 120,
  lay(site) {
    const levels = site.random.between(8, 12);
    site.put(TUB, 0, 0);
    site.region('tub', site.cell(0, 0), site.cell(0, 0));
    site.ask({ region: 'tub', measure: 'water', atLeast: levels });
    site.ask({ region: 'tub', measure: 'celsius', atLeast: 4 * site.random.between(10, 12) });
    site.give(...FIREWOOD);
    site.job('light', site.cell(0, 0, GROUND + 1));
    site.use(10 * levels);
    return 1;
  },
};
