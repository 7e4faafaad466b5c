/** A block of clay stops the channel. */
import { CLAY, type Module } from '../generator/module.ts';

export const plug: Module = {
  name: 'plug',
  role: 'link',
  work: 'gate',
  steps: 15,
  lay(site) {
    site.put(CLAY, 0, 0);
    site.job('dig', site.cell(0, 0));
    return 1;
  },
};
