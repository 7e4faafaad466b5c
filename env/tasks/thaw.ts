/**
 * Gullies run to a basin from hollows that hold ice, in a land where nothing melts by itself. Rock bars all but one.
 * That one is choked with earth, and may have a crack in its bed that swallows the water.
 */

import { MATERIAL } from '../../sim/materials.ts';
import type { Planet } from '../../sim/planet.ts';
import type { Random } from '../../sim/random.ts';
import type { Body } from '../rules/body.ts';
import { AIM, DX, DZ } from '../rules/geometry.ts';
import { ITEM } from '../rules/items.ts';
import { isOpen } from '../rules/movement.ts';
import { offset } from '../rules/torus.ts';
import { Landscape, type Paint, SIDE } from './landscape.ts';
import { defineTask } from './task.ts';
import { type Version, versioned } from './versions.ts';

/** `length` is of a gully, in blocks, and `needed` in levels of water. */
const DIFFICULTIES = {
  easy: { gullies: 1, length: [2, 3], obstacles: ['plug'], needed: 24, startsAtIce: true },
  normal: { gullies: 4, length: [5, 8], obstacles: ['plug', 'plug', 'crack'], needed: 192, startsAtIce: false },
} as const;
type Difficulty = (typeof DIFFICULTIES)[keyof typeof DIFFICULTIES];

/** At the freezing point, with no sun, ice stays ice and water stays water. */
const CLIMATE_CELSIUS = 0;
/** Enough for two fires, and too little for a table and a bucket. */
const WOOD = 4;
/** The layer that the ice lies in and the water runs in. */
const GULLY_Y = 20;
/** From the middle of the basin to the mouth of a gully. */
const MOUTH = 2;
const HOLLOW_DEPTH = 3;
const ACROSS = [-2, -1, 0, 1, 2];

const COLUMNS = {
  rock: { top: GULLY_Y, cover: ['calcite'] },
  bed: { top: GULLY_Y - 1 },
  ice: { top: GULLY_Y, cover: ['ice'] },
  plug: { top: GULLY_Y, cover: ['dirt'] },
  /** It holds more than all the ice of a hollow. */
  crack: { top: GULLY_Y - 10 },
  basin: { top: GULLY_Y - 2, cover: ['basin_marker'] },
};

type Place = [x: number, z: number];

interface Gully {
  /** The row of its hollow that is farthest from the ice. */
  front: Place[];
  ice: Place[];
  /** The cells that must be open, and have a bed, for water to pass. */
  obstacles: Place[];
}

interface Valley extends Gully {
  basin: Place;
}

function drawGully(
  [x, z]: Place,
  way: number,
  kinds: readonly (keyof typeof COLUMNS)[],
  difficulty: Difficulty,
  random: Random,
  paint: Paint<keyof typeof COLUMNS>,
): Gully {
  const at = (ahead: number, aside = 0): Place => [
    x + ahead * DX[way] + aside * DZ[way],
    z + ahead * DZ[way] + aside * DX[way],
  ];
  const length = random.between(difficulty.length[0], difficulty.length[1]);
  const cells = Array.from({ length }, (_, i) => at(MOUTH + i));
  for (const cell of cells) paint('bed', ...cell);
  // The mouth stays open, so that a body can climb out of the basin.
  const spots = cells.slice(1);
  random.shuffle(spots);
  for (const [i, kind] of kinds.entries()) paint(kind, ...spots[i]);

  // Ice juts from the back wall of the hollow, so that it can drain past a fire.
  const shift = random.between(-1, 1);
  const row = (depth: number, asides: number[]) => asides.map((aside) => at(MOUTH + length + depth, shift + aside));
  for (let depth = 0; depth < HOLLOW_DEPTH; depth++) for (const cell of row(depth, ACROSS)) paint('bed', ...cell);
  const ice = [...row(HOLLOW_DEPTH - 1, [-2, 0, 2]), ...row(HOLLOW_DEPTH, ACROSS)];
  for (const cell of ice) paint('ice', ...cell);
  return { front: row(0, ACROSS), ice, obstacles: spots.slice(0, kinds.length) };
}

function drawValley(difficulty: Difficulty, random: Random, paint: Paint<keyof typeof COLUMNS>): Valley {
  const basin: Place = [random.int(SIDE), random.int(SIDE)];
  paint('basin', basin[0] - 1, basin[1] - 1, 3, 3);
  const sound = random.int(4);
  for (let turn = 1; turn < difficulty.gullies; turn++) {
    drawGully(basin, (sound + turn) & 3, ['rock', ...difficulty.obstacles.slice(1)], difficulty, random, paint);
  }
  return { basin, ...drawGully(basin, sound, difficulty.obstacles, difficulty, random, paint) };
}

/** Water that has frozen again still counts. */
function levelsInBasin(planet: Planet, [x, z]: Place): number {
  let levels = 0;
  for (let dz = -1; dz <= 1; dz++) {
    for (let dx = -1; dx <= 1; dx++) levels += planet.levelAt(x + dx, GULLY_Y - 1, z + dz);
  }
  return levels;
}

const letsWaterPass = (planet: Planet, [x, z]: Place): boolean =>
  isOpen(planet, x, GULLY_Y, z) && !isOpen(planet, x, GULLY_Y - 1, z);

function isThawing(planet: Planet, [x, z]: Place): boolean {
  if (planet.materialAt(x, GULLY_Y, z) !== MATERIAL.ice) return true;
  if (planet.materialAt(x, GULLY_Y + 1, z) === MATERIAL.campfire) return true;
  return DX.some((dx, way) => planet.materialAt(x + dx, GULLY_Y, z + DZ[way]) === MATERIAL.campfire);
}

/** 1 when the column ahead of the body is within `slack` blocks of a place, and falling with each block beyond. */
function nearness(body: Body, [x, z]: Place, slack: number): number {
  const away = Math.abs(offset(body.aimX(AIM.ahead), x, SIDE)) + Math.abs(offset(body.aimZ(AIM.ahead), z, SIDE));
  return 3 / (3 + Math.max(0, away - slack));
}

/** From 0 to 1: coming to the ice, and lighting a fire against it. */
function kindling(planet: Planet, { ice }: Valley, body: Body): number {
  if (ice.some((cell) => isThawing(planet, cell))) return 1;
  return 0.5 * ice.reduce((best, cell) => Math.max(best, nearness(body, cell, 1)), 0);
}

/** From 0 to 1: the obstacles that are dealt with, and facing the next one. */
function clearing(planet: Planet, { obstacles }: Valley, body: Body): number {
  let cleared = 0;
  let nearest = 0;
  for (const cell of obstacles) {
    if (letsWaterPass(planet, cell)) cleared++;
    else nearest = Math.max(nearest, nearness(body, cell, 0));
  }
  return (cleared + 0.4 * nearest) / obstacles.length;
}

export const thaw = (version: Version) =>
  defineTask({
    ...versioned('Thaw', version),
    goal: 'Fill the marked basin with meltwater. Light fires against the ice of the gully that no rock bars, dig out the earth that chokes it, and patch any crack in its bed.',
    maxSteps: 400,
    defaults: { laws: { sunStrength: 0 } },

    terrain: (config) =>
      new Landscape({
        columns: COLUMNS,
        draw: (random, paint) => drawValley(DIFFICULTIES[config.difficulty], random, paint),
        celsius: CLIMATE_CELSIUS,
      }),

    setup({ terrain: { plan }, config, bodies: [body], plots, random }) {
      plots.push({ x: plan.basin[0], y: GULLY_Y - 2, z: plan.basin[1] });
      const { startsAtIce } = DIFFICULTIES[config.difficulty];
      const [x, z] = startsAtIce ? random.pick(plan.front) : plan.basin.map((along) => along + random.between(-1, 1));
      Object.assign(body, { x, y: startsAtIce ? GULLY_Y : GULLY_Y - 1, z, facing: random.int(4) });
      body.items[ITEM.wood] = WOOD;
      return plan;
    },

    outcome: ({ planet, config }, { basin }) =>
      levelsInBasin(planet, basin) >= DIFFICULTIES[config.difficulty].needed ? 'success' : undefined,

    progress({ planet, config }, valley, body) {
      const filled = levelsInBasin(planet, valley.basin) / DIFFICULTIES[config.difficulty].needed;
      return 0.35 * kindling(planet, valley, body) + 0.35 * clearing(planet, valley, body) + 0.3 * filled;
    },
  });
