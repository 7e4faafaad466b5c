import earth from './earth.json' with { type: 'json' };
import nether from './nether.json' with { type: 'json' };
import pocket from './pocket.json' with { type: 'json' };
import { compileOres } from './table.ts';

export const ORE_TABLES = {
  earth: compileOres(earth, 'earth ores'),
  nether: compileOres(nether, 'nether ores'),
  pocket: compileOres(pocket, 'pocket ores'),
} as const;
