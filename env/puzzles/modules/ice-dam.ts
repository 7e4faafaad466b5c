/** A block of ice stops the channel. It cannot be dug, and a fire on top of it melts it. */
import { FULL_LEVEL } from '../../../sim/blocks/word.ts';
import { FIREWOOD, GROUND, ICE, type Module } from '../generator/module.ts';

export const iceDam: Module = {
  name: 'ice_dam',
  role: 'link',
  work: 'gate',
  steps: 130,
  isCold: true,
  suits(chain) {
    const upstream = chain.slice(0, chain.indexOf(iceDam));
    // Warm meltwater would thaw it. Its own water would serve a small sink, with no need of the work upstream.
    if (upstream.some(({ isCold }) => isCold)) return false;
    return chain[chain.length - 1].isThirsty || upstream.every(({ work }) => !work);
  },
  lay(site) {
    site.put(ICE, 0, 0);
    site.give(...FIREWOOD);
    site.job('light', site.cell(0, 0, GROUND + 1));
    // What melts runs on with the rest.
    site.use(-FULL_LEVEL / 2);
    return 1;
  },
};
