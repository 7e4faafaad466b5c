/**
 * Pockets of water lie sealed under the caprock of a sunken court. One is fed from deep down by a tarn on a far hill,
 * and only its pressure tells it from the rest. The pickaxe wears out before a third well.
 */

import { FULL_LEVEL } from '../../sim/blocks/word.ts';
import { MATERIAL } from '../../sim/materials.ts';
import type { Planet } from '../../sim/planet.ts';
import type { Random } from '../../sim/random.ts';
import { ACTION } from '../rules/actions.ts';
import { offset } from '../rules/torus.ts';
import { Landscape, type Paint, SIDE } from './landscape.ts';
import { restingWord } from './placing.ts';
import { defineTask, type Plot, type Scene } from './task.ts';
import { SHOWS_THE_WAY, type Version, versioned } from './versions.ts';

/**
 * The court is a grid of lots, `rings` of them round the cistern's, with a pocket in each. The cistern reaches
 * `cistern` blocks to each side, and is full at a mean level of `full`. `root` is the side of the shaft of water
 * under each pocket: a wide one shows better from the cistern, and a narrow one holds less for a bucket.
 * A small cistern could be filled by `bucket`, so it comes without.
 */
const DIFFICULTIES = {
  easy: { rings: 1, cistern: 1, full: 32, root: 2, bucket: 0 },
  normal: { rings: 2, cistern: 2, full: 48, root: 1, bucket: 1 },
} as const;
type Difficulty = (typeof DIFFICULTIES)[keyof typeof DIFFICULTIES];

/** Blocks of rock that the pickaxe lasts for. */
const PICKAXE_LIFE = 2;
/** The side of a lot, in blocks: room for a pocket to shift by one without touching the next. */
const LOT = 4;
const POCKET_SIDE = 2;
const TARN_REACH = 3;
const TARN_DEPTH = 3;

const FLOOR_Y = 16;
/** The lowest layer that the default window shows from the floor. */
const POCKET_Y = FLOOR_Y - 2;
/** Every pocket has a root, too deep for its end to be seen from a well. */
const ROOT_LENGTH = 4;
/** The feeder passes under the roots, with a block of rock between. */
const FEEDER_Y = POCKET_Y - ROOT_LENGTH - 2;
const TARN_BED_Y = FLOOR_Y + 1;

const { water: WATER } = MATERIAL;
const repeated = (material: string, blocks: number): string[] => new Array(blocks).fill(material);
const COLUMNS = {
  upland: { top: FLOOR_Y + 1 },
  foot: { top: FLOOR_Y + 2 },
  flank: { top: FLOOR_Y + 3 },
  rim: { top: FLOOR_Y + 4, cover: repeated('bricks', 4) },
  tarn: { top: TARN_BED_Y, cover: ['bricks'], water: TARN_DEPTH * FULL_LEVEL },
  court: { top: FLOOR_Y, cover: ['clay'] },
  pocket: { top: FLOOR_Y, cover: ['clay', 'stone', 'water'] },
  root: { top: FLOOR_Y, cover: ['clay', 'stone', ...repeated('water', 1 + ROOT_LENGTH)] },
  cistern: { top: FLOOR_Y - 1, cover: ['basin_marker'] },
};

type Column = { x: number; z: number };

interface Site {
  cistern: Plot;
  /** The north-west corner of the pocket that the tarn feeds, where its root is. */
  fed: Column;
  tarn: Plot;
}

function drawSite({ rings, cistern, root }: Difficulty, random: Random, paint: Paint<keyof typeof COLUMNS>): Site {
  const square = (kind: keyof typeof COLUMNS, { x, z }: Column, reach: number): void =>
    paint(kind, x - reach, z - reach, 2 * reach + 1, 2 * reach + 1);
  const middle = { x: random.int(SIDE), z: random.int(SIDE) };
  const [tarnX, tarnZ] = random.pick([
    [SIDE / 2, random.int(SIDE)],
    [random.int(SIDE), SIDE / 2],
  ]);
  const tarn = { x: middle.x + tarnX, y: TARN_BED_Y + TARN_DEPTH, z: middle.z + tarnZ };
  square('foot', tarn, TARN_REACH + 3);
  square('flank', tarn, TARN_REACH + 2);
  square('rim', tarn, TARN_REACH + 1);
  square('tarn', tarn, TARN_REACH);
  square('court', middle, rings * LOT + 1);
  square('cistern', middle, cistern);

  const pockets: Column[] = [];
  for (let row = -rings; row <= rings; row++) {
    for (let lot = -rings; lot <= rings; lot++) {
      if (row === 0 && lot === 0) continue;
      const pocket = { x: middle.x + lot * LOT - random.int(2), z: middle.z + row * LOT - random.int(2) };
      paint('pocket', pocket.x, pocket.z, POCKET_SIDE, POCKET_SIDE);
      paint('root', pocket.x, pocket.z, root, root);
      pockets.push(pocket);
    }
  }
  return { cistern: { ...middle, y: FLOOR_Y }, fed: random.pick(pockets), tarn };
}

/** Down from the tarn, across under the court, and up to the fed pocket's root. */
function layFeeder(planet: Planet, { fed, tarn }: Site): void {
  const water = restingWord(planet, tarn.x, FEEDER_Y, tarn.z, WATER);
  for (let y = TARN_BED_Y; y >= FEEDER_Y; y--) planet.setWord(tarn.x, y, tarn.z, water);
  for (let x = fed.x; x !== tarn.x; x += Math.sign(tarn.x - x)) planet.setWord(x, FEEDER_Y, fed.z, water);
  for (let z = fed.z; z !== tarn.z; z += Math.sign(tarn.z - z)) planet.setWord(tarn.x, FEEDER_Y, z, water);
  planet.setWord(fed.x, FEEDER_Y + 1, fed.z, water);
}

/** The water in the cistern, as a share of what is asked. */
function fill({ planet, config }: Scene, { cistern }: Site): number {
  const { cistern: reach, full } = DIFFICULTIES[config.difficulty];
  let levels = 0;
  for (let z = cistern.z - reach; z <= cistern.z + reach; z++) {
    for (let x = cistern.x - reach; x <= cistern.x + reach; x++) levels += planet.levelAt(x, cistern.y, z);
  }
  return levels / (full * (2 * reach + 1) * (2 * reach + 1));
}

/** The share of the clay and caprock that is gone from the best well over a pocket. */
function drilled(planet: Planet, pocket: Column): number {
  let most = 0;
  for (let z = pocket.z; z < pocket.z + POCKET_SIDE; z++) {
    for (let x = pocket.x; x < pocket.x + POCKET_SIDE; x++) {
      let open = 0;
      for (let y = FLOOR_Y; y > POCKET_Y; y--) open += +(planet.materialAt(x, y, z) <= WATER);
      most = Math.max(most, open);
    }
  }
  return most / (FLOOR_Y - POCKET_Y);
}

/** Steps along one axis to a pocket, from its near edge. */
function stepsTo(corner: number, from: number): number {
  const ahead = offset(from, corner, SIDE);
  return Math.max(0, ahead, 1 - POCKET_SIDE - ahead);
}

export const artesian = (version: Version) =>
  defineTask({
    ...versioned('Artesian', version),
    goal:
      'Fill the cistern. Of the pockets of water under the court, drill the one whose pressure will lift it to the ' +
      'surface. The pickaxe wears out after two blocks of rock.',
    maxSteps: 120,
    // At the standard rate most of an episode would be spent watching the well fill.
    defaults: { laws: { flowRate: 2.5 } },

    terrain: (config) =>
      new Landscape({
        columns: COLUMNS,
        draw: (random, paint) => drawSite(DIFFICULTIES[config.difficulty], random, paint),
      }),

    setup({ planet, terrain: { plan }, config, bodies: [body], plots, random }) {
      layFeeder(planet, plan);
      // The first tick writes the pressure of all standing water.
      planet.tick(1);
      plots.push(plan.cistern, plan.tarn);
      Object.assign(body, plan.cistern, {
        facing: random.int(4),
        pickaxe: 1,
        bucket: DIFFICULTIES[config.difficulty].bucket,
      });
      return { ...plan, wear: 0 };
    },

    update({ planet, bodies: [body] }, state) {
      const isDigging = body.action >= ACTION.dig_ahead && body.action <= ACTION.dig_above;
      if (isDigging && planet.palette.hardness[body.target] > 0 && ++state.wear === PICKAXE_LIFE) body.pickaxe = 0;
    },

    outcome: (scene, state) => (fill(scene, state) >= 1 ? 'success' : undefined),

    progress(scene, state, { x, z }) {
      const well = drilled(scene.planet, state.fed);
      // Half a well does not count, or the clay, which costs nothing to dig, would tell which pocket is fed.
      if (!SHOWS_THE_WAY[version]) return 0.6 * Math.floor(well) + 0.4 * fill(scene, state);
      const farthest = 2 * LOT * DIFFICULTIES[scene.config.difficulty].rings + 2;
      const nearness = well === 1 ? 1 : 1 - (stepsTo(state.fed.x, x) + stepsTo(state.fed.z, z)) / farthest;
      return 0.4 * nearness + 0.4 * well + 0.2 * fill(scene, state);
    },
  });
