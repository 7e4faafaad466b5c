/**
 * A sunken field and a pond share a dry valley. Boulders stand in the way of a channel, and two deep cracks swallow
 * the water of any that touches them. The field takes more water than a bucket can bring in time.
 */

import { isGas } from '../../sim/blocks/word.ts';
import { MATERIAL } from '../../sim/materials.ts';
import type { Planet } from '../../sim/planet.ts';
import type { Random } from '../../sim/random.ts';
import { DX, DZ } from '../rules/geometry.ts';
import { offset } from '../rules/torus.ts';
import { Landscape, type Paint, SIDE } from './landscape.ts';
import { defineTask, type Plot, type Scene } from './task.ts';
import { type Version, versioned } from './versions.ts';

/**
 * In blocks. `field`, `valley` and `crack` reach so far to each side; `gap` is the ground between field and pond.
 * The field is wet at a mean of `moisture`, out of 15. A small field could be wetted by `bucket`, so it comes without.
 */
const DIFFICULTIES = {
  easy: { field: 1, valley: 4, gap: 2, crack: undefined, boulders: 0.5, moisture: 4, bucket: 0 },
  normal: { field: 3, valley: 8, gap: 10, crack: [3, 4], boulders: 0.12, moisture: 11, bucket: 1 },
} as const;
type Difficulty = Omit<(typeof DIFFICULTIES)[keyof typeof DIFFICULTIES], 'gap'> & { gap: number };

/** So short a gap as version 0 has at `easy` is closed by digging all round the field. */
const LAYOUTS = { 0: DIFFICULTIES, 1: { ...DIFFICULTIES, easy: { ...DIFFICULTIES.easy, gap: 5 } } };

/** The pond holds little more than a sound channel and the field take up. */
const POND_LENGTH = 6;
const POND_REACH = 3;
/** The top layer of the valley floor. It holds the pond, lies just above the field, and is where a channel runs. */
const CHANNEL_Y = 16;

const COLUMNS = {
  hills: { top: CHANNEL_Y + 1 },
  valley: { top: CHANNEL_Y, cover: ['coarse_dirt', 'clay'] },
  boulder: { top: CHANNEL_Y, cover: ['granite'] },
  crack: { top: 1 },
  shore: { top: CHANNEL_Y, cover: ['clay'] },
  pond: { top: CHANNEL_Y - 1, water: 62 },
  field: { top: CHANNEL_Y - 1, cover: ['farmland', 'coarse_dirt'] },
};

interface Valley {
  field: Plot;
  /** The middle of the pond's near shore, in the water. */
  pond: Plot;
}

function drawValley(difficulty: Difficulty, random: Random, paint: Paint<keyof typeof COLUMNS>): Valley {
  const [x, z, heading] = [random.int(SIDE), random.int(SIDE), random.int(4)];
  // u runs from the middle of the field toward the pond, and v across.
  const xOf = (u: number, v: number) => (x + u * DX[heading] - v * DZ[heading]) & (SIDE - 1);
  const zOf = (u: number, v: number) => (z + u * DZ[heading] + v * DX[heading]) & (SIDE - 1);
  const box = (kind: keyof typeof COLUMNS, u0: number, u1: number, v0: number, v1: number): void => {
    for (let u = u0; u <= u1; u++)
      for (let v = Math.min(v0, v1); v <= Math.max(v0, v1); v++) paint(kind, xOf(u, v), zOf(u, v));
  };

  const { field, valley, crack } = difficulty;
  const shore = field + difficulty.gap;
  box('valley', -field - 3, shore + POND_LENGTH + 1, -valley, valley);
  box('shore', shore, shore + POND_LENGTH + 1, -POND_REACH - 1, POND_REACH + 1);
  for (let u = -field - 3; u <= shore; u++) {
    for (let v = -valley; v <= valley; v++) if (random.float() < difficulty.boulders) box('boulder', u, u, v, v);
  }

  // One way is kept clear of boulders: past the ends of the cracks, with a block of ground between.
  let lane = random.between(-field, field);
  if (crack) {
    const side = random.pick([-1, 1]);
    const [reach, otherReach] = [random.between(crack[0], crack[1]), random.between(crack[0], crack[1])];
    // The ground at their very ends is clear too, so that the shortest way round is the one that leaks.
    for (const v of [side * (reach + 1), -side * (otherReach + 1)]) box('valley', field + 2, shore - 2, v, v);
    for (const u of [field + random.between(3, 4), shore - random.between(3, 4)]) {
      box('crack', u, u, side * reach, -side * otherReach);
    }
    lane = side * (reach + 2);
  }
  box('valley', field, field, 0, lane);
  box('valley', field, shore - 1, lane, lane);
  box('shore', shore, shore + 1, lane, lane);
  box('pond', shore + 1, shore + POND_LENGTH, -POND_REACH, POND_REACH);
  box('field', -field, field, -field, field);
  return { field: { x, y: CHANNEL_Y - 1, z }, pond: { x: xOf(shore + 1, 0), y: CHANNEL_Y, z: zOf(shore + 1, 0) } };
}

interface State extends Valley {
  /** Blocks still to dig for the shortest sound channel, at the start and now; kept up for the shaped reward only. */
  firstToDig: number;
  toDig: number;
  /** The next block of that channel to dig. */
  next: { x: number; z: number };
}

/** The mean moisture of the field, as a share of what is asked. */
function wetness({ planet, config }: Scene, { field }: State): number {
  const { field: reach, moisture } = DIFFICULTIES[config.difficulty];
  let sum = 0;
  for (let z = field.z - reach; z <= field.z + reach; z++) {
    for (let x = field.x - reach; x <= field.x + reach; x++) sum += planet.amountAt(x, field.y, z);
  }
  return sum / (moisture * (2 * reach + 1) * (2 * reach + 1));
}

const isCrack = (planet: Planet, x: number, z: number): boolean => isGas(planet.materialAt(x, CHANNEL_Y - 8, z));
const isLeaky = (planet: Planet, x: number, z: number): boolean =>
  DX.some((dx, way) => isCrack(planet, x + dx, z + DZ[way]));

/** Searches outward from the field, in order of blocks dug, until it meets the pond. */
function surveyChannel(planet: Planet, state: State): void {
  const seen = new Uint8Array(SIDE * SIDE);
  let front: { x: number; z: number; first?: State['next'] }[] = [state.field];
  for (let dug = 0; front.length > 0; dug++) {
    const beyond: typeof front = [];
    for (const { x, z, first } of front) {
      if (x === state.pond.x && z === state.pond.z) {
        state.toDig = dug;
        state.next = first ?? state.next;
        return;
      }
      for (let way = 0; way < 4; way++) {
        const cell = { x: (x + DX[way]) & (SIDE - 1), z: (z + DZ[way]) & (SIDE - 1) };
        if (seen[cell.z * SIDE + cell.x]++ || isLeaky(planet, cell.x, cell.z)) continue;
        const material = planet.materialAt(cell.x, CHANNEL_Y, cell.z);
        if (material <= MATERIAL.water) front.push({ x: cell.x, z: cell.z, first });
        else if (planet.palette.hardness[material] === 0) beyond.push({ x: cell.x, z: cell.z, first: first ?? cell });
      }
    }
    front = beyond;
  }
}

export const irrigate = (version: Version) =>
  defineTask({
    ...versioned('Irrigate', version),
    goal: 'Wet the dry field: dig a channel to it from the pond. Water that reaches a crack in the ground is lost.',
    maxSteps: 300,

    terrain: (config) =>
      new Landscape({
        columns: COLUMNS,
        draw: (random, paint) => drawValley(LAYOUTS[version][config.difficulty], random, paint),
      }),

    setup({ planet, terrain, config, bodies: [body], plots, random }): State {
      const { field, pond } = terrain.plan;
      plots.push(field, pond);
      const { field: reach, bucket } = DIFFICULTIES[config.difficulty];
      const [x, z] = [field.x, field.z].map((middle) => middle + random.between(-reach, reach));
      Object.assign(body, { x, y: CHANNEL_Y, z, facing: random.int(4), bucket });

      const state = { field, pond, firstToDig: 0, toDig: 0, next: { x: field.x, z: field.z } };
      if (config.reward === 'shaped') surveyChannel(planet, state);
      state.firstToDig = state.toDig;
      return state;
    },

    update({ planet, config, bodies: [body] }, state) {
      const movedBlock = body.target > MATERIAL.water && body.targetY === CHANNEL_Y;
      if (movedBlock && config.reward === 'shaped') surveyChannel(planet, state);
    },

    outcome: (scene, state) => (wetness(scene, state) >= 1 ? 'success' : undefined),

    /** Mostly the share of the channel that is dug, where facing its next block counts as part of a block. */
    progress(scene, state, body) {
      const { toDig, firstToDig, next } = state;
      const dx = offset(body.x + DX[body.facing], next.x, SIDE);
      const dz = offset(body.z + DZ[body.facing], next.z, SIDE);
      const left = toDig === 0 ? 0 : toDig - 1 / (2 + Math.abs(dx) + Math.abs(dz));
      // No channel is found to a pond that the laws have frozen.
      const dug = firstToDig === 0 ? 0 : 1 - left / firstToDig;
      return 0.7 * dug + 0.3 * wetness(scene, state);
    },
  });
