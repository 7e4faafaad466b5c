import type { Laws } from '../laws.ts';
import { Planet } from '../planet.ts';
import type { Seed } from '../random.ts';
import { type MapSource, raiseLevel, readDrawing } from './level.ts';
import { MapTerrain } from './map-terrain.ts';

/** A map as a live planet with no task on it. The seed decides only its weather. */
export function raiseMap(source: MapSource, options: { seed?: Seed; laws?: Partial<Laws> } = {}): Planet {
  const level = raiseLevel(readDrawing(source));
  const terrain = new MapTerrain(level);
  for (const warning of level.warnings) console.warn(warning);
  return new Planet(options, terrain);
}
