import courtyard from './Map001.json' with { type: 'json' };
import sluice from './Map002.json' with { type: 'json' };

/** This folder is laid out as a project's data folder, so the editor can open its maps. */
export const SHIPPED_MAPS: ReadonlyMap<string, object> = new Map<string, object>([
  ['courtyard', courtyard],
  ['sluice', sluice],
]);
