/** The last stage: gives every block the temperature, moisture and pressure that the physics would settle into. */

import { MAX_TEMPERATURE, temperatureStep } from '../blocks/temperature.ts';
import { LAYER_CELLS, MAX_AMOUNT, MAX_HEIGHT } from '../blocks/word.ts';
import { MATERIALS } from '../materials.ts';
import { airPressure, ambientTemperature, GROUND_HEAT_BAND, groundVapour, skyVapour } from '../physics/equilibrium.ts';
import * as memory from './addresses.ts';
import type { Columns } from './columns.ts';
import { clamp } from './curves.ts';
import { bytes, kernel } from './kernel.ts';
import type { Shape } from './terrain.ts';

export const LAVA_TEMPERATURE = MAX_TEMPERATURE;
export const COLDEST_WATER = temperatureStep(2);

/** The chunk that is being made, in the kernel's memory. */
export const draft = {
  /** Material numbers. */
  blocks: bytes.subarray(memory.BLOCKS, memory.BLOCKS + memory.CELLS),
  /** For rock: its impurity kind, and over that in the top four bits its amount. For snow: the levels it lacks. */
  traces: bytes.subarray(memory.TRACES, memory.TRACES + memory.CELLS),
  /** By column: the temperature step that lava gives it at the lava's own height. */
  heat: bytes.subarray(memory.HEAT, memory.HEAT + LAYER_CELLS),
};

for (const [id, { porous, clear, loose }] of MATERIALS.entries()) {
  if (porous) bytes[memory.POROUS + (id >> 3)] |= 1 << (id & 7);
  if (loose) bytes[memory.LOOSE + (id >> 3)] |= 1 << (id & 7);
  if (clear) bytes[memory.CLEAR + (id >> 3)] |= 1 << (id & 7);
}

/** Clears the draft's heat, or grades it by the distance to a sea of lava. */
export function startHeat({ shore }: Columns, hasLavaSeas: boolean): void {
  if (hasLavaSeas) draft.heat.set(shore.map((steps) => LAVA_TEMPERATURE - steps * GROUND_HEAT_BAND));
  else draft.heat.fill(0);
}

export interface Conditions extends Shape {
  /** Takes the place of sand and gravel that would fall. */
  readonly rock: number;
  /** The air holds no vapour. */
  readonly isDry: boolean;
  /** The y of the top block of lava, and of aquifers; 0 if there are none. */
  readonly lavaTop: number;
  readonly aquiferTop: number;
}

/** The conditions whose tables the kernel holds. Planets of one kind share them. */
let loaded = '';

export class Settler {
  readonly #conditions: Conditions;
  readonly #name: string;
  readonly #words: Uint32Array;

  constructor(conditions: Conditions) {
    this.#conditions = conditions;
    this.#name = JSON.stringify(conditions);
    this.#words = new Uint32Array(bytes.buffer, memory.WORDS, conditions.height * LAYER_CELLS);
  }

  /** Writes the draft, which is air from `layers` up, into `words`. */
  settle(layers: number, { climate, humidity, shore }: Columns, words: Uint32Array): void {
    if (loaded !== this.#name) this.#loadTables();
    loaded = this.#name;
    const { height, rock, isDry } = this.#conditions;
    bytes.set(climate, memory.CLIMATE);
    const atShore = isDry ? 0 : MAX_AMOUNT;
    for (let column = 0; column < LAYER_CELLS; column++) {
      bytes[memory.MOISTURE + column] = Math.min(atShore, Math.max(humidity[column] | 0, atShore + 1 - shore[column]));
    }
    kernel.cementLoose(layers, rock);
    kernel.settle(layers, height, COLDEST_WATER, LAVA_TEMPERATURE);
    words.set(this.#words);
  }

  #loadTables(): void {
    const { seaLevel, cloudTop, isDry, lavaTop, aquiferTop } = this.#conditions;
    for (let y = 0; y < MAX_HEIGHT; y++) {
      bytes[memory.COOLING + y] = MAX_TEMPERATURE - ambientTemperature(MAX_TEMPERATURE, y, seaLevel);
      bytes[memory.HEAT_FADE + y] = clamp((y - lavaTop) * GROUND_HEAT_BAND, 0, MAX_TEMPERATURE);
      bytes[memory.AIR_PRESSURE + y] = airPressure(y);
      bytes[memory.THAW + y] = clamp((seaLevel - 1 - y) * GROUND_HEAT_BAND, 0, MAX_TEMPERATURE);
      bytes[memory.GROUNDWATER + y] = aquiferTop > 0 ? clamp(MAX_AMOUNT + aquiferTop + 1 - y, 0, MAX_AMOUNT) : 0;
      bytes[memory.AQUIFER_HEAD + y] = Math.max(0, aquiferTop + 1 - y);
    }
    for (let step = 0; step <= MAX_TEMPERATURE; step++) {
      for (let y = 0; y < MAX_HEIGHT; y++) {
        bytes[memory.SKY_VAPOUR + y * memory.TEMPERATURES + step] = isDry ? 0 : skyVapour(y, cloudTop, step);
      }
      for (let wetness = 0; wetness <= MAX_AMOUNT; wetness++) {
        bytes[memory.GROUND_VAPOUR + wetness * memory.TEMPERATURES + step] = groundVapour(wetness, step);
      }
    }
  }
}
