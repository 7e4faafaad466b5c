/** A niche high in the wall of a pit. Only a body that floats in the flooded pit can climb in. */
import { BED, GROUND, type Module, tile } from '../generator/module.ts';

const PIT = tile('p', BED - 3, ['basin_marker']);
const NICHE = tile('n', GROUND, ['bricks', 'air', 'plot_marker']);
/** So many levels float a body within a step of the niche. */
const LEVELS = 96;

export const grotto: Module = {
  name: 'grotto',
  role: 'sink',
  work: 'finale',
  steps: 45,
  isThirsty: true,
  lay(site) {
    const [u, v] = site.random.pick([
      [0, 0],
      [1, 1],
    ]);
    site.put(NICHE, u, v);
    site.put(PIT, 1, 0);
    site.region('niche', site.cell(u, v, BED), site.cell(u, v, BED));
    site.region('pit', site.cell(1, 0, BED - 2), site.cell(1, 0, BED));
    site.ask({ region: 'niche', measure: 'bodies', atLeast: 1 });
    // Or a body could climb in on blocks of its own.
    site.ask({ region: 'pit', measure: 'water', atLeast: LEVELS });
    site.job('wait', site.cell(1, 0, BED - 1));
    site.job('enter', site.cell(u, v, BED));
    site.use(LEVELS);
    return 2;
  },
};
