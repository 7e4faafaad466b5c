import { InputError } from '../../sim/input/errors.ts';
import { MATERIAL } from '../../sim/materials.ts';
import type { Planet } from '../../sim/planet.ts';
import { CHANNELS } from '../options.ts';
import { offset } from '../rules/torus.ts';
import { LOW_HEIGHT, LOW_PLANET_RULES } from './low-planet.ts';
import { dryStandY } from './placing.ts';
import { defineTask, type Plot, type Scene } from './task.ts';
import { type Version, versioned } from './versions.ts';

/** Steps from the start to the lake. */
const START_DISTANCE = { 0: { easy: [6, 8], normal: [9, 15] }, 1: { easy: [9, 10], normal: [11, 15] } };
/**
 * Any straight line on so small a planet soon meets a lake of the usual size, so version 1 has a pond, and leaves time
 * for little more than the right way.
 */
const WORLDS = {
  0: { maxSteps: 200 },
  1: {
    maxSteps: 24,
    defaults: { planet: { preset: 'pocket', size: [2, 1], height: LOW_HEIGHT, lakeShare: 0.02 } },
    rules: LOW_PLANET_RULES,
  },
};
/** The one step at which the shaped reward pays for ground gained. Version 0 pays at every step, which tells the way. */
const PAYDAY = { 0: undefined, 1: 18 };
/** No water is this close on both axes, so none is in a window up to 11 wide. */
const OUT_OF_SIGHT = 5;
/** The distance from which progress is counted. */
const FAR_AWAY = 24;
const START_ATTEMPTS = 512;

let layer = new Uint8Array(0);

const { water, ice } = MATERIAL;
const isWet = (material: number): boolean => material === water || material === ice;

/** The x and z of each cell on the edge of open water, in one flat list. */
function findShore(planet: Planet): number[] {
  const { width, depth } = planet;
  if (layer.length < CHANNELS.length * width * depth) layer = new Uint8Array(CHANNELS.length * width * depth);
  planet.readFields(0, planet.shape.seaLevel - 1, 0, width, 1, depth, layer);
  const isLake = (x: number, z: number): boolean => isWet(layer[(z % depth) * width + (x % width)]);
  const shore: number[] = [];
  for (let z = 0; z < depth; z++) {
    for (let x = 0; x < width; x++) {
      if (!isWet(layer[z * width + x])) continue;
      const inside = isLake(x + 1, z) && isLake(x + width - 1, z) && isLake(x, z + 1) && isLake(x, z + depth - 1);
      if (!inside) shore.push(x, z);
    }
  }
  return shore;
}

/** Steps to the nearest shore; 0 if any is within `sight` on both axes. */
function distanceToShore({ width, depth }: Planet, shore: number[], x: number, z: number, sight = 0): number {
  let nearest = width + depth;
  for (let i = 0; i < shore.length; i += 2) {
    const dx = Math.abs(offset(x, shore[i], width));
    const dz = Math.abs(offset(z, shore[i + 1], depth));
    if (dx <= sight && dz <= sight) return 0;
    nearest = Math.min(nearest, dx + dz);
  }
  return nearest;
}

/** A dry place out of sight of the lake, at the difficulty's distance or as close to it as the world allows. */
function chooseStart({ planet, random, config }: Scene, shore: number[], version: Version): Plot {
  const [nearest, farthest] = START_DISTANCE[version][config.difficulty];
  let best: Plot | undefined;
  let bestMiss = Number.POSITIVE_INFINITY;
  for (let attempt = 0; attempt < START_ATTEMPTS && bestMiss > 0; attempt++) {
    const x = random.int(planet.width);
    const z = random.int(planet.depth);
    const distance = distanceToShore(planet, shore, x, z, OUT_OF_SIGHT);
    const miss = Math.max(0, nearest - distance, distance - farthest);
    if (distance === 0 || miss >= bestMiss) continue;
    const y = dryStandY(planet, x, z);
    if (y < 0) continue;
    best = { x, y, z };
    bestMiss = miss;
  }
  if (!best) throw new InputError('FindWater: this planet has no dry ground out of sight of water; make it larger');
  return best;
}

interface State {
  shore: number[];
  /** These two are kept only where there is a payday: the steps to the lake at the start, and the share then gained. */
  firstDistance?: number;
  gained?: number;
}

export const findWater = (version: Version) =>
  defineTask({
    ...versioned('FindWater', version),
    ...WORLDS[version],
    goal: 'Find water and drink. None is in sight, but the soil and the air grow damper toward it, and it lies low.',

    setup(scene): State {
      const shore = findShore(scene.planet);
      const start = chooseStart(scene, shore, version);
      Object.assign(scene.bodies[0], start, { facing: scene.random.int(4), thirst: 0.5 });
      if (PAYDAY[version] === undefined) return { shore };
      return { shore, firstDistance: distanceToShore(scene.planet, shore, start.x, start.z), gained: 0 };
    },

    update({ planet, steps, bodies: [{ x, z }] }, state) {
      if (steps !== PAYDAY[version]) return;
      state.gained = 1 - distanceToShore(planet, state.shore, x, z) / (state.firstDistance as number);
    },

    outcome: (_scene, _state, body) => (body.drinks > 0 ? 'success' : undefined),

    progress: ({ planet }, { shore, gained }, { x, z }) =>
      gained ?? 1 - distanceToShore(planet, shore, x, z) / FAR_AWAY,
  });
