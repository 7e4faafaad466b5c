/** The part of the `flat` observation that describes the land: what lies in each direction, near and far. */

import { temperatureStep } from '../../sim/blocks/temperature.ts';
import { IMPURITY, MAX_AMOUNT, MAX_PRESSURE } from '../../sim/blocks/word.ts';
import { KIND, KINDS, MATERIAL } from '../../sim/materials.ts';
import { airPressure } from '../../sim/physics/equilibrium.ts';
import type { View } from './view.ts';
import { CHANNEL } from './window.ts';

/** By (sign of dz + 1) * 3 + sign of dx + 1. */
const BEARINGS = ['northwest', 'north', 'northeast', 'west', 'here', 'east', 'southwest', 'south', 'southeast'];
const HERE = 4;
/** The nine columns around the body, then eight sectors of the rest of the window. */
const ZONES = [...BEARINGS.map((name) => `near_${name}`), ...BEARINGS.map((name) => `far_${name}`)];
const FAR = BEARINGS.length;

/** The kinds whose share of the surface is given. */
const SHOWN_KINDS = KIND.body + 1;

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
const [HEIGHT, MOISTURE, VAPOUR, TEMPERATURE, WEATHER, DEEP_MOISTURE, DEEP_PRESSURE, ORE_TRACE] = MEASURES.keys();
const COUNT = MEASURES.length;

const SHOWN_ZONES = ZONES.filter((_, zone) => zone !== FAR + HERE);

export const SURVEY_FIELDS: readonly string[] = [
  ...MEASURES.flatMap(({ name }) => [
    `mean.${name}`,
    `slope_east.${name}`,
    `slope_south.${name}`,
    ...SHOWN_ZONES.map((zone) => `${zone}.${name}`),
  ]),
  ...SHOWN_ZONES.flatMap((zone) => KINDS.slice(0, SHOWN_KINDS).map((kind) => `${zone}.${kind}`)),
];

/** Faster than Math.min and Math.max, which must mind NaN and -0. */
export function clip(value: number): number {
  if (value > 1) return 1;
  if (value < -1) return -1;
  return value;
}

function zoneOf(dx: number, dz: number): number {
  const near = Math.abs(dx) <= 1 && Math.abs(dz) <= 1;
  const east = 2 * Math.abs(dx) > Math.abs(dz) ? Math.sign(dx) : 0;
  const south = 2 * Math.abs(dz) > Math.abs(dx) ? Math.sign(dz) : 0;
  return (near ? 0 : FAR) + (south + 1) * 3 + east + 1;
}

export class Survey {
  readonly #view: View;
  readonly #seesPressure: boolean;
  /** By zone: its columns. */
  readonly #members: Uint16Array[];
  readonly #traces: Uint8Array;
  /** By zone and measure: the sum over the columns where it could be read, and their number. */
  readonly #sums = new Int32Array(ZONES.length * COUNT);
  readonly #counts = new Int32Array(ZONES.length * COUNT);
  /** By zone and kind. */
  readonly #kinds = new Int32Array(ZONES.length * KINDS.length);
  readonly #contrasts = new Float64Array(ZONES.length);

  constructor(view: View, seesPressure: boolean) {
    const { sizeX, sizeZ, columns } = view;
    this.#view = view;
    this.#seesPressure = seesPressure;
    const zones = Array.from({ length: columns }, (_, column) =>
      zoneOf((column % sizeX) - (sizeX >> 1), Math.floor(column / sizeX) - (sizeZ >> 1)),
    );
    this.#members = ZONES.map((_, zone) => Uint16Array.from(zones.keys()).filter((column) => zones[column] === zone));
    this.#traces = new Uint8Array(columns);
  }

  /** The strongest trace of ore in each column. */
  #findTraces(): Uint8Array {
    const { fields, cells, columns } = this.#view;
    const traces = this.#traces.fill(0);
    const start = CHANNEL.impurity * cells;
    const toAmount = CHANNEL.amount * cells - start;
    const { water } = IMPURITY;
    for (let cell = start; cell < start + cells; cell++) {
      if (fields[cell] <= water) continue;
      const column = (cell - start) % columns;
      if (fields[cell + toAmount] > traces[column]) traces[column] = fields[cell + toAmount];
    }
    return traces;
  }

  /** Sums are kept in local variables until the zone is done: this loop is most of the observation's cost. */
  #gather(zone: number, bottomY: number, traces: Uint8Array): void {
    const view = this.#view;
    const { fields, cells, columns, sizeY } = view;
    const members = this.#members[zone];
    const kinds = this.#kinds;
    const kindsAt = zone * KINDS.length;
    const kindOf = view.palette.kinds;
    const { air: AIR, water: WATER } = KIND;
    const UNKNOWN = MATERIAL.unknown;
    const SOIL_WATER = IMPURITY.water;
    const impurity = CHANNEL.impurity * cells;
    const amount = CHANNEL.amount * cells;
    const pressure = CHANNEL.pressure * cells;
    const temperature = CHANNEL.temperature * cells;
    let seen = 0;
    let height = 0;
    let warmth = 0;
    let trace = 0;
    let moisture = 0;
    let moist = 0;
    let vapour = 0;
    let grounded = 0;
    let weather = 0;
    let open = 0;
    let deepMoisture = 0;
    let deepPressure = 0;
    let deep = 0;

    for (let i = 0; i < members.length; i++) {
      const column = members[i];
      const layer = view.surfaceLayer(column);
      const top = layer < 0 ? column : layer * columns + column;
      if (fields[top] === UNKNOWN) continue;
      seen++;
      const kind = kindOf[fields[top]];
      kinds[kindsAt + kind]++;
      height += layer + 1 - (sizeY >> 1);
      warmth += fields[temperature + top];
      trace += traces[column];
      if (kind === WATER || fields[impurity + top] === SOIL_WATER) {
        moisture += kind === WATER ? MAX_AMOUNT : fields[amount + top];
        moist++;
      }

      if (layer + 1 < sizeY) {
        const above = (layer + 1) * columns + column;
        if (kindOf[fields[above]] === AIR) {
          weather += fields[pressure + above] - airPressure(bottomY + layer + 1);
          open++;
          if (layer >= 0) {
            vapour += fields[amount + above];
            grounded++;
          }
        } else {
          kinds[kindsAt + kindOf[fields[above]]]++;
        }
      }

      const deepKind = kindOf[fields[column]];
      if (deepKind === AIR || fields[column] === UNKNOWN) continue;
      if (deepKind === WATER) deepMoisture += MAX_AMOUNT;
      else if (fields[impurity + column] === SOIL_WATER) deepMoisture += fields[amount + column];
      deepPressure += fields[pressure + column];
      deep++;
    }

    const at = zone * COUNT;
    this.#note(at + HEIGHT, height, seen);
    this.#note(at + TEMPERATURE, warmth, seen);
    this.#note(at + ORE_TRACE, trace, seen);
    this.#note(at + MOISTURE, moisture, moist);
    this.#note(at + VAPOUR, vapour, grounded);
    if (this.#seesPressure) this.#note(at + WEATHER, weather, open);
    this.#note(at + DEEP_MOISTURE, deepMoisture, deep);
    this.#note(at + DEEP_PRESSURE, deepPressure, deep);
  }

  #note(at: number, sum: number, count: number): void {
    this.#sums[at] = sum;
    this.#counts[at] = count;
  }

  #writeMeasure(measure: number, out: Float32Array, start: number): number {
    const sums = this.#sums;
    const counts = this.#counts;
    const contrasts = this.#contrasts;
    let sum = 0;
    let count = 0;
    for (let i = measure; i < sums.length; i += COUNT) {
      sum += sums[i];
      count += counts[i];
    }
    const { middle, span, contrast } = MEASURES[measure];
    const scale = 1 / contrast;
    const mean = count > 0 ? sum / count : middle;
    out[start] = clip((mean - middle) / span);

    // Heights are given from the body's feet, which is what a step depends on.
    const origin = measure === HEIGHT ? 0 : mean;
    let at = start + 3;
    for (let zone = 0; zone < ZONES.length; zone++) {
      const i = zone * COUNT + measure;
      contrasts[zone] = counts[i] > 0 ? (sums[i] / counts[i] - origin) * scale : 0;
      if (zone !== FAR + HERE) out[at++] = clip(contrasts[zone]);
    }
    const toSoutheast = contrasts[FAR + 8] - contrasts[FAR];
    const toNortheast = contrasts[FAR + 2] - contrasts[FAR + 6];
    out[start + 1] = clip((contrasts[FAR + 5] - contrasts[FAR + 3] + toSoutheast + toNortheast) / 3);
    out[start + 2] = clip((contrasts[FAR + 7] - contrasts[FAR + 1] + toSoutheast - toNortheast) / 3);
    return at;
  }

  /** Writes `SURVEY_FIELDS` for the window that the view now holds. */
  write(bodyY: number, out: Float32Array, start: number): void {
    const traces = this.#findTraces();
    const kinds = this.#kinds.fill(0);
    for (let zone = 0; zone < ZONES.length; zone++) this.#gather(zone, bodyY - (this.#view.sizeY >> 1), traces);
    let at = start;
    for (let measure = 0; measure < COUNT; measure++) at = this.#writeMeasure(measure, out, at);
    for (let zone = 0; zone < ZONES.length; zone++) {
      if (zone === FAR + HERE) continue;
      const columns = this.#members[zone].length;
      for (let kind = 0; kind < SHOWN_KINDS; kind++) {
        const found = kinds[zone * KINDS.length + kind];
        // One column of a kind already reads as a half, so that a first glimpse stands out.
        out[at++] = found === 0 ? 0 : clip(0.5 + found / (2 * columns));
      }
    }
  }
}
