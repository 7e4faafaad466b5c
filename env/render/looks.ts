/** How materials, the hours of the day and the overlays look. Colours are 0xRRGGBB. */

import { CELSIUS, temperatureStep } from '../../sim/blocks/temperature.ts';
import {
  amountOf,
  hasLevels,
  IMPURITY,
  impurityOf,
  MAX_AMOUNT,
  MAX_PRESSURE,
  materialOf,
  pressureOf,
  temperatureOf,
} from '../../sim/blocks/word.ts';
import { MATERIAL, MATERIALS, type Material } from '../../sim/materials.ts';
import type { Scene } from '../tasks/task.ts';
import { CUBE, FLAME, GLASS, GLOWING, HUMIDITY, PRESSURE, SHRUB, SOIL, SPROUT, TEMPERATURE } from './addresses.ts';
import { blend } from './canvas.ts';

/** The share by which each step of water darkens soil. */
export const DAMPENING = 0.022;

const TURFS = ['grass_block', 'podzol', 'mycelium'];

export function formOf({ passable, growsInto, sourceCelsius, clear, porous }: Material): number {
  if (passable) return growsInto ? SPROUT : SHRUB;
  if (sourceCelsius) return clear ? FLAME : GLOWING;
  if (clear) return GLASS;
  return porous ? SOIL : CUBE;
}

/** The colour of the lower part of a block's sides. */
export const sideColourOf = ({ name, colour }: Material): number =>
  TURFS.includes(name) ? MATERIALS[MATERIAL.dirt].colour : colour;

export interface Sky {
  readonly zenith: number;
  readonly horizon: number;
  /** What white looks like under it. */
  readonly light: number;
}

const NIGHT: Sky = { zenith: 0x0b1230, horizon: 0x23305c, light: 0x7c88b8 };
const TWILIGHT: Sky = { zenith: 0x4b5fa6, horizon: 0xf0a877, light: 0xdcbcb0 };
const DAY: Sky = { zenith: 0x4f9be8, horizon: 0xcde6f8, light: 0xffffff };
const NETHER: Sky = { zenith: 0x2a0a0a, horizon: 0x6b2414, light: 0xffdcc8 };

const halfway = (a: Sky, b: Sky): Sky => ({
  zenith: blend(a.zenith, b.zenith, 0.5),
  horizon: blend(a.horizon, b.horizon, 0.5),
  light: blend(a.light, b.light, 0.5),
});

/** Light changes in a few steps, so that most frames of a video share most of their pixels. */
const DAWN = [NIGHT, halfway(NIGHT, TWILIGHT), TWILIGHT, halfway(TWILIGHT, DAY), DAY];
/** The share of a day that each step lasts. */
const DAWN_STEP = 0.02;

/** What there is to draw. An episode is one. */
export type Stage = Pick<Scene, 'planet' | 'bodies'> & { readonly config: Pick<Scene['config'], 'planet'> };

export function skyOver({ planet, config }: Omit<Stage, 'bodies'>): Sky {
  if (config.planet.preset === 'nether') return NETHER;
  if (!planet.laws.sun) return DAY;
  // How far the hour is inside the daytime, which runs from 0 to 0.5; negative at night.
  const inside = 0.25 - Math.abs(((planet.dayPhase + 0.25) % 1) - 0.5);
  return DAWN[Math.max(0, Math.min(DAWN.length - 1, DAWN.length - 1 + Math.floor(inside / DAWN_STEP)))];
}

export interface Overlay {
  /** Its number in the ray caster. */
  readonly field: number;
  readonly title: string;
  readonly top: number;
  /** Values and their colours, in rising order. The legend marks each. */
  readonly stops: readonly (readonly [value: number, colour: number])[];
  readonly read: (word: number) => number;
  readonly label: (value: number) => string;
}

function wetnessOf(word: number): number {
  const material = materialOf(word);
  if (hasLevels(material) && material !== MATERIAL.lava) return MAX_AMOUNT;
  return impurityOf(word) <= IMPURITY.water ? amountOf(word) : 0;
}

// biome-ignore format: one scale a row
export const OVERLAYS = {
  temperature: {
    field: TEMPERATURE, title: 'temperature c', top: CELSIUS.length - 1, read: temperatureOf,
    label: (step) => `${CELSIUS[step]}`,
    stops: [[-50, 0x1b1464], [-16, 0x2f6fd0], [0, 0xbfe6f5], [10, 0x9fdba8], [20, 0xf7e98e], [40, 0xf08a2c], [100, 0xc81e2d], [1200, 0x4a0a3c]]
      .map(([celsius, colour]) => [temperatureStep(celsius), colour] as const),
  },
  pressure: {
    field: PRESSURE, title: 'pressure', top: MAX_PRESSURE, read: pressureOf, label: String,
    stops: [[0, 0xfdf6c8], [8, 0x7fcf8a], [24, 0x1f7a8c], [40, 0x27246b], [50, 0xb55fc4], [MAX_PRESSURE, 0xffc2a8]],
  },
  humidity: {
    field: HUMIDITY, title: 'humidity', top: MAX_AMOUNT, read: wetnessOf, label: String,
    stops: [[0, 0xe9d8b4], [5, 0x8fd3b6], [10, 0x2f9bd0], [MAX_AMOUNT, 0x1b2f8f]],
  },
} satisfies Record<string, Overlay>;

export function colourOn({ stops }: Overlay, value: number): number {
  const next = Math.max(
    1,
    stops.findIndex(([stop]) => stop >= value),
  );
  const [[low, lowColour], [high, highColour]] = [stops[next - 1], stops[next]];
  return blend(lowColour, highColour, (value - low) / (high - low));
}
