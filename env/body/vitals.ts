/** What a tick does to a body: gravity, breath, warmth, thirst, hunger and health. */
import { FULL_LEVEL } from '../../sim/block.ts';
import { MATERIAL } from '../../sim/materials.ts';
import type { Planet } from '../../sim/planet.ts';
import { CELSIUS } from '../../sim/temperature.ts';
import { BODY_HEAT_RANGE, type Body, NORMAL_BODY_HEAT } from './body.ts';
import { isDeepWater, isOpen, landingY, SAFE_FALL } from './movement.ts';
import { isNear } from './recipes.ts';

/** Rates are per tick, as a share of the full scale; temperatures are in degrees Celsius. */
export const VITALS = {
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
  harm: {
    thirst: 1 / 200,
    hunger: 1 / 400,
    bodyHeat: 1 / 200,
    drowning: 1 / 20,
    depth: 1 / 50,
    hotFloor: 1 / 50,
    lava: 1 / 2,
    /** For each block past a safe fall. */
    fall: 1 / 10,
  },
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
  if (celsius >= VITALS.comfortLow) return Math.min(celsius, VITALS.hottestAir);
  const glows = planet.laws.heat && (isNear(planet, body, MATERIAL.campfire) || isNear(planet, body, LAVA));
  return glows ? celsius + VITALS.glow : celsius;
}

function exchangeHeat(body: Body, felt: number, swimming: boolean): void {
  const factor = swimming ? VITALS.waterFactor : 1;
  let heat = body.heat;
  if (felt < VITALS.comfortLow) heat -= (VITALS.comfortLow - felt) * VITALS.chillRate * factor;
  else if (felt > VITALS.comfortHigh) heat += (felt - VITALS.comfortHigh) * VITALS.warmRate * factor;
  else heat += Math.max(-VITALS.recovery, Math.min(VITALS.recovery, NORMAL_BODY_HEAT - heat));
  body.heat = Math.max(BODY_HEAT_RANGE[0], Math.min(BODY_HEAT_RANGE[1], heat));
}

export function live(planet: Planet, body: Body): void {
  const buried = settle(planet, body);
  const { x, y, z } = body;
  const material = planet.materialAt(x, y, z);
  const swimming = material === WATER && isDeepWater(planet, x, y, z);
  const submerged = swimming && isUnderWater(planet, body);

  body.breath = Math.max(0, Math.min(1, body.breath + (buried || submerged ? -VITALS.breathLoss : VITALS.breathGain)));
  exchangeHeat(body, feltCelsius(planet, body, swimming), swimming);
  // An overheated body sweats, and a chilled one burns food.
  body.thirst = Math.min(1, body.thirst + VITALS.thirstRate * (body.heat > NORMAL_BODY_HEAT + 1 ? 2 : 1));
  body.hunger = Math.min(1, body.hunger + VITALS.hungerRate * (body.heat < NORMAL_BODY_HEAT - 1 ? 2 : 1));

  const { harm } = VITALS;
  let hurt = 0;
  if (body.thirst === 1) hurt += harm.thirst;
  if (body.hunger === 1) hurt += harm.hunger;
  if (body.breath === 0) hurt += harm.drowning;
  if (body.heat < VITALS.hypothermia || body.heat > VITALS.heatstroke) hurt += harm.bodyHeat;
  if (submerged && planet.laws.pressure && planet.pressureAt(x, y, z) > VITALS.crushingDepth) hurt += harm.depth;
  if (material === LAVA) hurt += harm.lava;
  if (planet.palette.materials[planet.materialAt(x, y - 1, z)]?.sourceCelsius) hurt += harm.hotFloor;
  if (body.fell > SAFE_FALL && !swimming) hurt += (body.fell - SAFE_FALL) * harm.fall;
  body.health = hurt > 0 ? Math.max(0, body.health - hurt) : Math.min(1, body.health + VITALS.healing);
}
