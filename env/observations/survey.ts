/** The part of the `flat` observation that describes the land: what lies in each direction, near and far. */

import { temperatureStep } from '../../sim/blocks/temperature.ts';
import { MAX_AMOUNT, MAX_PRESSURE } from '../../sim/blocks/word.ts';
import { KINDS } from '../../sim/materials.ts';
import { airPressure } from '../../sim/physics/equilibrium.ts';
import { createMemory, instantiate } from '../../sim/wasm.ts';
import { CHANNELS, MAX_WINDOW_SIDE } from '../options.ts';
import * as at from './addresses.ts';
import type { View } from './view.ts';
import { WASM } from './wasm.generated.ts';

/** By (sign of dz + 1) * 3 + sign of dx + 1. */
const BEARINGS = ['northwest', 'north', 'northeast', 'west', 'here', 'east', 'southwest', 'south', 'southeast'];
const ZONES = [...BEARINGS.map((name) => `near_${name}`), ...BEARINGS.map((name) => `far_${name}`)];

export const MILD_STEP = temperatureStep(16);

/** `contrast` is the difference from the window's mean that reads as 1; `middle` and `span` scale that mean. */
const MEASURES = [
  { name: 'height', contrast: 3, middle: 0, span: 3 },
  { name: 'moisture', contrast: 3, middle: MAX_AMOUNT / 2, span: MAX_AMOUNT / 2 },
  { name: 'vapour', contrast: 2, middle: MAX_AMOUNT / 2, span: MAX_AMOUNT / 2 },
  { name: 'temperature', contrast: 4, middle: MILD_STEP, span: 16 },
  { name: 'weather', contrast: 2, middle: 0, span: 7 },
  { name: 'deep_moisture', contrast: 4, middle: MAX_AMOUNT / 2, span: MAX_AMOUNT / 2 },
  { name: 'deep_pressure', contrast: 4, middle: 0, span: MAX_PRESSURE / 2 },
  { name: 'ore_trace', contrast: 4, middle: 0, span: MAX_AMOUNT },
];

const SHOWN_ZONES = ZONES.filter((_, zone) => zone !== at.EMPTY_ZONE);

export const SURVEY_FIELDS: readonly string[] = [
  ...MEASURES.flatMap(({ name }) => [
    `mean.${name}`,
    `slope_east.${name}`,
    `slope_south.${name}`,
    ...SHOWN_ZONES.map((zone) => `${zone}.${name}`),
  ]),
  ...SHOWN_ZONES.flatMap((zone) => KINDS.slice(0, at.SHOWN_KINDS).map((kind) => `${zone}.${kind}`)),
];

function zoneOf(dx: number, dz: number): number {
  const near = Math.abs(dx) <= 1 && Math.abs(dz) <= 1;
  const east = 2 * Math.abs(dx) > Math.abs(dz) ? Math.sign(dx) : 0;
  const south = 2 * Math.abs(dz) > Math.abs(dx) ? Math.sign(dz) : 0;
  return (near ? 0 : at.FAR) + (south + 1) * 3 + east + 1;
}

interface Kernel {
  /** Described in the `assembly` folder. */
  readonly run: {
    tally(columns: number, layers: number, unknown: number, seesPressure: number): void;
    summarise(): void;
  };
  readonly bytes: Uint8Array;
  readonly summary: Float32Array;
}

function createKernel(): Kernel {
  // Beside the channels of the largest window, a seventh has room for the two tables of its columns.
  const memory = createMemory(
    at.COLUMN_ZONES + (CHANNELS.length + 1) * MAX_WINDOW_SIDE * MAX_WINDOW_SIDE * MAX_WINDOW_SIDE,
  );
  const { buffer } = memory;
  new Float64Array(buffer, at.SCALES).set(MEASURES.flatMap(({ contrast, middle, span }) => [contrast, middle, span]));
  return {
    run: instantiate(WASM, memory),
    bytes: new Uint8Array(buffer),
    summary: new Float32Array(buffer, at.SUMMARY, SURVEY_FIELDS.length),
  };
}

/** It keeps nothing between windows, so all envs of a thread share it. */
let shared: Kernel | undefined;

export class Survey {
  readonly #view: View;
  readonly #seesPressure: boolean;
  readonly #kernel: Kernel;
  /** The kernel's memory from `KIND_TABLE` up to the window, as this view needs it. */
  readonly #tables: Uint8Array;

  constructor(view: View, seesPressure: boolean) {
    const { sizeX, sizeZ, columns, palette } = view;
    shared ??= createKernel();
    this.#kernel = shared;
    this.#view = view;
    this.#seesPressure = seesPressure;
    const zones = Array.from({ length: columns }, (_, column) =>
      zoneOf((column % sizeX) - (sizeX >> 1), Math.floor(column / sizeX) - (sizeZ >> 1)),
    );
    this.#tables = Uint8Array.from([...palette.kinds, ...palette.airy, ...zones]);
  }

  /** Writes `SURVEY_FIELDS` for the window that the view now holds. */
  write(bodyY: number, out: Float32Array, start: number): void {
    const { run, bytes, summary } = this.#kernel;
    const { fields, columns, sizeY } = this.#view;
    bytes.set(this.#tables, at.KIND_TABLE);
    bytes.set(fields, at.COLUMN_ZONES + columns);
    for (let layer = 0; layer < sizeY; layer++)
      bytes[at.AIR_PRESSURES + layer] = airPressure(bodyY - (sizeY >> 1) + layer);
    run.tally(columns, sizeY, this.#view.palette.unseen, +this.#seesPressure);
    run.summarise();
    out.set(summary, start);
  }
}
