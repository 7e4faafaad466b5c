import { z } from 'zod';
import { FULL_LEVEL, WATER_UNITS } from '../../sim/block.ts';
import { MAX_TEMPERATURE } from '../../sim/temperature.ts';
import { ACTION, ACTIONS, AIM_FORWARD, AIM_UP, DX, DZ, numbered, RESULT, RESULTS } from './actions.ts';

export const ITEMS = [
  'dirt',
  'sand',
  'stone',
  'wood',
  'coal',
  'iron',
  'gold',
  'redstone',
  'diamond',
  'lapis',
  'emerald',
  'quartz',
  'seeds',
  'food',
] as const;
export type Item = (typeof ITEMS)[number];
export const ITEM = numbered(ITEMS);

/** Of each item. What is dug beyond it is lost, except for its water. */
export const MAX_STACK = 99;
export const NORMAL_BODY_HEAT = 37;
export const BODY_HEAT_RANGE = [25, 45] as const;

/** One agent's body. It fills one cell. */
export class Body {
  x = 0;
  y = 0;
  z = 0;
  /** 0 north (-z), 1 east (+x), 2 south, 3 west. */
  facing = 0;

  /** 1 to 0. */
  health = 1;
  /** 0 to 1, where it starts to hurt; `hunger` likewise. */
  thirst = 0;
  hunger = 0;
  /** 1 to 0. */
  breath = 1;
  /** Degrees Celsius. */
  heat = NORMAL_BODY_HEAT;

  /** Counts, by `ITEM`. */
  items: number[] = ITEMS.map(() => 0);
  /** 0 none, 1 wood, 2 stone, 3 iron. */
  pickaxe = 0;
  /** 1 if it has a bucket. */
  bucket = 0;
  bucketLevel = 0;
  /** A temperature step. */
  bucketTemperature = 0;
  /** @internal Water that came with dug soil and snow, in `WATER_UNITS`. It goes back out with placed soil. */
  dampness = 0;
  drinks = 0;

  /** The last action, and its `RESULT`. */
  action: number = ACTION.noop;
  result: number = RESULT.ok;
  /** The material that the last action dug, placed, poured, scooped or drank from the ground, or -1; and where. */
  target = -1;
  targetX = 0;
  targetY = 0;
  targetZ = 0;
  /** Blocks fallen in the last step. */
  fell = 0;

  /** @internal Of the last step. */
  reward = 0;
  /** @internal The task's last measure of progress, whose change is the shaped reward. */
  progress = 0;
  success = false;
  /** @internal */
  terminated = false;
  /** @internal */
  truncated = false;

  constructor(readonly index: number) {}

  get finished(): boolean {
    return this.terminated || this.truncated;
  }

  /** @internal All the water that it has taken and not given back, in `WATER_UNITS`. */
  get water(): number {
    return this.dampness + (this.bucketLevel + this.drinks * DRINK_LEVELS) * WATER_UNITS.level;
  }

  /** @internal */
  aimX(aim: number): number {
    return this.x + AIM_FORWARD[aim] * DX[this.facing];
  }

  /** @internal */
  aimY(aim: number): number {
    return this.y + AIM_UP[aim];
  }

  /** @internal */
  aimZ(aim: number): number {
    return this.z + AIM_FORWARD[aim] * DZ[this.facing];
  }

  /** @internal Notes what an action worked on. */
  touch(material: number, x: number, y: number, z: number): void {
    this.target = material;
    this.targetX = x;
    this.targetY = y;
    this.targetZ = z;
  }
}

/** Levels of water in one drink. */
export const DRINK_LEVELS = 16;

const upTo = (max: number) => z.int().min(0).max(max);
const count = z.int().min(0);
const share = z.number().min(0).max(1);

/** A body as a snapshot holds it. */
export const bodySchema = z.strictObject({
  index: count,
  x: count,
  y: count,
  z: count,
  facing: upTo(3),
  health: share,
  thirst: share,
  hunger: share,
  breath: share,
  heat: z.number().min(BODY_HEAT_RANGE[0]).max(BODY_HEAT_RANGE[1]),
  items: z.array(upTo(MAX_STACK)).length(ITEMS.length),
  pickaxe: upTo(3),
  bucket: upTo(1),
  bucketLevel: upTo(FULL_LEVEL),
  bucketTemperature: upTo(MAX_TEMPERATURE),
  dampness: count,
  drinks: count,
  action: upTo(ACTIONS.length - 1),
  result: upTo(RESULTS.length - 1),
  target: z.int(),
  targetX: z.int(),
  targetY: z.int(),
  targetZ: z.int(),
  fell: count,
  reward: z.number(),
  progress: share,
  success: z.boolean(),
  terminated: z.boolean(),
  truncated: z.boolean(),
});
