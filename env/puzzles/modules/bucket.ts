/** A pool lies apart from the channel, and the body has a bucket. */
import { FULL_LEVEL } from '../../../sim/blocks/word.ts';
import { BANK, BED, CHANNEL, type Module, tile } from '../generator/module.ts';

export const bucket: Module = {
  name: 'bucket',
  role: 'source',
  work: 'gate',
  steps: 50,
  // A bucket could carry the water past any link.
  suits: (chain) => chain.every(({ role, work }) => role !== 'link' && work !== 'finale'),
  lay(site) {
    site.put(CHANNEL, 0, 0);
    const gap = site.random.between(1, 2);
    site.put(BANK, 1, 0, gap);
    const levels = site.ration(0);
    const width = Math.ceil(levels / FULL_LEVEL);
    const pool = tile('~', BED, [], { water: Math.ceil(levels / width) });
    site.put(pool, 1 + gap, -site.random.int(width), 1, width);
    site.give('bucket', 1);
    site.job('carry', site.cell(0, 0), site.cell(1 + gap, 0));
    return 2 + gap;
  },
};
