/** The state that the physics settles into. Worlds are generated in it, so that they begin at rest. */

import { CELSIUS, MAX_TEMPERATURE, temperatureStep } from '../blocks/temperature.ts';
import { MAX_AMOUNT } from '../blocks/word.ts';

export { GROUND_HEAT_BAND, SNOW_NOON_STEPS } from './tuning.ts';

/** The laws that change the climate. */
export interface Warming {
  readonly warmth: number;
  readonly acclimatised: boolean;
}

/** A climate's temperature step under the law `warmth`. Without `acclimatised`, every step counts as 2 C. */
export function warmedClimate(step: number, { warmth, acclimatised }: Warming): number {
  if (acclimatised) return temperatureStep(CELSIUS[step] + warmth);
  return Math.max(0, Math.min(MAX_TEMPERATURE, step + Math.round(warmth / 2)));
}

/** The mean temperature step of open air. `climate` is that step at sea level. */
export function ambientTemperature(climate: number, y: number, seaLevel: number): number {
  return Math.max(0, climate - (Math.max(0, y - seaLevel) >> 3));
}

/** Air pressure at a height, with no weather. */
export function airPressure(y: number): number {
  return 55 - ((y * 3) >> 4);
}

/** The most vapour that air holds without clouding over, with no weather. */
export function vapourCapacity(temperature: number): number {
  return Math.min(MAX_AMOUNT, 3 + (temperature >> 2));
}

/**
 * Vapour in the one cell of air that lies on the ground. `wetness` is 15 for water, the amount for
 * soil, and 0 for anything else.
 */
export function groundVapour(wetness: number, temperature: number): number {
  return Math.min(wetness >> 1, vapourCapacity(temperature));
}

/** Vapour in the rest of the open air: it gathers in the few layers up to `cloudTop`. */
export function skyVapour(y: number, cloudTop: number, temperature: number): number {
  return y > cloudTop ? 0 : Math.max(0, vapourCapacity(temperature) - 1 - 3 * (cloudTop - y));
}
