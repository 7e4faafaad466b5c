/** A hot pan under a roof of glass. Water boils on it, and its steam turns to cloud under the roof. */
import { type Module, tile } from '../generator/module.ts';
import { layStove, ROOF } from '../generator/stove.ts';

const PAN = tile('k', ROOF, ['glass', 'air', 'air', 'air', 'air', 'campfire']);

export const kettle: Module = {
  name: 'kettle',
  role: 'sink',
  steps: 160,
  isHot: true,
  lay: (site) => layStove(site, PAN),
};
