/** A gap in the floor of the channel drains sideways. Sand hangs above it on a pane of glass, and falls in if that goes. */
import { BED, GROUND, type Module, tile } from '../generator/module.ts';

const HOPPER = tile('g', GROUND + 2, ['sand', 'glass', 'air', 'air']);
/** A shaft under a lid, which is part of the bank. */
const CULVERT = tile('u', GROUND, ['bricks', ...new Array(BED).fill('air')]);
const LOST = 45;

export const hopper: Module = {
  name: 'hopper',
  role: 'link',
  work: 'leak',
  steps: 15,
  lay(site) {
    site.put(HOPPER, 0, 0);
    site.put(CULVERT, 0, 1);
    site.job('dig', site.cell(0, 0, GROUND + 1));
    site.use(LOST);
    return 1;
  },
};
