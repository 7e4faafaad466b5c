/** A field of dry farmland, to be soaked. */
import { BED, type Module, tile } from '../generator/module.ts';

const FARMLAND = tile('f', BED, ['farmland']);
/** The levels that must lie on a block of soil, with those that it takes. */
const LEVELS_PER_BLOCK = 6;

export const field: Module = {
  name: 'field',
  role: 'sink',
  steps: 60,
  lay(site) {
    const [length, width] = [2, site.random.between(2, 3)];
    const left = -site.random.int(width);
    site.put(FARMLAND, 0, left, length, width);
    site.region('field', site.cell(0, left, BED), site.cell(length - 1, left + width - 1, BED));
    site.ask({ region: 'field', measure: 'moisture', atLeast: site.random.between(4, 6) });
    site.use(LEVELS_PER_BLOCK * length * width);
    return length;
  },
};
