import type { Planet } from '../../../sim/planet.ts';
import { ALL, emptyPlanet, fill, type PhysicsScene } from './scene.ts';

/** A tank on a cliff, with a notch in its east wall. */
export const waterfall: PhysicsScene = {
  name: 'waterfall',
  build(options) {
    const planet = emptyPlanet(options);
    fill(planet, ALL, [1, 2], ALL, 'stone');
    fill(planet, [2, 13], [3, 17], [10, 22], 'stone');
    fill(planet, [3, 12], [15, 17], [11, 21], 'water');
    fill(planet, 13, [15, 17], 16, 'air');
    fill(planet, [14, 24], [1, 2], [12, 20], 'air');
    return planet;
  },
  moments: [3, 8, 40, 400],
  cut: { z: 16, top: 19 },
  field: 'pressure',
};

export const damBreak: PhysicsScene = {
  name: 'dam-break',
  build(options) {
    const planet = emptyPlanet(options);
    fill(planet, [12, 19], [1, 4], [12, 19], 'water');
    return planet;
  },
  moments: [3, 8, 20, 200],
  cut: { z: 16, top: 6 },
  field: 'pressure',
};

/** A lake at 60 C in rock at 0 C feeds a channel from x = 10 to 29. Ice lies shaded in its bank, 8 blocks along. */
export const channel: PhysicsScene = {
  name: 'channel',
  build(options) {
    const planet = emptyPlanet(options, { warmth: -20 });
    fill(planet, ALL, [1, 3], ALL, 'stone');
    fill(planet, [2, 9], [2, 3], [12, 19], { material: 'water', celsius: 60 });
    fill(planet, [10, 29], 3, 16, 'air');
    fill(planet, 17, 3, 17, 'ice');
    fill(planet, 17, 4, 17, 'oak_planks');
    return planet;
  },
  moments: [0, 12, 40, 100],
  cut: { z: 16, top: 6 },
  field: 'temperature',
};

/** Arms at `x` and 10 further east, filled to y = 13 and y = 3. */
export function digUTube(planet: Planet, x: number, z: number): void {
  fill(planet, [x - 1, x + 11], [1, 15], [z - 1, z + 1], 'stone');
  for (const arm of [x, x + 10]) fill(planet, arm, [2, 15], z, 'air');
  fill(planet, [x, x + 10], 2, z, 'water');
  fill(planet, x, [3, 13], z, 'water');
  fill(planet, x + 10, 3, z, 'water');
}

export const uTube: PhysicsScene = {
  name: 'u-tube',
  build(options) {
    const planet = emptyPlanet(options);
    digUTube(planet, 10, 16);
    return planet;
  },
  moments: [3, 24, 48, 200],
  cut: { z: 16, top: 17 },
  field: 'pressure',
};

/** A shaft of water 24 deep in a block of rock. At tick 40 its foot is opened. */
export const depth: PhysicsScene = {
  name: 'depth',
  build(options) {
    const planet = emptyPlanet(options);
    fill(planet, [8, 18], [1, 25], [14, 18], 'stone');
    fill(planet, [14, 16], [2, 25], 16, 'water');
    return planet;
  },
  intervene(planet) {
    if (planet.time === 40) fill(planet, [17, 18], 2, 16, 'air');
  },
  moments: [16, 80, 160, 600],
  cut: { z: 16, top: 28 },
  field: 'pressure',
};

/** A lake on a hill, full to y = 11, feeds a layer of water under rock. At tick 16 a shaft is sunk at x = 25. */
export const artesianWell: PhysicsScene = {
  name: 'artesian-well',
  build(options) {
    const planet = emptyPlanet(options);
    fill(planet, ALL, [1, 7], ALL, 'stone');
    fill(planet, [0, 13], [8, 12], ALL, 'stone');
    fill(planet, [24, 26], [8, 13], [15, 17], 'bricks');
    fill(planet, [1, 11], [10, 11], [1, 30], 'water');
    fill(planet, [1, 11], 12, [1, 30], 'air');
    fill(planet, 4, [4, 9], 16, 'water');
    fill(planet, [4, 28], 3, [14, 18], 'water');
    return planet;
  },
  intervene(planet) {
    if (planet.time === 16) fill(planet, 25, [4, 13], 16, 'air');
  },
  moments: [12, 48, 96, 216],
  cut: { z: 16, top: 15 },
  field: 'pressure',
};

/** A pond at the west end of a dry bed with seedlings, and sand and gravel in mid-air. */
export const soil: PhysicsScene = {
  name: 'soil',
  build(options) {
    const planet = emptyPlanet(options);
    fill(planet, ALL, [1, 3], ALL, 'stone');
    fill(planet, [1, 6], [2, 3], [8, 24], 'water');
    fill(planet, [7, 26], 3, [8, 24], 'dirt');
    for (const x of [8, 12, 24]) fill(planet, x, 4, [8, 24], 'wheat_seedling');
    fill(planet, 28, [7, 8], 16, 'sand');
    fill(planet, 30, 8, 16, 'gravel');
    return planet;
  },
  moments: [0, 100, 600, 2400],
  cut: { z: 16, top: 9 },
  field: 'amount',
};
