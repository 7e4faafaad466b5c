/** Named scenes of the physics, shared by the tests, the benchmark and the pictures. */
import { type BlockInput, parseBlock } from '../../../sim/blocks/readable.ts';
import type { PlanetOptions } from '../../../sim/input/planet-options.ts';
import { Planet } from '../../../sim/planet.ts';

/** One coordinate, or the first and the last of a run. */
export type Span = number | readonly [number, number];

export interface PhysicsScene {
  readonly name: string;
  /** Lays the scene out. `options` may change the seed or the laws. */
  build(options?: PlanetOptions): Planet;
  /** What is done to the scene from outside before a tick. */
  intervene?(planet: Planet): void;
  /** The ticks at which its picture shows it. The last is how long the scene lasts. */
  readonly moments: readonly number[];
  /** The cut that its picture shows: along x at this z, from the floor up to `top`. */
  readonly cut: { readonly z: number; readonly top: number; readonly bottom?: number };
  /** The field that its picture shows under the blocks. */
  readonly field: 'temperature' | 'pressure' | 'amount';
}

export const ALL: Span = [0, 31];

export function range(span: Span): number[] {
  const [first, last] = typeof span === 'number' ? [span, span] : span;
  return Array.from({ length: last - first + 1 }, (_, i) => first + i);
}

export function fill(planet: Planet, xs: Span, ys: Span, zs: Span, block: string | BlockInput): void {
  const [[x0], [y0], [z0]] = [range(xs), range(ys), range(zs)];
  const input = typeof block === 'string' ? { material: block } : block;
  const word = parseBlock(input, planet.word(x0, y0, z0), planet.palette);
  for (const y of range(ys)) for (const z of range(zs)) for (const x of range(xs)) planet.setWord(x, y, z, word);
}

/** The `void` preset, with its air and floor at the temperature that `laws.warmth` gives. */
export function emptyPlanet(options: PlanetOptions = {}, laws: PlanetOptions['laws'] = {}): Planet {
  const planet = new Planet({ preset: 'void', ...options, laws: { ...laws, ...options.laws } });
  if (planet.laws.warmth !== 0 && !planet.laws.acclimatised) {
    const celsius = planet.get(0, 1, 0).celsius + planet.laws.warmth;
    fill(planet, ALL, 0, ALL, { material: 'bedrock', celsius });
    fill(planet, ALL, [1, planet.height - 1], ALL, { material: 'air', celsius });
  }
  return planet;
}

/** Ticks a scene on until its clock reads `time`. */
export function runUntil(scene: PhysicsScene, planet: Planet, time: number): void {
  while (planet.time < time) {
    scene.intervene?.(planet);
    planet.tick();
  }
}
