/** An open pond, whose water is running from the first step. */
import { BED, type Module, tile } from '../generator/module.ts';

/** The most levels to a column, which keeps the water inside its banks. */
const BRIM = 62;

export const pond: Module = {
  name: 'pond',
  role: 'source',
  steps: 0,
  lay(site) {
    const width = site.random.between(2, 3);
    const levels = site.ration(2 * width);
    const length = Math.ceil(levels / (BRIM * width));
    const water = tile('~', BED, [], { water: Math.ceil(levels / (length * width)) });
    site.put(water, 0, -site.random.int(width), length, width);
    return length;
  },
};
