/** The two conditions that are worked out column by column. Rules ask for them in few chunks. */
import { CHUNK_SIDE } from '../../blocks/word.ts';
import { BIOMES, BOUNDS, COLUMNS, FLAGS, TOPS } from './addresses.ts';
import { bytes, floats, shorts } from './kernel.ts';
import { BIOME_TEMPERATURES } from './vanilla.ts';

/** Blocks of height between the columns on either side. */
const STEEP_RISE = 4;

// In the game's units of temperature.
const FREEZING = 0.15;
const THAWED = 0.2;
const BLOCKS_PER_UNIT = 800;
/** Blocks above sea level from which the air cools. */
const COOLING_START = 17;
const SNOW_LINE_WAVE = 8;
const NEVER = 1024;

/** Flags slopes that face north or east. As in the game, a column at the chunk's edge stands in for its neighbour. */
export function flagSteepColumns(): void {
  const last = CHUNK_SIDE - 1;
  for (let column = 0; column < COLUMNS; column++) {
    const x = column % CHUNK_SIDE;
    const z = (column - x) / CHUNK_SIDE;
    const top = TOPS + column;
    const southward = bytes[z < last ? top + CHUNK_SIDE : top] - bytes[z > 0 ? top - CHUNK_SIDE : top];
    const westward = bytes[x > 0 ? top - 1 : top] - bytes[x < last ? top + 1 : top];
    bytes[FLAGS + column] = southward >= STEEP_RISE || westward >= STEEP_RISE ? 255 : 0;
  }
}

/** Sets each column's bound to its lowest y that is cold enough for snow. The last two arguments are noise planes. */
export function boundSnowLine(biomes: readonly string[], seaLevel: number, waves: number, patches: number): void {
  const start = seaLevel + COOLING_START;
  for (let column = 0; column < COLUMNS; column++) {
    const biome = biomes[bytes[BIOMES + column]];
    const isThawed = biome.endsWith('frozen_ocean') && floats[patches / 4 + column] > 0;
    const temperature = isThawed ? THAWED : (BIOME_TEMPERATURES.get(biome) ?? Number.POSITIVE_INFINITY);
    const climb = (temperature - FREEZING) * BLOCKS_PER_UNIT - SNOW_LINE_WAVE * floats[waves / 4 + column];
    const snowLine = start + Math.min(Math.max(Math.floor(climb), 0), NEVER) + 1;
    shorts[BOUNDS / 2 + column] = temperature < FREEZING ? 0 : snowLine;
  }
}
