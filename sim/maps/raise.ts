import type { Laws } from '../laws.ts';
import { Planet } from '../planet.ts';
import type { Seed } from '../random.ts';
import { type MapSource, sharedLevel } from './level.ts';
import { MapTerrain } from './map-terrain.ts';

/** A map as a live planet with no task on it. The seed decides only its weather. */
export function raiseMap(source: MapSource, options: { seed?: Seed; laws?: Partial<Laws> } = {}): Planet {
  return new Planet(options, new MapTerrain(sharedLevel(source)));
}
