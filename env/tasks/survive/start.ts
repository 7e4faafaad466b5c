/** Finds habitable land from the relief alone, so that a reset generates only the chunks that become live. */

import { CELSIUS } from '../../../sim/blocks/temperature.ts';
import { CHUNK_SIDE } from '../../../sim/blocks/word.ts';
import { InputError } from '../../../sim/input/errors.ts';
import { ambientTemperature } from '../../../sim/physics/equilibrium.ts';
import type { Planet } from '../../../sim/planet.ts';
import type { Ground } from '../../../sim/terrain/terrain.ts';
import type { Body } from '../../rules/body.ts';
import { dryStandY } from '../placing.ts';
import type { Scene } from '../task.ts';

/** `shore` is the most steps to open water. Both biomes grow wood and food. */
const HABITATS = {
  easy: { biomes: ['forest'], shore: 8 },
  normal: { biomes: ['forest', 'plains'], shore: 15 },
};
/** The mean, in degrees Celsius: neither the night nor the noon of such a place hurts. */
const MILD = [10, 22];
/** Where such places mostly lie: the distance from the hot belt, as a share of the planet's depth. */
const TEMPERATE = [0.13, 0.28];
/** Places tried for a habitat, and then as many again for any land: a very small planet may have no habitat. */
const ATTEMPTS = 2048;
const COLUMN_ATTEMPTS = 32;

/** Every preset's terrain can tell its relief. */
export const groundAt = (planet: Planet, x: number, z: number): Ground => planet.terrain.ground?.(x, z) as Ground;

/** The mean temperature of the open air on the ground, before the law `warmth`. */
export const meanCelsius = (planet: Planet, x: number, z: number): number =>
  CELSIUS[ambientTemperature(planet.climateAt(x, z), groundAt(planet, x, z).y, planet.shape.seaLevel)];

function isHabitable({ planet, config }: Scene, x: number, z: number): boolean {
  const habitat = HABITATS[config.difficulty];
  const { shore, biome } = groundAt(planet, x, z);
  if (shore > habitat.shore || !habitat.biomes.includes(biome)) return false;
  const celsius = meanCelsius(planet, x, z);
  return celsius >= MILD[0] && celsius <= MILD[1];
}

function temperateZ({ planet, layout }: Scene): number {
  const [nearest, furthest] = TEMPERATE.map((share) => Math.floor(share * planet.depth));
  const distance = nearest + layout.int(furthest - nearest + 1);
  return planet.depth / 2 + (layout.int(2) === 0 ? distance : -distance);
}

/** The world's seed chooses a chunk, and the episode's seed a column in it. */
export function standOnHabitableLand(scene: Scene, body: Body): void {
  const { planet, layout, random } = scene;
  for (let attempt = 0; attempt < 2 * ATTEMPTS; attempt++) {
    const isChoosy = attempt < ATTEMPTS;
    const suits = (x: number, z: number) => (isChoosy ? isHabitable(scene, x, z) : groundAt(planet, x, z).shore > 0);
    const siteX = layout.int(planet.width);
    const siteZ = isChoosy ? temperateZ(scene) : layout.int(planet.depth);
    if (!suits(siteX, siteZ)) continue;
    const columns = Array.from({ length: COLUMN_ATTEMPTS }, () =>
      [siteX, siteZ].map((site) => site - (site % CHUNK_SIDE) + random.int(CHUNK_SIDE)),
    );
    planet.focus([[siteX, siteZ]]);
    for (const [x, z] of [...columns, [siteX, siteZ]]) {
      // Any other height is a cave's mouth or an overhang.
      const y = groundAt(planet, x, z).y + 1;
      if (!suits(x, z) || dryStandY(planet, x, z) !== y) continue;
      Object.assign(body, { x, y, z, facing: random.int(4) });
      return;
    }
  }
  throw new InputError('this planet has no dry ground to start on; choose another seed or a larger planet');
}
