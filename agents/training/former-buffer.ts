/** Reads the DQN buffer of a version 1 checkpoint, which held each observation as scaled floats. */
import { CHANNEL } from '../../env/observations/window.ts';
import { CHANNELS } from '../../env/options.ts';
import { MAX_TEMPERATURE } from '../../sim/blocks/temperature.ts';
import { FULL_LEVEL, MAX_AMOUNT, MAX_PRESSURE } from '../../sim/blocks/word.ts';
import type { Arrays } from '../models/archive.ts';
import { cellsOf, type InputShape, Rows, rowOf } from '../models/rows.ts';

/** The channels that were quantities, each with the value that read as 1. */
const QUANTITIES = [
  [CHANNEL.level, FULL_LEVEL],
  [CHANNEL.amount, MAX_AMOUNT],
  [CHANNEL.pressure, MAX_PRESSURE],
  [CHANNEL.temperature, MAX_TEMPERATURE],
];

/** A row held each cell's material, each cell's impurity, each cell's quantities and the vector, with cells by z, x, y. */
export function withUnscaledBuffer(arrays: Arrays, shape: InputShape): Arrays {
  const { 'buffer.observations': scaled, 'input.mean': mean, 'input.gain': gain } = arrays;
  if (!(scaled instanceof Float32Array && mean && gain)) return arrays;
  const [cells, height] = [cellsOf(shape), shape.window?.[1] ?? 1];
  const width = CHANNELS.length * cells + shape.vector;
  const count = Math.floor(scaled.length / width);
  const rows = new Rows(shape, count);
  for (let row = 0; row < count; row++) {
    const [values, window] = [rowOf(scaled, width, row), rows.window(row)];
    for (let cell = 0; cell < cells; cell++) {
      const at = (cell % height) * (cells / height) + Math.floor(cell / height);
      window[CHANNEL.material * cells + at] = values[cell];
      window[CHANNEL.impurity * cells + at] = values[cells + cell];
      for (const [i, [channel, unit]] of QUANTITIES.entries()) {
        window[channel * cells + at] = Math.round(unit * values[2 * cells + QUANTITIES.length * cell + i]);
      }
    }
    rows.vector(row).set(values.subarray(width - shape.vector).map((value, i) => mean[i] + value / gain[i]));
  }
  return { ...arrays, 'buffer.windows': rows.windows, 'buffer.vectors': rows.vectors };
}
