/** The channel is filled with soil for a few blocks. */
import { GROUND, type Module, tile } from '../generator/module.ts';

const SOIL = tile('d', GROUND, ['coarse_dirt']);
/** The levels that a block of soil soaks up before it is dug. */
const SOAKED = 10;

export const trench: Module = {
  name: 'trench',
  role: 'link',
  work: 'gate',
  steps: 20,
  lay(site) {
    const length = site.random.between(2, 3);
    site.put(SOIL, 0, 0, length);
    for (let u = 0; u < length; u++) site.job('dig', site.cell(u, 0));
    site.use(SOAKED);
    return length;
  },
};
