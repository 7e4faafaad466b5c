/** A hot pan with no roof. Its steam rises away until a block is put over it. */
import { BED, BLOCKS, type Module, tile } from '../generator/module.ts';
import { layStove, ROOF } from '../generator/stove.ts';

const PAN = tile('k', BED - 1, ['campfire']);

export const chimney: Module = {
  name: 'chimney',
  role: 'sink',
  work: 'chore',
  steps: 180,
  isHot: true,
  lay(site) {
    site.give(...BLOCKS);
    site.job('place', site.cell(1, 0, ROOF));
    return layStove(site, PAN);
  },
};
