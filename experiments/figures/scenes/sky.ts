import { Planet } from '../../../sim/planet.ts';
import { ALL, emptyPlanet, fill, type PhysicsScene } from './scene.ts';

/** Under dry air, a lake; a rim; a bed of dry soil that only rain can reach; and steps of bare rock above it. */
export const waterCycle: PhysicsScene = {
  name: 'water-cycle',
  build(options) {
    const planet = emptyPlanet({ height: 32, ...options }, { warmth: 6 });
    fill(planet, ALL, [1, 3], ALL, 'stone');
    fill(planet, [0, 19], [2, 3], ALL, 'water');
    fill(planet, [21, 23], 3, ALL, 'dirt');
    for (const step of [0, 1, 2]) fill(planet, [24 + 2 * step, 30], 4 + step, ALL, 'stone');
    return planet;
  },
  moments: [0, 1200, 4800, 10_600],
  cut: { z: 16, top: 24 },
  field: 'amount',
};

export const weather: PhysicsScene = {
  name: 'weather',
  build: (options) => new Planet({ preset: 'pocket', ...options }),
  moments: [400, 800, 1200, 1600],
  cut: { z: 16, bottom: 14, top: 47 },
  field: 'pressure',
};

/** Open ground at x = 4, a roof over x = 12, a cave under x = 18 and a pool 6 deep at x = 26. */
export const dayAndNight: PhysicsScene = {
  name: 'day-and-night',
  build(options) {
    const planet = emptyPlanet(options);
    fill(planet, ALL, [1, 8], ALL, 'stone');
    fill(planet, [9, 15], 12, [12, 20], 'oak_planks');
    fill(planet, [16, 20], [3, 4], [14, 18], 'air');
    fill(planet, [23, 29], [3, 8], [12, 20], 'water');
    return planet;
  },
  moments: [300, 600, 900, 1200],
  cut: { z: 16, top: 14 },
  field: 'temperature',
};

export const SPRING = 6000;

/** A pocket world 32 C colder than it was made, until spring. */
export const winter: PhysicsScene = {
  name: 'winter',
  build: (options = {}) =>
    new Planet({ preset: 'pocket', ...options, laws: { warmth: -32, acclimatised: false, ...options.laws } }),
  intervene(planet) {
    if (planet.time === SPRING) planet.setLaws({ warmth: 0 });
  },
  moments: [0, 2000, SPRING, 2 * SPRING],
  cut: { z: 16, bottom: 12, top: 30 },
  field: 'temperature',
};
