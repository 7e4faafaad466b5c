/** A sunken basin, to be filled. */
import { BED, type Module, tile } from '../generator/module.ts';

const FLOOR = tile('b', BED - 1, ['basin_marker']);

export const basin: Module = {
  name: 'basin',
  role: 'sink',
  steps: 25,
  isThirsty: true,
  lay(site) {
    const [length, width] = [site.random.between(1, 2), site.random.between(2, 3)];
    const left = -site.random.int(width);
    const levels = 8 * site.random.between(9, 12);
    site.put(FLOOR, 0, left, length, width);
    site.region('basin', site.cell(0, left, BED), site.cell(length - 1, left + width - 1, BED));
    site.ask({ region: 'basin', measure: 'water', atLeast: levels });
    site.use(levels);
    return length;
  },
};
