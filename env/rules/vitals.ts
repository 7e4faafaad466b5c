/** What a tick does to a body, one row each: its warmth, thirst, hunger and breath, and all that hurts it. */

import { CELSIUS } from '../../sim/blocks/temperature.ts';
import { FULL_LEVEL } from '../../sim/blocks/word.ts';
import { InputError } from '../../sim/input/errors.ts';
import { MATERIAL } from '../../sim/materials.ts';
import type { Planet } from '../../sim/planet.ts';
import type { Scene } from '../tasks/task.ts';
import { BODY_HEAT_RANGE, type Body, NORMAL_BODY_HEAT } from './body.ts';
import { isDeepWater, isNear, isOpen, landingY, SAFE_FALL } from './movement.ts';

/** How a body is placed once it has come to rest in a step. */
export interface Exposure {
  /** The material of its own cell. */
  material: number;
  /** It is inside something solid. */
  buried: boolean;
  /** It is in water deep enough to float it. */
  swimming: boolean;
  /** It is swimming with no air above. */
  submerged: boolean;
}

export interface Vital {
  readonly name: string;
  /** If given, each body has a number of this vital's own in `meters`, which starts an episode at this value. */
  readonly start?: number;
  /** Brings the vital up to date after a tick, and gives the health that the body loses by it: 0 if none. */
  apply(scene: Scene, body: Body, exposure: Readonly<Exposure>): number;
}

/** Rates are per tick, as a share of the full scale; temperatures are in degrees Celsius. */
export const VITAL_RATES = {
  thirstRate: 1 / 1000,
  hungerRate: 1 / 2000,
  drinkRelief: 0.5,
  mealRelief: 0.4,
  breathLoss: 1 / 40,
  breathGain: 1 / 8,

  /** Between these, body heat returns to normal by `recovery` a tick. */
  comfortLow: 8,
  comfortHigh: 44,
  recovery: 0.02,
  /** Body heat lost or gained a tick, for each degree outside comfort. */
  chillRate: 0.001,
  warmRate: 0.0005,
  /** Hotter air feels no worse than this, so that a body can pass a fire. */
  hottestAir: 80,
  /** A campfire or lava in the 3 x 3 x 3 cells around makes cold air feel so much warmer, under the law `heat`. */
  glow: 30,
  /** Deep water chills and warms so many times faster than air. */
  waterFactor: 3,
  hypothermia: 33,
  heatstroke: 41,
  /** Water pressure, in blocks of depth, past which it hurts. */
  crushingDepth: 20,

  /** Health regained a tick when nothing hurts. */
  healing: 1 / 500,
} as const;

const { water: WATER, lava: LAVA } = MATERIAL;

/** Lets a body fall, or lifts it out of sand, snow or ice that has filled its cell. Returns whether it is still buried. */
function settle(planet: Planet, body: Body): boolean {
  const { x, y, z } = body;
  body.fell = 0;
  if (!isOpen(planet, x, y, z)) {
    if (!isOpen(planet, x, y + 1, z)) return true;
    body.y++;
    return false;
  }
  body.y = landingY(planet, x, y, z);
  body.fell = y - body.y;
  return false;
}

function isUnderWater(planet: Planet, { x, y, z }: Body): boolean {
  return isDeepWater(planet, x, y + 1, z) || (planet.levelAt(x, y, z) === FULL_LEVEL && !isOpen(planet, x, y + 1, z));
}

function feltCelsius(planet: Planet, body: Body, swimming: boolean): number {
  const celsius = CELSIUS[planet.temperatureAt(body.x, body.y, body.z)];
  if (swimming) return celsius;
  if (celsius >= VITAL_RATES.comfortLow) return Math.min(celsius, VITAL_RATES.hottestAir);
  const glows = planet.laws.heat && (isNear(planet, body, MATERIAL.campfire) || isNear(planet, body, LAVA));
  return glows ? celsius + VITAL_RATES.glow : celsius;
}

function exchangeHeat({ planet }: Scene, body: Body, { swimming }: Exposure): number {
  const { comfortLow, comfortHigh, chillRate, warmRate, recovery, waterFactor } = VITAL_RATES;
  const felt = feltCelsius(planet, body, swimming);
  const factor = swimming ? waterFactor : 1;
  let heat = body.heat;
  if (felt < comfortLow) heat -= (comfortLow - felt) * chillRate * factor;
  else if (felt > comfortHigh) heat += (felt - comfortHigh) * warmRate * factor;
  else heat += Math.max(-recovery, Math.min(recovery, NORMAL_BODY_HEAT - heat));
  body.heat = Math.max(BODY_HEAT_RANGE[0], Math.min(BODY_HEAT_RANGE[1], heat));
  return 0;
}

/** They apply in this order, and their harms are summed in it. */
export const VITALS: readonly Vital[] = [
  { name: 'warmth', apply: exchangeHeat },
  {
    name: 'thirst',
    apply(_scene, body) {
      // An overheated body sweats.
      body.thirst = Math.min(1, body.thirst + VITAL_RATES.thirstRate * (body.heat > NORMAL_BODY_HEAT + 1 ? 2 : 1));
      return body.thirst === 1 ? 1 / 200 : 0;
    },
  },
  {
    name: 'hunger',
    apply(_scene, body) {
      // A chilled body burns food.
      body.hunger = Math.min(1, body.hunger + VITAL_RATES.hungerRate * (body.heat < NORMAL_BODY_HEAT - 1 ? 2 : 1));
      return body.hunger === 1 ? 1 / 400 : 0;
    },
  },
  {
    name: 'breath',
    apply(_scene, body, { buried, submerged }) {
      const change = buried || submerged ? -VITAL_RATES.breathLoss : VITAL_RATES.breathGain;
      body.breath = Math.max(0, Math.min(1, body.breath + change));
      return body.breath === 0 ? 1 / 20 : 0;
    },
  },
  {
    name: 'body_heat',
    apply: (_scene, { heat }) => (heat < VITAL_RATES.hypothermia || heat > VITAL_RATES.heatstroke ? 1 / 200 : 0),
  },
  {
    name: 'depth',
    apply: ({ planet }, { x, y, z }, { submerged }) =>
      submerged && planet.laws.pressure && planet.pressureAt(x, y, z) > VITAL_RATES.crushingDepth ? 1 / 50 : 0,
  },
  { name: 'lava', apply: (_scene, _body, { material }) => (material === LAVA ? 1 / 2 : 0) },
  {
    name: 'hot_floor',
    apply: ({ planet }, { x, y, z }) => (planet.palette.hot[planet.materialAt(x, y - 1, z)] === 1 ? 1 / 50 : 0),
  },
  {
    name: 'fall',
    apply: (_scene, { fell }, { swimming }) => (fell > SAFE_FALL && !swimming ? (fell - SAFE_FALL) * (1 / 10) : 0),
  },
];

/** It is filled and read within one call, so all envs of a thread can share it. */
const exposure: Exposure = { material: 0, buried: false, swimming: false, submerged: false };

/** Lets a body come to rest after a tick, and then applies each of the task's vitals to it. */
export function applyVitals(scene: Scene, body: Body): void {
  const { planet, rules } = scene;
  exposure.buried = settle(planet, body);
  exposure.material = planet.materialAt(body.x, body.y, body.z);
  exposure.swimming = exposure.material === WATER && isDeepWater(planet, body.x, body.y, body.z);
  exposure.submerged = exposure.swimming && isUnderWater(planet, body);
  let hurt = 0;
  for (let i = 0; i < rules.effects.length; i++) {
    const harm = rules.effects[i](scene, body, exposure);
    if (!(harm >= 0)) {
      throw new InputError(`the vital ${rules.vitals[i].name} gave ${harm}; give the health that is lost, or 0`);
    }
    hurt += harm;
  }
  body.health = hurt > 0 ? Math.max(0, body.health - hurt) : Math.min(1, body.health + VITAL_RATES.healing);
}
