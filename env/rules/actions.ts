/** What a body can do, one row each. The actions that make things follow these, and come from the recipes. */
import { FULL_LEVEL } from '../../sim/blocks/word.ts';
import type { Scene } from '../tasks/task.ts';
import type { ActionResult } from './action-results.ts';
import { type Body, DRINK_LEVELS } from './body.ts';
import { canDig, canPlace, dig, nextBlock, place } from './building.ts';
import { canPour, drink, pour, scoop, WATER_AIMS, waterInReach } from './fluids.ts';
import { AIM, FACINGS } from './geometry.ts';
import { ITEM } from './items.ts';
import { canSwimDown, canSwimUp, walk } from './movement.ts';
import { RECIPES } from './recipes.ts';
import { namesOf, numbered } from './table.ts';
import { VITAL_RATES } from './vitals.ts';

export interface Action {
  readonly name: string;
  /** What it does, in brief, for a language model's prompt. Actions with the same words share a line there. */
  readonly about?: string;
  /**
   * Its entry in the action mask, which is otherwise always 1. It may be false only where `perform` would do nothing,
   * and may look only at the cells beside the body. If `blind`, the observation does not show those, and it must go by
   * the body alone.
   */
  allowed?(scene: Scene, body: Body, blind: boolean): boolean;
  /** @internal The aims at which `allowed` looks, if all else that it reads touches the body and so is in sight. */
  readonly aims?: readonly number[];
  perform(scene: Scene, body: Body): ActionResult;
}

type Named<Name extends string> = Action & { readonly name: Name };
type Aim = keyof typeof AIM;

function walking<Name extends (typeof FACINGS)[number]>(name: Name): Named<Name> {
  const facing = FACINGS.indexOf(name);
  const about = 'face that way and step, climbing 1 block or falling. If blocked, you only turn';
  return { name, about, perform: ({ planet }, body) => walk(planet, body, facing) };
}

function swimming<Name extends string>(name: Name, isPossible: typeof canSwimUp, rise: number): Named<Name> {
  return {
    name,
    about: 'in deep water',
    aims: [AIM.above, AIM.below],
    allowed: ({ planet }, body, blind) => blind || isPossible(planet, body),
    perform({ planet }, body) {
      if (!isPossible(planet, body)) return 'blocked';
      body.y += rise;
      return 'ok';
    },
  };
}

function digging<At extends Aim>(at: At): Named<`dig_${At}`> {
  const aim = AIM[at];
  return {
    name: `dig_${at}`,
    about: 'remove that block, and keep what it yields',
    aims: [aim],
    allowed: ({ planet }, body, blind) => blind || canDig(planet, body, aim),
    perform: (scene, body) => dig(scene, body, aim),
  };
}

function placing<At extends Aim>(at: At): Named<`place_${At}`> {
  const aim = AIM[at];
  return {
    name: `place_${at}`,
    about: 'put a block in air or water. place_below lifts you onto it',
    aims: [aim],
    allowed: (scene, body, blind) =>
      nextBlock(scene, body) !== undefined && (blind || canPlace(scene.planet, body, aim)),
    perform: (scene, body) => place(scene, body, aim),
  };
}

function pouring<At extends Aim>(at: At): Named<`pour_${At}`> {
  const aim = AIM[at];
  return {
    name: `pour_${at}`,
    about: 'empty the bucket there',
    aims: [aim],
    allowed: ({ planet }, body, blind) => body.bucketLevel > 0 && (blind || canPour(planet, body, aim)),
    perform: ({ planet }, body) => pour(planet, body, aim),
  };
}

function turn(_scene: Scene, body: Body): ActionResult {
  body.facing = (body.facing + 1) & 3;
  return 'ok';
}

function eat(_scene: Scene, body: Body): ActionResult {
  if (body.items[ITEM.food] === 0) return 'needs_items';
  body.items[ITEM.food]--;
  body.hunger = Math.max(0, body.hunger - VITAL_RATES.mealRelief);
  return 'ok';
}

/** Checkpoints and recordings hold an action's number, which is its row. */
export const ACTIONS = [
  { name: 'noop', about: 'do nothing', perform: () => 'ok' },
  walking('north'),
  walking('east'),
  walking('south'),
  walking('west'),
  { name: 'turn', about: 'turn clockwise on the spot', perform: turn },
  swimming('swim_up', canSwimUp, 1),
  swimming('swim_down', canSwimDown, -1),
  digging('ahead'),
  digging('ahead_below'),
  digging('below'),
  digging('above'),
  placing('ahead'),
  placing('ahead_below'),
  placing('below'),
  placing('above'),
  pouring('ahead'),
  pouring('ahead_below'),
  pouring('below'),
  {
    name: 'scoop',
    about: `fill the bucket, up to ${FULL_LEVEL} levels, from one cell: ahead, ahead_below, here or below`,
    aims: WATER_AIMS,
    allowed: ({ planet }, body, blind) =>
      body.bucket === 1 && body.bucketLevel < FULL_LEVEL && (blind || waterInReach(planet, body, 1) >= 0),
    perform: ({ planet }, body) => scoop(planet, body),
  },
  {
    name: 'drink',
    about: `needs ${DRINK_LEVELS} levels in one such cell, or in the bucket`,
    aims: WATER_AIMS,
    allowed: ({ planet }, body, blind) =>
      blind || body.bucketLevel >= DRINK_LEVELS || waterInReach(planet, body, DRINK_LEVELS) >= 0,
    perform: ({ planet }, body) => drink(planet, body),
  },
  { name: 'eat', about: 'uses 1 food', allowed: (_scene, body) => body.items[ITEM.food] > 0, perform: eat },
] as const satisfies readonly Action[];

/** The actions that every task has. Its own come after them. */
export const ACTION_NAMES = [...namesOf(ACTIONS), ...new Set(RECIPES.map(({ action }) => action))];
export const ACTION = numbered(ACTION_NAMES);
