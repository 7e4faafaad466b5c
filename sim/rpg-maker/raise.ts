import { parseInput } from '../input/errors.ts';
import { planetOptionsSchema } from '../input/planet-options.ts';
import type { Laws } from '../laws.ts';
import { Planet } from '../planet.ts';
import type { Seed } from '../random.ts';
import { MapTerrain } from './map-terrain.ts';
import { type MapSource, sharedRaisedMap } from './raised-map.ts';

const optionsSchema = planetOptionsSchema.pick({ seed: true, laws: true });

/** A map as a live planet with no task on it. The seed decides only its weather. */
export function raiseMap(source: MapSource, options: { seed?: Seed; laws?: Partial<Laws> } = {}): Planet {
  parseInput(optionsSchema, options, 'options');
  return new Planet(options, new MapTerrain(sharedRaisedMap(source)));
}
