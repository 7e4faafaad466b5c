/** A plug in the bank, just like one in the channel. Behind it is a shaft that takes all the water. */
import { CHANNEL, CLAY, type Module, SHAFT } from '../generator/module.ts';

export const drain: Module = {
  name: 'drain',
  role: 'trap',
  steps: 0,
  lay(site) {
    site.put(CHANNEL, 0, 0);
    site.put(CLAY, 0, 1);
    site.put(SHAFT, 0, 2);
    return 1;
  },
};
