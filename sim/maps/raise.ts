import { parseInput } from '../errors.ts';
import type { Laws } from '../laws.ts';
import { Planet } from '../planet.ts';
import { planetOptionsSchema } from '../planet-options.ts';
import type { Seed } from '../random.ts';
import { type MapSource, sharedLevel } from './level.ts';
import { MapTerrain } from './map-terrain.ts';

const optionsSchema = planetOptionsSchema.pick({ seed: true, laws: true });

/** A map as a live planet with no task on it. The seed decides only its weather. */
export function raiseMap(source: MapSource, options: { seed?: Seed; laws?: Partial<Laws> } = {}): Planet {
  parseInput(optionsSchema, options, 'options');
  return new Planet(options, new MapTerrain(sharedLevel(source)));
}
