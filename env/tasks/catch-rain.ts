/**
 * A plain with no water on it or under it. A front of humid air crosses the whole sky, but rains only in the deepest
 * part of a low, and the soil soon soaks up whatever does not run into a pit.
 */

import { blockWord, IMPURITY, isGas, materialOf, pressureOf, temperatureOf } from '../../sim/blocks/word.ts';
import { MATERIAL } from '../../sim/materials.ts';
import { ROUND, SKY_ROUNDS, SLOW_TICK, STORM_DEPTH } from '../../sim/physics/tuning.ts';
import type { Planet } from '../../sim/planet.ts';
import type { Random } from '../../sim/random.ts';
import { type Body, DRINK_LEVELS } from '../rules/body.ts';
import { waterInReach } from '../rules/fluids.ts';
import { offset, wrap } from '../rules/torus.ts';
import { Landscape, type Paint, SIDE } from './landscape.ts';
import { groundY } from './placing.ts';
import { defineTask, type Scene } from './task.ts';
import { SHOWS_THE_WAY, type Version, versioned } from './versions.ts';

/**
 * `showers` are the steps at which the drops may land, `vapour` is what the front brings to a cell at the top of the
 * clouds, and `start` is the range of steps from the body to the middle of the low.
 */
const DIFFICULTIES = {
  easy: { showers: [47], vapour: 12, start: [7, 9] },
  normal: { showers: [63, 79], vapour: 10, start: [10, 24] },
} as const;

/**
 * The sky is worked out at tick `sweep` of every `period`, and the drops fall from `cloudTop`. Soil soaks from above in
 * every other round, and these numbers land the drops between two such rounds: a pit that is ready gets all within its
 * reach, and one that is dug on seeing rain gets what the soil left. A coarse sky rains from every cell that can, so
 * there only `humid` cells in 8 are given vapour, which is the share that rains under a fine one.
 */
const SKIES = {
  0: { sweep: ROUND + SLOW_TICK, period: 2 * ROUND, cloudTop: 44, humid: 8 },
  1: { sweep: SLOW_TICK, period: SKY_ROUNDS * ROUND, cloudTop: 36, humid: 3 },
};
/** The front goes round the planet in one round, and dry air follows one round behind: a single shower. */
const FRONT_STEPS = ROUND;

/**
 * Drops reach this height one tick before a round's runoff: too late for a pit that is begun on seeing them. It is even,
 * as soil at an odd height soaks in the other rounds.
 */
const GROUND_Y = 12;
/** A pit must reach through the soil to hold water. */
const COVER = ['coarse_dirt', 'clay'];
const BOULDERS = 16;
const COLUMNS = {
  plain: { top: GROUND_Y, cover: COVER },
  boulder: { top: GROUND_Y + 1, cover: ['granite', 'granite'] },
};

/** The weather is drawn until so many columns of a coarse grid are low enough for rain: about a fifteenth of the land. */
const STORM_SIZE = [4, 5];
const COARSE_GRID = 4;
const FINE_GRID = 2;
const WEATHER_ATTEMPTS = 256;
/** The shaped reward of version 0 counts a pit that is at most so many steps from the middle of the low. */
const USEFUL_PIT = 4;

type Column = { x: number; z: number };

function drawPlain(random: Random, paint: Paint<keyof typeof COLUMNS>): void {
  for (let boulder = 0; boulder < BOULDERS; boulder++) paint('boulder', random.int(SIDE), random.int(SIDE));
}

function stormColumns(planet: Planet, tick: number, spacing: number): Column[] {
  const columns: Column[] = [];
  for (let z = 0; z < SIDE; z += spacing) {
    for (let x = 0; x < SIDE; x += spacing) if (planet.weatherAt(x, z, tick) <= -STORM_DEPTH) columns.push({ x, z });
  }
  return columns;
}

function middleOf(places: readonly number[]): number {
  const sum = places.reduce((total, place) => total + offset(places[0], place, SIDE), 0);
  return places[0] + Math.round(sum / places.length);
}

/** Gives the planet weather that has one small storm at a tick, and returns its middle. */
function chooseWeather({ planet, random }: Scene, tick: number): Column {
  for (let attempt = 0; attempt < WEATHER_ATTEMPTS && planet.laws.weather; attempt++) {
    planet.reseedWeather(random.seed());
    const size = stormColumns(planet, tick, COARSE_GRID).length;
    if (size < STORM_SIZE[0] || size > STORM_SIZE[1]) continue;
    const storm = stormColumns(planet, tick, FINE_GRID);
    return { x: middleOf(storm.map(({ x }) => x)), z: middleOf(storm.map(({ z }) => z)) };
  }
  // Without the law `weather` there are no lows, and no place is better than another.
  return { x: 0, z: 0 };
}

function placeAround(random: Random, middle: Column, distance: number): Column {
  const alongX = random.between(Math.max(0, distance - SIDE / 2), Math.min(distance, SIDE / 2));
  return { x: middle.x + alongX * random.pick([-1, 1]), z: middle.z + (distance - alongX) * random.pick([-1, 1]) };
}

/** Moves an edge of the front east, `since` steps after it set out. `humid` cells in 8 behind it hold `vapour`. */
function advanceEdge(planet: Planet, startX: number, since: number, vapour: number, humid = 8): void {
  if (since < 0 || since >= FRONT_STEPS) return;
  const y = planet.shape.cloudTop;
  const stride = SIDE / FRONT_STEPS;
  for (let x = startX + since * stride; x < startX + (since + 1) * stride; x++) {
    for (let z = 0; z < SIDE; z++) {
      const word = planet.word(x, y, z);
      // Each line of cells is shifted by three from the last, which spreads the humid ones evenly.
      const amount = wrap(3 * x + z, 8) < humid ? vapour : 0;
      const air = blockWord(MATERIAL.air, 0, IMPURITY.vapour, amount, pressureOf(word), temperatureOf(word));
      if (isGas(materialOf(word))) planet.exchange(x, y, z, air);
    }
  }
}

function levelsInReach(planet: Planet, body: Body): number {
  const aim = waterInReach(planet, body, 1);
  return aim < 0 ? 0 : planet.levelAt(body.aimX(aim), body.aimY(aim), body.aimZ(aim));
}

export const catchRain = (version: Version) =>
  defineTask({
    ...versioned('CatchRain', version),
    goal:
      'Catch a drink of rain. It will fall only where the air pressure is lowest, and the soil soaks it up: ' +
      'have a pit dug there, down into the clay, before it comes.',
    maxSteps: 100,
    defaults: { laws: { seepage: 1.3 } },

    terrain: () => new Landscape({ columns: COLUMNS, draw: drawPlain, shape: { cloudTop: SKIES[version].cloudTop } }),

    setup(scene) {
      const { planet, config, random, bodies } = scene;
      const difficulty = DIFFICULTIES[config.difficulty];
      const { sweep, period, cloudTop } = SKIES[version];
      const arrival = random.pick(difficulty.showers) - (cloudTop - GROUND_Y - 1) - FRONT_STEPS;
      // The clock is set so that the sky is worked out just as the front has gone round.
      const firstTick = sweep + wrap(-arrival - FRONT_STEPS, period);
      const low = chooseWeather(scene, firstTick + arrival + FRONT_STEPS);
      // This tick writes the weather into the air, so that the first observation shows it.
      planet.setClock(sweep);
      planet.tick(1);
      planet.setClock(firstTick + 1);
      const start = random.between(difficulty.start[0], difficulty.start[1]);
      const { x, z } = placeAround(random, low, start);
      Object.assign(bodies[0], { x, y: groundY(planet, x, z) + 1, z, facing: random.int(4), thirst: 0.5 });
      return { arrival, low, start };
    },

    /** The front runs from west to east, and starts on the far side from the low. */
    update({ planet, config, steps }, { arrival, low }) {
      const { vapour } = DIFFICULTIES[config.difficulty];
      advanceEdge(planet, low.x + SIDE / 2, steps - arrival, vapour, SKIES[version].humid);
      advanceEdge(planet, low.x + SIDE / 2, steps - arrival - FRONT_STEPS, 0);
    },

    outcome: (_scene, _state, body) => (body.drinks > 0 ? 'success' : undefined),

    progress({ planet }, { low, start }, body) {
      const caught = Math.min(1, levelsInReach(planet, body) / DRINK_LEVELS);
      if (!SHOWS_THE_WAY[version]) return 0.4 * caught;
      const distance = Math.abs(offset(body.x, low.x, SIDE)) + Math.abs(offset(body.z, low.z, SIDE));
      const depth = distance > USEFUL_PIT ? 0 : Math.max(0, Math.min(1, (GROUND_Y + 1 - body.y) / COVER.length));
      return 0.5 * Math.max(0, 1 - distance / (2 * start)) + 0.2 * depth + 0.2 * caught;
    },
  });
