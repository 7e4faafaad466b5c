/** For each achievement of Survive, a few actions that earn it, played on a stone platform. */

import { make } from '../../../env/env.ts';
import { ACTION, type ACTION_NAMES } from '../../../env/rules/actions.ts';
import { airWord } from '../../../env/rules/fluids.ts';
import { DX } from '../../../env/rules/geometry.ts';
import { ITEM } from '../../../env/rules/items.ts';
import { fillBox, restingWord } from '../../../env/tasks/placing.ts';
import { temperatureStep } from '../../../sim/blocks/temperature.ts';
import type { Laws } from '../../../sim/laws.ts';
import { MATERIAL } from '../../../sim/materials.ts';
import type { Block } from '../support.ts';

const RADIUS = 4;

/** The body faces north. A low planet ticks faster. */
export function platform(laws: Partial<Laws> = {}, seed = 0) {
  const env = make('Survive-v1', { planet: { preset: 'earth', height: 64 }, laws });
  let { info } = env.reset({ seed });
  const { planet } = env;
  const [body] = env.engine.bodies;
  const { x, z } = body;
  const y = body.y + 4;
  const fill = (bottom: number, top: number, word: number) =>
    fillBox(planet, x - RADIUS, bottom, z - RADIUS, 2 * RADIUS + 1, top - bottom + 1, 2 * RADIUS + 1, word);
  fill(y - 5, y - 1, restingWord(planet, x, y, z, MATERIAL.stone));
  fill(y, y + 6, airWord(y, 0, temperatureStep(16)));
  Object.assign(body, { y, facing: 0 });

  let earned = 0;
  const has = (name: string) => (info.achievements as Record<string, boolean>)[name];
  const act = (...names: (typeof ACTION_NAMES)[number][]): void => {
    for (const name of names) {
      // Only the achievements are on trial here.
      Object.assign(body, { health: 1, thirst: 0 });
      const result = env.step(ACTION[name]);
      info = result.info;
      earned += result.reward;
    }
  };
  return {
    env,
    planet,
    body,
    has,
    act,
    earned: () => earned,
    achieved: () => Object.keys(info.achievements).filter(has),
    /** Counted from where the body began. */
    set: (right: number, up: number, ahead: number, block: Block) => planet.set(x + right, y + up, z - ahead, block),
    materialAt: (right: number, up: number, ahead: number) => planet.get(x + right, y + up, z - ahead).material,
    give(gifts: Partial<Record<keyof typeof ITEM | 'pickaxe', number>>): void {
      for (const [name, count] of Object.entries(gifts)) {
        if (name === 'pickaxe') body.pickaxe = count;
        else body.items[ITEM[name as keyof typeof ITEM]] = count;
      }
    },
    fillBucket: (celsius = 16) =>
      Object.assign(body, { bucket: 1, bucketLevel: 64, bucketTemperature: temperatureStep(celsius) }),
    wait(steps: number, isOver = () => false): void {
      for (let step = 0; step < steps && !isOver(); step++) act('noop');
    },
  };
}

export type Platform = ReturnType<typeof platform>;

interface Provocation {
  laws?: Partial<Laws>;
  /** All but the last deed or the waiting, after which it must not yet be earned. */
  prepare(on: Platform): void;
  finish(on: Platform, isEarned: () => boolean): void;
}

const doing =
  (...names: (typeof ACTION_NAMES)[number][]) =>
  (on: Platform) =>
    on.act(...names);
const waiting = (steps: number) => (on: Platform, isEarned: () => boolean) => on.wait(steps, isEarned);

const digging = (material: string): Provocation => ({
  prepare(on) {
    on.give({ pickaxe: 3 });
    on.set(0, 0, 1, { material });
  },
  finish: doing('dig_ahead'),
});

const crafting = (pickaxe: number, action: 'craft_pickaxe' | 'craft_bucket' = 'craft_pickaxe'): Provocation => ({
  prepare(on) {
    on.give({ pickaxe, wood: 9, stone: 3, coal: 1, iron: 2 });
    on.act('place_table', 'turn', 'light_fire');
  },
  finish: doing(action),
});

/** A pit ahead, full of poured water. */
export function pourPit(on: Platform, celsius?: number): void {
  on.give({ pickaxe: 1 });
  on.fillBucket(celsius);
  on.act('dig_ahead_below', 'pour_ahead_below');
}

/** Water between four fires, with a cell of air and a lid over it. */
function still(on: Platform): void {
  on.set(0, 2, 0, { material: 'stone' });
  on.give({ wood: 8 });
  on.fillBucket();
  for (const _ of DX) on.act('light_fire', 'turn');
  on.act('pour_below', 'north', 'north');
}

function floodLava(on: Platform): void {
  on.set(0, -1, 1, { material: 'lava', celsius: 1200 });
  on.give({ pickaxe: 3 });
  on.fillBucket();
}

const MOIST: Block = { material: 'dirt', impurity: 'water', amount: 12, celsius: 16 };
const SODDEN: Block = { material: 'cloud', impurity: 'vapour', amount: 15, celsius: 10 };

export const PROVOCATIONS: Record<string, Provocation> = {
  collect_wood: digging('oak_log'),
  collect_stone: digging('stone'),
  collect_coal: digging('coal_ore'),
  collect_iron: digging('iron_ore'),
  collect_diamond: digging('diamond_ore'),
  drink_water: { prepare: (on) => on.set(0, -1, 1, { material: 'water' }), finish: doing('drink') },
  eat_food: { prepare: (on) => on.give({ food: 1 }), finish: doing('eat') },
  place_table: { prepare: (on) => on.give({ wood: 2 }), finish: doing('place_table') },
  light_fire: { prepare: (on) => on.give({ wood: 2 }), finish: doing('light_fire') },
  make_bucket: crafting(0, 'craft_bucket'),
  make_wood_pickaxe: crafting(0),
  make_stone_pickaxe: crafting(1),
  make_iron_pickaxe: crafting(2),

  fill_channel: {
    prepare(on) {
      on.give({ pickaxe: 1 });
      for (const ahead of [2, 3]) on.set(0, -1, ahead, { material: 'water' });
    },
    finish: doing('dig_ahead_below', 'noop', 'noop', 'noop', 'noop', 'noop', 'noop', 'noop'),
  },
  water_soil: {
    prepare(on) {
      on.set(0, -2, 1, { material: 'dirt' });
      pourPit(on);
    },
    finish: waiting(200),
  },
  topple_sand: {
    prepare(on) {
      on.give({ pickaxe: 1 });
      on.set(0, 0, 1, { material: 'sand' });
    },
    finish: doing('dig_ahead_below', 'noop'),
  },
  raise_water: {
    // A full shaft, and a tunnel from its foot to under the block ahead.
    prepare(on) {
      on.give({ pickaxe: 1 });
      for (const right of [-1, 0, 1]) on.set(right, -1, 3, { material: 'water' });
      for (const ahead of [1, 2, 3]) on.set(0, -2, ahead, { material: 'water' });
    },
    finish(on, isEarned) {
      on.act('dig_ahead_below');
      on.wait(100, isEarned);
    },
  },
  grow_grass: {
    laws: { growth: 8 },
    prepare(on) {
      on.set(0, 0, 1, MOIST);
      on.act('dig_ahead', 'place_ahead');
    },
    finish: waiting(400),
  },
  harvest_crop: {
    laws: { growth: 8 },
    prepare(on) {
      on.set(0, -1, 1, MOIST);
      on.give({ seeds: 1 });
      on.act('plant');
      on.wait(400, () => on.materialAt(0, 0, 1) === 'wheat');
    },
    finish: doing('dig_ahead'),
  },
  catch_rain: {
    // The body stands in a pit, under a roof whose cloud is kept sodden.
    prepare(on) {
      on.give({ pickaxe: 1 });
      on.body.bucket = 1;
      on.act('dig_below');
      on.set(0, 3, 0, { material: 'stone' });
      for (let step = 0; step < 200 && on.materialAt(0, -1, 0) !== 'water'; step++) {
        if (on.materialAt(0, 2, 0) !== 'water') on.set(0, 2, 0, SODDEN);
        on.act('noop');
      }
    },
    finish: doing('scoop'),
  },
  make_cloud: { prepare: still, finish: waiting(1000) },
  boil_water: { prepare: still, finish: waiting(1000) },
  warm_by_fire: {
    laws: { warmth: -36 },
    prepare(on) {
      on.give({ wood: 2 });
      on.wait(600, () => on.body.heat < 35.5);
    },
    finish: doing('light_fire', 'noop'),
  },
  freeze_water: { laws: { warmth: -36 }, prepare: (on) => pourPit(on, 2), finish: waiting(1000) },
  melt_ice: {
    prepare(on) {
      on.set(0, -1, 1, { material: 'ice', celsius: -10 });
      on.give({ wood: 2 });
      on.act('light_fire');
    },
    finish: waiting(400),
  },
  quench_lava: { prepare: floodLava, finish: doing('pour_ahead') },
  collect_obsidian: {
    prepare(on) {
      floodLava(on);
      on.act('pour_ahead');
    },
    finish: doing('dig_ahead_below'),
  },
};
