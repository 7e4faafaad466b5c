/** A lower branch of the channel leads to a shaft, and takes the water until it is dammed. */
import { FULL_LEVEL } from '../../../sim/blocks/word.ts';
import { BED, BLOCKS, GROUND, type Module, SHAFT, tile } from '../generator/module.ts';

const JUNCTION = tile('y', BED - 1);
/** The branch runs under the bank, so that no water can pass over a dam there. */
const CULVERT = tile('j', GROUND, ['bricks', 'air']);
/** The levels that are lost before a quick body is there. */
const LOST = 45;

export const fork: Module = {
  name: 'fork',
  role: 'link',
  work: 'leak',
  steps: 25,
  lay(site) {
    const length = site.random.between(1, 2);
    site.put(JUNCTION, 0, 0);
    site.put(CULVERT, 0, 1, 1, length);
    site.put(SHAFT, 0, 1 + length);
    site.give(...BLOCKS);
    site.job('place', site.cell(0, 1, BED));
    site.use(LOST + FULL_LEVEL);
    return 1;
  },
};
