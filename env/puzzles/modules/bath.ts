/** A tub, to be filled and then warmed by a fire over it. */
import { WOOD_FOR_A_FIRE } from '../../rules/recipes.ts';
import { BED, GROUND, type Module, tile } from '../generator/module.ts';

const TUB = tile('t', BED, ['goal_marker']);

export const bath: Module = {
  name: 'bath',
  role: 'sink',
  work: 'chore',
  steps: 110,
  lay(site) {
    const levels = site.random.between(8, 12);
    site.put(TUB, 0, 0);
    site.region('tub', site.cell(0, 0), site.cell(0, 0));
    site.ask({ region: 'tub', measure: 'water', atLeast: levels });
    site.ask({ region: 'tub', measure: 'celsius', atLeast: 4 * site.random.between(10, 12) });
    site.give('wood', 2 * WOOD_FOR_A_FIRE);
    site.job('light', site.cell(0, 0, GROUND + 1));
    site.use(8 * levels);
    return 1;
  },
};
