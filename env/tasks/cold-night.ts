/**
 * A body that is already weak must live through a night of deep frost. Every world has trees to burn, a hot spring,
 * and ground that magma warms from below. Elsewhere the ground is as cold as the air.
 */

import { CELSIUS } from '../../sim/blocks/temperature.ts';
import { MATERIAL } from '../../sim/materials.ts';
import type { Planet } from '../../sim/planet.ts';
import type { Random } from '../../sim/random.ts';
import { type Body, NORMAL_BODY_HEAT } from '../rules/body.ts';
import { DX, DZ } from '../rules/geometry.ts';
import { offset } from '../rules/torus.ts';
import { VITAL_RATES } from '../rules/vitals.ts';
import { type ColumnKind, Landscape, type Paint, SIDE } from './landscape.ts';
import { fillBox, restingWord } from './placing.ts';
import { defineTask } from './task.ts';
import { SHOWS_THE_WAY, type Version, versioned } from './versions.ts';

/**
 * `night` is in steps and `heat` in degrees Celsius. The middle of a refuge is `away` blocks from the camp, and `aside`
 * blocks to the right. The spring is `spring` blocks a side.
 */
const NORMAL = { night: 300, away: [6, 11], aside: [-1, 11], heat: NORMAL_BODY_HEAT, health: 0.25, spring: 3 };
const EASY = { night: 120, away: [4, 5], aside: [-1, 1], heat: 34, health: 0.2, spring: 3 };
const DIFFICULTIES = {
  0: { easy: EASY, normal: NORMAL },
  // A blind walk stumbles on a refuge that is straight ahead, and a blind spiral on one that is close or wide.
  1: { easy: { ...EASY, away: [4, 6], aside: [-1, 5] }, normal: { ...NORMAL, away: [9, 12], spring: 2 } },
};
type Difficulty = typeof NORMAL;

const CLIMATE_CELSIUS = -26;
const GROUND_Y = 20;
const TRUNK_HEIGHT = 3;

/** The temperatures are about those at which the magma holds the blocks above it. */
const COLUMNS = {
  snowfield: { top: GROUND_Y, cover: ['snow', 'dirt', 'dirt'] },
  vent: { top: GROUND_Y, cover: ['dirt', 'dirt', 'dirt', 'stone', 'magma_block'], celsius: [-24, -8, 12, 38] },
  rim: { top: GROUND_Y, cover: ['stone', 'magma_block'], celsius: [8] },
  spring: { top: GROUND_Y - 2, cover: ['magma_block'], water: 120, celsius: [20, 56] },
  tree: { top: GROUND_Y + TRUNK_HEIGHT, cover: [...new Array(TRUNK_HEIGHT).fill('spruce_log'), 'dirt'] },
} satisfies Record<string, ColumnKind>;

/** Where heat does not conduct, the magma has warmed nothing. */
const UNWARMED = Object.fromEntries(
  Object.entries(COLUMNS).map(([name, kind]) => [name, { ...kind, celsius: [] }]),
) as unknown as typeof COLUMNS;

type Place = [x: number, z: number];

export interface Tundra {
  camp: Place;
  /** The middles of the three refuges. */
  refuges: [spring: Place, vent: Place, tree: Place];
}

function drawTundra(difficulty: Difficulty, random: Random, paint: Paint<keyof typeof COLUMNS>): Tundra {
  const camp: Place = [random.int(SIDE), random.int(SIDE)];
  const ways = [0, 1, 2, 3];
  random.shuffle(ways);
  const [spring, vent, tree] = ways.map((way): Place => {
    const ahead = random.between(difficulty.away[0], difficulty.away[1]);
    const aside = random.between(difficulty.aside[0], difficulty.aside[1]);
    return [camp[0] + ahead * DX[way] - aside * DZ[way], camp[1] + ahead * DZ[way] + aside * DX[way]];
  });
  paint('vent', vent[0] - 2, vent[1] - 2, 4, 4);
  paint('rim', spring[0] - 2, spring[1] - 2, difficulty.spring + 2, difficulty.spring + 2);
  paint('spring', spring[0] - 1, spring[1] - 1, difficulty.spring, difficulty.spring);
  paint('tree', ...tree);
  return { camp, refuges: [spring, vent, tree] };
}

function growCrown(planet: Planet, [x, z]: Place): void {
  const y = GROUND_Y + TRUNK_HEIGHT + 1;
  const leaves = restingWord(planet, x, y, z, MATERIAL.spruce_leaves);
  fillBox(planet, x - 1, y, z - 1, 3, 1, 3, leaves);
  planet.setWord(x, y + 1, z, leaves);
}

/** 0 in the open frost, and 1 where a body stops losing heat. */
function comfort(planet: Planet, { x, y, z }: Body): number {
  const warmer = CELSIUS[planet.temperatureAt(x, y, z)] - CLIMATE_CELSIUS;
  return Math.max(0, Math.min(1, warmer / (VITAL_RATES.comfortLow - CLIMATE_CELSIUS)));
}

function nearness({ refuges }: Tundra, body: Body): number {
  let nearest = SIDE;
  for (const [x, z] of refuges) {
    nearest = Math.min(nearest, Math.abs(offset(body.x, x, SIDE)) + Math.abs(offset(body.z, z, SIDE)));
  }
  return 4 / (4 + nearest);
}

/** How well the body is faring: 0 to 0.7, on top of `base`. */
function warmth(planet: Planet, body: Body, base = 0): number {
  const reserve = (body.heat - VITAL_RATES.hypothermia) / (NORMAL_BODY_HEAT - VITAL_RATES.hypothermia);
  return base + 0.4 * comfort(planet, body) + 0.3 * Math.max(0, Math.min(1, reserve));
}

interface State extends Tundra {
  /** Where the shaped reward does not show the way: the body's warmth at midnight, from then on. */
  warmthAtMidnight?: number;
}

export const coldNight = (version: Version) =>
  defineTask({
    ...versioned('ColdNight', version),
    goal: 'Live until dawn in a deadly frost. Bathe in the hot spring, or cut wood and keep close to a fire, or shelter deep in ground that is warm.',
    maxSteps: NORMAL.night,
    defaults: { laws: { dayLength: 2 * NORMAL.night } },

    terrain: (config) =>
      new Landscape({
        columns: config.laws.heat ? COLUMNS : UNWARMED,
        draw: (random, paint) => drawTundra(DIFFICULTIES[version][config.difficulty], random, paint),
        celsius: CLIMATE_CELSIUS,
      }),

    setup({ planet, terrain: { plan }, config, bodies: [body], random }): State {
      const { night, heat, health } = DIFFICULTIES[version][config.difficulty];
      const { dayLength } = planet.laws;
      planet.setClock(dayLength - (night % dayLength));
      growCrown(planet, plan.refuges[2]);
      const [x, z] = plan.camp.map((along) => along + random.between(-1, 1));
      Object.assign(body, { x, y: GROUND_Y + 1, z, facing: random.int(4), heat, health });
      return { ...plan };
    },

    // A reward for warmth at every step would be a thermometer, and would stop a blind walk at the first refuge.
    update({ planet, steps, config, bodies: [body] }, state) {
      if (SHOWS_THE_WAY[version] || steps !== DIFFICULTIES[version][config.difficulty].night / 2) return;
      state.warmthAtMidnight = warmth(planet, body);
    },

    outcome: ({ steps, config }) => (steps >= DIFFICULTIES[version][config.difficulty].night ? 'success' : undefined),

    progress: ({ planet }, state, body) =>
      SHOWS_THE_WAY[version] ? warmth(planet, body, 0.2 * nearness(state, body)) : (state.warmthAtMidnight ?? 0),
  });
