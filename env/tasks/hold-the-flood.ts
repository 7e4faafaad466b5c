/**
 * A polder of walled paddies lies in a lake. Its dyke has just given way, and the water fills one paddy after another
 * through the notches in their banks. The yard in the middle has more gates than the body has blocks.
 */

import { MATERIAL } from '../../sim/materials.ts';
import type { Planet } from '../../sim/planet.ts';
import type { Random } from '../../sim/random.ts';
import type { Body } from '../rules/body.ts';
import { DX, DZ } from '../rules/geometry.ts';
import { ITEM } from '../rules/items.ts';
import { isOpen } from '../rules/movement.ts';
import { offset } from '../rules/torus.ts';
import { Landscape, type Paint, SIDE } from './landscape.ts';
import { LOW_HEIGHT, LOW_PLANET_RULES } from './low-planet.ts';
import { restingWord } from './placing.ts';
import { defineTask } from './task.ts';
import { SHOWS_THE_WAY, type Version, versioned } from './versions.ts';

/** Sizes are in paddies. A route is the chain of paddies from a gate outward. The plot must stay dry for `hold` steps. */
const DIFFICULTIES = {
  easy: { polder: 3, yard: 1, breaches: 1, route: [2, 2], hold: 80 },
  normal: { polder: 6, yard: 2, breaches: 3, route: [3, 4], hold: 200 },
} as const;
type Difficulty = (typeof DIFFICULTIES)[keyof typeof DIFFICULTIES];

const SKIES = {
  0: { shape: {}, task: {} },
  1: { shape: { height: LOW_HEIGHT, cloudTop: LOW_HEIGHT - 2 }, task: { rules: LOW_PLANET_RULES } },
};

const PADDY = 3;
const PITCH = PADDY + 1;
const LAKE_WIDTH = 4;
/** Levels of water on the plot that lose the episode. */
const FLOODED = 32;

const FLOOR_Y = 16;
/** The open layer of a notch, which is also the one above the plot. The lake stands a little under its top. */
const NOTCH_Y = FLOOR_Y + 2;

const COLUMNS = {
  land: { top: NOTCH_Y },
  lake: { top: FLOOR_Y, water: 124 },
  dyke: { top: NOTCH_Y, cover: ['bricks'] },
  bank: { top: NOTCH_Y, cover: ['sandstone'] },
  paddy: { top: FLOOR_Y, cover: ['brown_terracotta'] },
  sill: { top: NOTCH_Y - 1, cover: ['terracotta'] },
  plot: { top: NOTCH_Y - 1, cover: ['plot_marker'] },
};

type Place = [x: number, z: number];

export interface Polder {
  centre: Place;
  /** For each breach, the notches that its water passes, from the gate outward. */
  routes: Place[][];
  /** For each breach, the three blocks of the dyke that gave way. */
  breaches: Place[][];
}

const keyOf = ([i, j]: Place): number => j * SIDE + i;

/** The ways out of the polder from a paddy; paddies are counted from its corner. */
const waysOut = ([i, j]: Place, { polder }: Difficulty): number[] =>
  [j === 0, i === polder - 1, j === polder - 1, i === 0].flatMap((isEdge, way) => (isEdge ? [way] : []));

/** A random chain of free paddies from `paddy` to the dyke: `length` long if there is room, or else shorter. */
function findRoute(paddy: Place, length: number, free: Set<number>, difficulty: Difficulty, random: Random): Place[] {
  const ways = length > 1 ? [0, 1, 2, 3] : [];
  random.shuffle(ways);
  for (const way of ways) {
    const next: Place = [paddy[0] + DX[way], paddy[1] + DZ[way]];
    if (!free.delete(keyOf(next))) continue;
    const rest = findRoute(next, length - 1, free, difficulty, random);
    if (rest.length > 0) return [paddy, ...rest];
    free.add(keyOf(next));
  }
  return waysOut(paddy, difficulty).length > 0 ? [paddy] : [];
}

/** The paddies beside the yard, each with the part of the yard that it faces; and the keys of all the others. */
function survey({ polder, yard }: Difficulty): { gates: [inside: Place, outside: Place][]; free: Set<number> } {
  const first = (polder - yard) / 2;
  const intoYard = (i: number) => Math.max(first, Math.min(first + yard - 1, i));
  const gates: [Place, Place][] = [];
  const free = new Set<number>();
  for (let j = 0; j < polder; j++) {
    for (let i = 0; i < polder; i++) {
      const away = Math.abs(i - intoYard(i)) + Math.abs(j - intoYard(j));
      if (away > 1) free.add(keyOf([i, j]));
      if (away === 1)
        gates.push([
          [intoYard(i), intoYard(j)],
          [i, j],
        ]);
    }
  }
  return { gates, free };
}

function drawPolder(difficulty: Difficulty, random: Random, paint: Paint<keyof typeof COLUMNS>): Polder {
  const centre: Place = [random.int(SIDE), random.int(SIDE)];
  const square = (kind: keyof typeof COLUMNS, [x, z]: Place, reach: number) =>
    paint(kind, x - reach, z - reach, 2 * reach + 1, 2 * reach + 1);
  const middleOf = ([i, j]: Place): Place => [
    centre[0] + PITCH * (i - (difficulty.polder - 1) / 2),
    centre[1] + PITCH * (j - (difficulty.polder - 1) / 2),
  ];
  /** A block of the wall on one side of a paddy. `along` is -1, 0 or 1. */
  const wallOf = (paddy: Place, dx: number, dz: number, along: number): Place => {
    const [x, z] = middleOf(paddy);
    return [x + 2 * dx + along * dz, z + 2 * dz + along * dx];
  };

  const reach = (difficulty.polder * PITCH) / 2;
  square('lake', centre, reach + LAKE_WIDTH);
  square('dyke', centre, reach);
  square('bank', centre, reach - 1);
  for (let j = 0; j < difficulty.polder; j++)
    for (let i = 0; i < difficulty.polder; i++) square('paddy', middleOf([i, j]), 1);
  square('sill', centre, (difficulty.yard * PITCH) / 2 - 1);
  square('plot', centre, 1);

  const polder: Polder = { centre, routes: [], breaches: [] };
  const { gates, free } = survey(difficulty);
  random.shuffle(gates);
  for (const [inside, outside] of gates) {
    const route = findRoute(
      outside,
      random.between(difficulty.route[0], difficulty.route[1]),
      free,
      difficulty,
      random,
    );
    const chain = route.length > 0 ? [inside, ...route] : [inside, outside];
    const notches = chain
      .slice(1)
      .map(([i, j], k) => wallOf(chain[k], i - chain[k][0], j - chain[k][1], random.between(-1, 1)));
    for (const notch of notches) square('sill', notch, 0);
    if (route.length < difficulty.route[0] || polder.routes.length === difficulty.breaches) continue;
    const last = route[route.length - 1];
    const way = random.pick(waysOut(last, difficulty));
    polder.routes.push(notches);
    polder.breaches.push([-1, 0, 1].map((along) => wallOf(last, DX[way], DZ[way], along)));
  }
  return polder;
}

function waterOnPlot(planet: Planet, [x, z]: Place): number {
  let levels = 0;
  for (let dz = -1; dz <= 1; dz++) for (let dx = -1; dx <= 1; dx++) levels += planet.levelAt(x + dx, NOTCH_Y, z + dz);
  return levels;
}

const isDammed = (planet: Planet, route: Place[]): boolean => route.some(([x, z]) => !isOpen(planet, x, NOTCH_Y, z));

/** 1 with a gate straight ahead, and falling to 0 with the steps that it takes to stand so. */
function readiness(body: Body, [x, z]: Place): number {
  const dx = offset(body.x, x, SIDE);
  const dz = offset(body.z, z, SIDE);
  const away = Math.abs(dx - DX[body.facing]) + Math.abs(dz - DZ[body.facing]);
  return body.y === NOTCH_Y ? 2 / (2 + away) : 1 / (2 + away);
}

export const holdTheFlood = (version: Version) =>
  defineTask({
    ...versioned('HoldTheFlood', version),
    goal: 'The dyke has broken. Keep the marked plot dry. You have one block for each breach: dam the gaps that the water will come through.',
    maxSteps: DIFFICULTIES.normal.hold,
    ...SKIES[version].task,

    terrain: (config) =>
      new Landscape({
        columns: COLUMNS,
        draw: (random, paint) => drawPolder(DIFFICULTIES[config.difficulty], random, paint),
        shape: SKIES[version].shape,
      }),

    setup({ planet, terrain, config, bodies: [body], plots, random }) {
      const { centre, routes, breaches } = terrain.plan;
      for (const [x, z] of breaches.flat())
        planet.setWord(x, NOTCH_Y, z, restingWord(planet, x, NOTCH_Y, z, MATERIAL.air));
      plots.push({ x: centre[0], y: NOTCH_Y - 1, z: centre[1] });

      const reach = (DIFFICULTIES[config.difficulty].yard * PITCH) / 2 - 1;
      const [x, z] = centre.map((middle) => middle + random.between(-reach, reach));
      Object.assign(body, { x, y: NOTCH_Y, z, facing: random.int(4), bucket: 1 });
      body.items[ITEM.dirt] = routes.length;
      return terrain.plan;
    },

    outcome({ planet, config, steps }, { centre }) {
      if (waterOnPlot(planet, centre) >= FLOODED) return 'failure';
      return steps >= DIFFICULTIES[config.difficulty].hold ? 'success' : undefined;
    },

    /** A dam counts 1, a block in hand a little, and in version 0 bringing one to an open gate is part of the rest. */
    progress({ planet }, { routes }, body) {
      const open = routes.filter((route) => !isDammed(planet, route));
      const held = Math.min(open.length, body.items[ITEM.dirt]);
      const nearest = held > 0 && SHOWS_THE_WAY[version] ? Math.max(...open.map(([gate]) => readiness(body, gate))) : 0;
      return (0.9 * (routes.length - open.length + 0.2 * held + 0.4 * nearest)) / routes.length;
    },
  });
