/** The sweep down every column, which carries light and load, and applies the rules that need no neighbour sideways. */
import {
  ALOFT_ROWS,
  AMOUNT,
  CLEAR,
  CLOUD_TOP,
  COARSE_SKY_ON,
  HEIGHT,
  LAYER,
  LEVEL,
  MATERIAL,
  PHASE_ROWS,
  PLANE,
  PRESSURE,
  PRESSURE_ON,
  REST,
  ROW,
  SINK,
  SOLID_ROWS,
  SUN_ON,
  TEMPERATURE,
  TRAITS,
  UNSWEPT,
  VAPOUR_ON,
} from '../addresses';
import { CLOUD, get } from './cells';
import { GROWTH_DRAW, noiseOffset, SURFACE_DRAW } from './chance';
import { grow } from './growth';
import { all, any, both, either, equals, row, setRow } from './lanes';
import { beginColumns, CLOUDED, OPEN, PASSES_LIGHT, WEATHER } from './overhead';
import { changePhases } from './phase';
import { bear, press, pressAir } from './pressure';
import { BURIED, CALM, restOf } from './rest';
import { raiseAllVapour, raiseVapour } from './rising';
import { ALL_ROWS } from './sleep';
import { firstLayer, heightOf, setting, slotBytes, slotsEnd } from './slots';
import { isDay, passesLight, shine } from './sun';
import { rowsWith } from './survey';
import { condense, evaporate } from './vapour';

/** Every fourth row. Evaporation and growth visit each row in turn, or under a coarse sky all at once. */
const TURN_ROWS = 0x1111;

const CACHE_LINE = 64;

/** The rows that the light still reaches in some column. */
let litRows = 0;

function anyIn(layer: i32, plane: i32, bits: i32): bool {
  let found = all(0);
  for (let cells = layer; cells < layer + PLANE; cells += ROW) found = either(found, row(cells, plane));
  return any(both(found, all(bits)));
}

function turnOf(round: i32): i32 {
  return setting(COARSE_SKY_ON) ? ALL_ROWS : TURN_ROWS << (-round & 3);
}

function tendSurface(layer: i32, wetRows: i32, shadingRows: i32, round: i32): void {
  const noise = layer + noiseOffset(layer, SURFACE_DRAW);
  const growthNoise = setting(COARSE_SKY_ON) ? layer + noiseOffset(layer, GROWTH_DRAW) : noise;
  const drying = setting(VAPOUR_ON) ? (wetRows | shadingRows) & turnOf(round) : 0;
  const growing = setting(SUN_ON) && isDay ? shadingRows & turnOf(round - 2) : 0;
  for (let rows = drying; rows; rows &= rows - 1) {
    const place = ctz(rows) * ROW;
    evaporate(layer + place, row(place, OPEN), row(place, noise));
  }
  for (let rows = growing; rows; rows &= rows - 1) {
    const place = ctz(rows) * ROW;
    grow(layer + place, row(place, OPEN), row(place, growthNoise));
  }
}

function castShade(shadingRows: i32): void {
  for (let rows = shadingRows; rows; rows &= rows - 1) {
    const place = ctz(rows) * ROW;
    const open = both(row(place, OPEN), row(place, PASSES_LIGHT));
    setRow(place, OPEN, open);
    setRow(place, WEATHER, both(open, row(place, WEATHER)));
    litRows &= ~((!any(open) as i32) << ctz(rows));
  }
}

/** Without the law `vapour`, clouds stay as they are, and still dim the sun. */
function noteClouds(layer: i32): void {
  for (let place = 0; place < PLANE; place += ROW) {
    setRow(place, CLOUDED, either(row(place, CLOUDED), equals(row(layer + place, MATERIAL), CLOUD)));
  }
}

/** Returns whether the layer is buried and bears the load that it bore before. */
function sweepLayer(layer: i32, round: i32): bool {
  const wasBuried = restOf(layer) === BURIED;
  const aloft = rowsWith(layer, ALOFT_ROWS);
  const solid = rowsWith(layer, SOLID_ROWS);
  const changing = rowsWith(layer, PHASE_ROWS);
  const shading = litRows & ~aloft;
  for (let rows = shading; rows; rows &= rows - 1) {
    setRow(ctz(rows) * ROW, PASSES_LIGHT, passesLight(layer + ctz(rows) * ROW));
  }
  const isAtMean = !setting(SUN_ON) || shine(layer, aloft, shading);
  for (let rows = changing; rows; rows &= rows - 1) changePhases(layer + ctz(rows) * ROW);
  if (changing | shading) tendSurface(layer, changing, shading, round);
  const isDry = aloft === ALL_ROWS && !anyIn(layer, AMOUNT, 255) && !anyIn(layer, MATERIAL, 255);
  if (!isDry && solid !== ALL_ROWS) {
    if (!setting(VAPOUR_ON)) noteClouds(layer);
    else {
      if (!setting(COARSE_SKY_ON) && heightOf(layer) < setting(CLOUD_TOP))
        raiseVapour(layer, aloft, ALL_ROWS & ~aloft & ~solid);
      condense(layer, ALL_ROWS & ~solid);
    }
  }
  const hasSameLoad = !setting(PRESSURE_ON) || press(layer, aloft, ALL_ROWS & ~aloft);
  const isBuried = solid === ALL_ROWS && (changing | shading) === 0 && !anyIn(layer, TRAITS, CLEAR);
  store<u16>(layer, 0, UNSWEPT);
  store<u8>(layer, isBuried ? BURIED : isDry && isAtMean ? CALM : 0, REST);
  castShade(shading);
  return isBuried && wasBuried && hasSameLoad;
}

/** In a batch each planet has left the cache before its next tick, and memory streams far faster upward than down. */
function prefetch(ceiling: i32): void {
  let bits = 0;
  for (let layer = ceiling - setting(HEIGHT) * LAYER; layer < ceiling; layer += LAYER) {
    if (restOf(layer)) continue;
    for (let line = layer; line < layer + PLANE; line += CACHE_LINE) {
      bits |= get(line, MATERIAL) | get(line, LEVEL) | get(line, AMOUNT);
      bits |= get(line, PRESSURE) | get(line, TEMPERATURE) | get(line, TRAITS);
    }
  }
  store<i32>(SINK, bits);
}

function sweepChunk(ceiling: i32, round: i32): void {
  prefetch(ceiling);
  beginColumns(ceiling);
  litRows = ALL_ROWS;
  let isSettled = false;
  let skipped = 0;
  for (let layer = ceiling - LAYER; layer >= ceiling - setting(HEIGHT) * LAYER; layer -= LAYER) {
    const rest = restOf(layer);
    if (rest === BURIED && isSettled) {
      skipped++;
      continue;
    }
    if (skipped > 0) bear(skipped);
    skipped = 0;
    if (rest !== CALM) isSettled = sweepLayer(layer, round);
    else {
      if (setting(PRESSURE_ON)) pressAir(layer);
      isSettled = false;
    }
  }
  if (setting(COARSE_SKY_ON) && setting(VAPOUR_ON)) raiseAllVapour(ceiling - setting(HEIGHT) * LAYER);
}

export function sweepColumns(round: i32): void {
  for (let ceiling = firstLayer(setting(HEIGHT)); ceiling < slotsEnd(); ceiling += slotBytes())
    sweepChunk(ceiling, round);
}
