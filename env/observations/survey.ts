/** The part of the `flat` observation that describes the land: what lies in each direction, near and far. */
import { IMPURITY, MAX_AMOUNT, MAX_PRESSURE } from '../../sim/block.ts';
import { airPressure } from '../../sim/physics/equilibrium.ts';
import { temperatureStep } from '../../sim/temperature.ts';
import { KIND, KIND_OF, KINDS } from './kinds.ts';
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
const PER_CONTRAST = Float64Array.from(MEASURES, ({ contrast }) => 1 / contrast);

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

export const clip = (value: number): number => Math.max(-1, Math.min(1, value));

function zoneOf(dx: number, dz: number): number {
  const near = Math.abs(dx) <= 1 && Math.abs(dz) <= 1;
  const east = 2 * Math.abs(dx) > Math.abs(dz) ? Math.sign(dx) : 0;
  const south = 2 * Math.abs(dz) > Math.abs(dx) ? Math.sign(dz) : 0;
  return (near ? 0 : FAR) + (south + 1) * 3 + east + 1;
}

export class Survey {
  readonly #view: View;
  readonly #seesPressure: boolean;
  readonly #zones: Uint8Array;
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
    this.#zones = Uint8Array.from({ length: columns }, (_, column) =>
      zoneOf((column % sizeX) - (sizeX >> 1), Math.floor(column / sizeX) - (sizeZ >> 1)),
    );
  }

  #gather(bodyY: number): void {
    const view = this.#view;
    const { fields, cells, columns, sizeY } = view;
    const sums = this.#sums.fill(0);
    const counts = this.#counts.fill(0);
    const kinds = this.#kinds.fill(0);
    const impurity = CHANNEL.impurity * cells;
    const amount = CHANNEL.amount * cells;
    const pressure = CHANNEL.pressure * cells;
    const temperature = CHANNEL.temperature * cells;
    const middle = sizeY >> 1;

    for (let column = 0; column < columns; column++) {
      const zone = this.#zones[column];
      const at = zone * COUNT;
      const layer = view.surfaceLayer(column);
      const top = Math.max(0, layer) * columns + column;
      const kind = KIND_OF[fields[top]];
      kinds[zone * KINDS.length + kind]++;
      sums[at + HEIGHT] += layer + 1 - middle;
      counts[at + HEIGHT]++;
      sums[at + TEMPERATURE] += fields[temperature + top];
      counts[at + TEMPERATURE]++;
      if (kind === KIND.water || fields[impurity + top] === IMPURITY.water) {
        sums[at + MOISTURE] += kind === KIND.water ? MAX_AMOUNT : fields[amount + top];
        counts[at + MOISTURE]++;
      }

      if (layer + 1 < sizeY) {
        const air = (layer + 1) * columns + column;
        const above = KIND_OF[fields[air]];
        if (above !== KIND.air) {
          kinds[zone * KINDS.length + above]++;
        } else if (layer >= 0) {
          sums[at + VAPOUR] += fields[amount + air];
          counts[at + VAPOUR]++;
        }
        if (above === KIND.air && this.#seesPressure) {
          sums[at + WEATHER] += fields[pressure + air] - airPressure(bodyY - middle + layer + 1);
          counts[at + WEATHER]++;
        }
      }

      let trace = 0;
      for (let cell = column; cell < cells; cell += columns) {
        if (fields[impurity + cell] > IMPURITY.water) trace = Math.max(trace, fields[amount + cell]);
      }
      sums[at + ORE_TRACE] += trace;
      counts[at + ORE_TRACE]++;

      const deepKind = KIND_OF[fields[column]];
      if (deepKind === KIND.air) continue;
      if (deepKind === KIND.water) sums[at + DEEP_MOISTURE] += MAX_AMOUNT;
      else if (fields[impurity + column] === IMPURITY.water) sums[at + DEEP_MOISTURE] += fields[amount + column];
      counts[at + DEEP_MOISTURE]++;
      sums[at + DEEP_PRESSURE] += fields[pressure + column];
      counts[at + DEEP_PRESSURE]++;
    }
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
    const { middle, span } = MEASURES[measure];
    const mean = count > 0 ? sum / count : middle;
    out[start] = clip((mean - middle) / span);

    // Heights are given from the body's feet, which is what a step depends on.
    const origin = measure === HEIGHT ? 0 : mean;
    let at = start + 3;
    for (let zone = 0; zone < ZONES.length; zone++) {
      const i = zone * COUNT + measure;
      contrasts[zone] = counts[i] > 0 ? (sums[i] / counts[i] - origin) * PER_CONTRAST[measure] : 0;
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
    this.#gather(bodyY);
    let at = start;
    for (let measure = 0; measure < COUNT; measure++) at = this.#writeMeasure(measure, out, at);
    for (let zone = 0; zone < ZONES.length; zone++) {
      if (zone === FAR + HERE) continue;
      const columns = this.#counts[zone * COUNT + HEIGHT];
      for (let kind = 0; kind < SHOWN_KINDS; kind++) {
        const found = this.#kinds[zone * KINDS.length + kind];
        // One column of a kind already reads as a half, so that a first glimpse stands out.
        out[at++] = found === 0 ? 0 : clip(0.5 + found / (2 * columns));
      }
    }
  }
}
