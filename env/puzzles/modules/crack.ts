/** A shaft in the floor of the channel swallows all the water, until a block is put in its mouth. */
import { BED, BLOCKS, type Module, SHAFT } from '../generator/module.ts';

/** The levels that are lost before a quick body is there. */
const LOST = 30;

export const crack: Module = {
  name: 'crack',
  role: 'link',
  work: 'leak',
  steps: 15,
  lay(site) {
    site.put(SHAFT, 0, 0);
    site.give(...BLOCKS);
    site.job('place', site.cell(0, 0, BED));
    site.use(LOST);
    return 1;
  },
};
