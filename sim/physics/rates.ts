/** The laws and the materials table as the integers that the rules use. A chance is in 256. */

import { MAX_TEMPERATURE, temperatureStep } from '../blocks/temperature.ts';
import { MATERIAL, type Material } from '../materials.ts';
import { FLUID_HEAT_BAND, GROUND_HEAT_BAND } from './tuning.ts';

/** Classes of conductor, poorest first, with their chance of conducting at the standard rate. */
export const CONDUCTORS = [
  { name: 'wall', chance: 0, band: MAX_TEMPERATURE },
  { name: 'insulator', chance: 20, band: GROUND_HEAT_BAND },
  { name: 'gas', chance: 56, band: FLUID_HEAT_BAND },
  { name: 'liquid', chance: 127, band: FLUID_HEAT_BAND },
  { name: 'ground', chance: 127, band: GROUND_HEAT_BAND },
] as const;

/** The chance that water evaporates at the standard rate, for each four temperature steps. */
const EVAPORATION = [0, 0, 1, 2, 4, 7, 11, 16, 24, 36, 64, 128, 128, 128, 128, 128];

export const scaled = (standard: number, rate: number): number => Math.round(standard * rate);
export const scaledChance = (standard: number, rate: number): number => Math.min(255, scaled(standard, rate));
export const conductionChances = (rate: number): number[] => CONDUCTORS.map(({ chance }) => scaledChance(chance, rate));
export const evaporationChances = (rate: number): number[] => EVAPORATION.map((chance) => scaledChance(chance, rate));

export function conductorOf(id: number, material: Material): number {
  const name =
    id <= MATERIAL.cloud ? 'gas' : id <= MATERIAL.ice ? 'liquid' : material.insulates ? 'insulator' : 'ground';
  return CONDUCTORS.findIndex((conductor) => conductor.name === name);
}

export const isClear = (id: number, material: Material): boolean => id <= MATERIAL.cloud || material.clear === true;

/** The temperature step below which a material never cools, or 0. */
export function sourceStep(id: number, material: Material): number {
  const celsius = id === MATERIAL.lava ? Number.POSITIVE_INFINITY : material.sourceCelsius;
  return celsius === undefined ? 0 : temperatureStep(celsius);
}
