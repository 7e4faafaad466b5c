/** A pool of lava, to be quenched into obsidian. */
import { BED, type Module, tile } from '../generator/module.ts';

const LAVA = tile('L', BED, ['lava']);
/** The levels that quench a block, with those that boil away on it. */
const LEVELS_PER_BLOCK = 10;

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
    // To ask for no lava would not do, since sand sinks through it and pushes it out.
    site.ask({ region: 'pool', measure: 'count', material: 'obsidian', atLeast: length * width });
    site.use(LEVELS_PER_BLOCK * length * width);
    return length;
  },
};
