/** A pool of lava, to be quenched. */
import { BED, type Module, tile } from '../generator/module.ts';

const LAVA = tile('L', BED, ['lava']);
/** The levels that quench a block, with those that boil away on it. */
const LEVELS_PER_BLOCK = 20;

export const lava: Module = {
  name: 'lava',
  role: 'sink',
  steps: 25,
  isHot: true,
  lay(site) {
    const [length, width] = [site.random.between(1, 2), site.random.between(1, 3)];
    const left = -site.random.int(width);
    site.put(LAVA, 0, left, length, width);
    site.region('pool', site.cell(0, left, BED), site.cell(length - 1, left + width - 1, BED));
    site.ask({ region: 'pool', measure: 'count', material: 'lava', atMost: 0 });
    site.use(LEVELS_PER_BLOCK * (length * width + 2));
    return length;
  },
};
