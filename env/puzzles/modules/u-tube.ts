/** The channel dives under a wall. Pressure lifts the water on the far side, once the clay there is dug out. */
import { FULL_LEVEL } from '../../../sim/blocks/word.ts';
import { BED, bricks, CAP, GROUND, type Module, tile } from '../generator/module.ts';

const TUBE = tile('-', GROUND, [...bricks(2), 'water']);
const INLET = tile('w', BED - 2, [], { water: 2 * FULL_LEVEL });

export const uTube: Module = {
  name: 'u_tube',
  role: 'link',
  work: 'gate',
  steps: 35,
  lay(site) {
    const length = site.random.between(1, 2);
    site.put(CAP, 0, 0);
    site.put(TUBE, 1, 0, length);
    site.put(INLET, 1 + length, 0);
    site.job('dig', site.cell(0, 0, BED));
    site.use(FULL_LEVEL);
    return 2 + length;
  },
};
