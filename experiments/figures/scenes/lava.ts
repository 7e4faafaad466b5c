import { ALL, emptyPlanet, fill, type PhysicsScene } from './scene.ts';

/** A snowfield at -10 C with a hollow in it, and lava in the rock below. */
export const hotSpring: PhysicsScene = {
  name: 'hot-spring',
  build(options) {
    const planet = emptyPlanet(options, { warmth: -30 });
    fill(planet, ALL, [1, 4], ALL, 'stone');
    fill(planet, ALL, 5, ALL, { material: 'snow', level: 16 });
    fill(planet, [15, 17], 5, [15, 17], 'air');
    fill(planet, [15, 17], 4, [15, 17], { material: 'snow', level: 16 });
    fill(planet, [13, 19], 2, [13, 19], 'lava');
    return planet;
  },
  moments: [0, 100, 300, 600],
  cut: { z: 16, top: 10 },
  field: 'temperature',
};

export const POUR = 200;

/** A block of lava is let go on a floor, and later water is dropped on it. */
export const quench: PhysicsScene = {
  name: 'quench',
  build(options) {
    const planet = emptyPlanet(options);
    fill(planet, [14, 18], [1, 3], [14, 18], 'lava');
    return planet;
  },
  intervene(planet) {
    if (planet.time === POUR) fill(planet, [13, 19], 6, [13, 19], { material: 'water', level: 32, celsius: 20 });
  },
  moments: [0, POUR, POUR + 16, POUR + 200],
  cut: { z: 16, top: 10 },
  field: 'temperature',
};
