/** A pile of sand stops the channel. Whatever is dug from its foot, the rest falls into the gap. */
import { GROUND, type Module, tile } from '../generator/module.ts';

const PILES = [2, 3].map((blocks) => tile('s', GROUND + blocks - 1, new Array(blocks).fill('sand')));
const SOAKED = 15;

export const landslide: Module = {
  name: 'landslide',
  role: 'link',
  work: 'gate',
  steps: 20,
  lay(site) {
    site.put(site.random.pick(PILES), 0, 0);
    site.job('dig', site.cell(0, 0));
    site.use(SOAKED);
    return 1;
  },
};
