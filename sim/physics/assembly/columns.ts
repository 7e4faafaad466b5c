/** The sweep down every column, which carries light and load, and applies the rules that need no neighbour sideways. */
import {
  AMOUNT,
  CLEAR,
  CLOUD_TOP,
  COLUMN_STATE,
  HEIGHT,
  LAYER,
  LEVEL,
  MATERIAL,
  PLANE,
  POROUS,
  PRESSURE,
  PRESSURE_ON,
  ROW,
  SEA_LEVEL,
  SKY_CLIMATE,
  SKY_WEATHER,
  SOURCE,
  SUN_ON,
  TEMPERATURE,
  TRAITS,
  VAPOUR_ON,
  WARMTH_STEPS,
  WEATHER_ON,
} from '../layout';
import { ROW_TURNS } from '../tuning';
import { bookHeat, CLOUD, ICE, MAX_STEP, SNOW, WATER } from './cells';
import { noiseOffset, SKY_DRAW, SURFACE_DRAW } from './chance';
import { grow } from './growth';
import {
  all,
  any,
  atMost,
  both,
  choose,
  either,
  equals,
  has,
  isGas,
  row,
  rowHangs,
  setRow,
  sum,
  unless,
} from './lanes';
import { changePhases } from './phase';
import { firstLayer, setting, slotBytes, slotsEnd } from './slots';
import { isDay, shineOnAir, shineOnSurface } from './sun';
import { beginSurvey, FILM, FLUID, note, noteTemperatures, SOIL, VAPOUR } from './survey';
import { condense, evaporate, rise } from './vapour';

// The planes of the state, each about what lies above the layer at hand.
/** A mask: nothing has stopped the light. */
const OPEN = COLUMN_STATE;
/** A mask: the light came through cloud. */
const CLOUDED = COLUMN_STATE + PLANE;
/** The number of blocks that weigh. */
const LOAD = COLUMN_STATE + 2 * PLANE;
/** The temperature step at sea level. */
const CLIMATE = COLUMN_STATE + 3 * PLANE;

function airPressure(y: i32, weather: v128): v128 {
  return i8x16.add(all(55 - ((y * 3) >> 4)), weather);
}

function ambientAt(place: i32, y: i32): v128 {
  return i8x16.sub_sat_u(row(place, CLIMATE), all(max(0, y - setting(SEA_LEVEL)) >> 3));
}

function exposed(place: i32): v128 {
  return both(row(place, OPEN), all(-setting(WEATHER_ON)));
}

function bear(place: i32, weighs: v128): void {
  setRow(place, LOAD, i8x16.min_u(all(MAX_STEP), i8x16.sub(row(place, LOAD), weighs)));
}

/** A row of any cells at all. Returns the heat that the sky added. */
function sweepMixedRow(cells: i32, y: i32, weather: v128, skyNoise: v128, turn: i32): v128 {
  const place = cells & (PLANE - 1);
  const open = row(place, OPEN);
  const materials = row(cells, MATERIAL);
  const traits = row(cells, TRAITS);
  const hangs = rowHangs(cells);
  const clear = either(has(traits, CLEAR), both(hangs, atMost(materials, SNOW)));
  let heat = all(0);
  if (setting(SUN_ON) && any(open)) {
    const ambient = ambientAt(place, y);
    heat = shineOnAir(cells, both(open, clear), ambient, skyNoise);
    heat = either(heat, shineOnSurface(cells, materials, unless(open, clear), row(place, CLOUDED), ambient, skyNoise));
  }
  changePhases(cells, materials, traits);
  if ((turn & 1) === 0) {
    const noise = v128.load(cells + noiseOffset(cells - place, SURFACE_DRAW));
    if (turn === 0 && setting(VAPOUR_ON) && evaporate(cells, open, noise)) note(y + 1, VAPOUR);
    if (turn !== 0 && setting(SUN_ON) && isDay) grow(cells, open, noise);
  }
  if (setting(VAPOUR_ON)) {
    if (y < setting(CLOUD_TOP) && any(rise(cells, true))) note(y + 1, VAPOUR);
    condense(cells, both(exposed(place), isGas(row(cells - LAYER, MATERIAL))), weather);
  }
  const after = row(cells, MATERIAL);
  const water = equals(after, WATER);
  if (setting(PRESSURE_ON)) {
    const inAir = either(isGas(after), both(hangs, atMost(after, SNOW)));
    const standing = choose(water, row(cells, PRESSURE), row(place, LOAD));
    setRow(cells, PRESSURE, choose(inAir, airPressure(y, weather), standing));
  }
  bear(place, unless(unless(all(-1), atMost(after, SNOW)), has(traits, CLEAR)));
  setRow(place, OPEN, both(open, clear));
  setRow(place, CLOUDED, either(row(place, CLOUDED), equals(after, CLOUD)));
  const hasFilm = any(both(water, equals(row(cells, LEVEL), 1)));
  note(y, FLUID | VAPOUR | (hasFilm ? FILM : 0));
  return heat;
}

/** The same for a row of gas that lies on gas. */
function sweepSkyRow(cells: i32, y: i32, weather: v128, skyNoise: v128): v128 {
  const place = cells & (PLANE - 1);
  const heat = setting(SUN_ON) ? shineOnAir(cells, row(place, OPEN), ambientAt(place, y), skyNoise) : all(0);
  if (setting(VAPOUR_ON)) {
    if (y < setting(CLOUD_TOP)) rise(cells, false);
    condense(cells, exposed(place), weather);
  }
  if (setting(PRESSURE_ON)) setRow(cells, PRESSURE, airPressure(y, weather));
  setRow(place, CLOUDED, either(row(place, CLOUDED), equals(row(cells, MATERIAL), CLOUD)));
  return heat;
}

function sweepLayer(layer: i32, ceiling: i32, y: i32, round: i32): void {
  const skyNoise = layer + noiseOffset(layer, SKY_DRAW);
  let heat = all(0);
  let allTraits = all(0);
  let coldest = all(MAX_STEP);
  let hottest = all(0);
  let findings = 0;
  let findingsAbove = 0;
  for (let place = 0; place < PLANE; place += ROW) {
    const cells = layer + place;
    const materials = row(cells, MATERIAL);
    const traits = row(cells, TRAITS);
    const open = row(place, OPEN);
    const weather = both(open, row(ceiling + place, SKY_WEATHER));
    if (!any(either(materials, row(cells, AMOUNT)))) {
      // Dry air.
      if (setting(SUN_ON)) heat = i8x16.add(heat, shineOnAir(cells, open, ambientAt(place, y), row(place, skyNoise)));
      if (setting(PRESSURE_ON)) setRow(cells, PRESSURE, airPressure(y, weather));
      findings |= FLUID;
    } else if (!any(either(either(open, atMost(materials, ICE)), both(traits, all(CLEAR | SOURCE))))) {
      // Buried ground.
      if (setting(PRESSURE_ON)) setRow(cells, PRESSURE, row(place, LOAD));
      bear(place, all(-1));
    } else if (i8x16.all_true(isGas(i8x16.max_u(materials, row(cells - LAYER, MATERIAL))))) {
      heat = i8x16.add(heat, sweepSkyRow(cells, y, weather, row(place, skyNoise)));
      findings |= FLUID | VAPOUR;
      findingsAbove = y < setting(CLOUD_TOP) ? VAPOUR : 0;
    } else {
      const turn = (place / ROW + round) & (ROW_TURNS - 1);
      heat = i8x16.add(heat, sweepMixedRow(cells, y, weather, row(place, skyNoise), turn));
    }
    allTraits = either(allTraits, traits);
    coldest = i8x16.min_u(coldest, row(cells, TEMPERATURE));
    hottest = i8x16.max_u(hottest, row(cells, TEMPERATURE));
  }
  bookHeat(sum(heat));
  note(y, findings | (any(has(allTraits, POROUS)) ? SOIL : 0));
  note(y + 1, findingsAbove);
  noteTemperatures(y, coldest, hottest);
}

export function sweepColumns(round: i32): void {
  const height = setting(HEIGHT);
  beginSurvey();
  for (let ceiling = firstLayer(height); ceiling < slotsEnd(); ceiling += slotBytes()) {
    for (let place = 0; place < PLANE; place += ROW) {
      const climate = i8x16.add(row(ceiling + place, SKY_CLIMATE), all(setting(WARMTH_STEPS)));
      setRow(place, CLIMATE, i8x16.max_s(all(0), i8x16.min_s(all(MAX_STEP), climate)));
      setRow(place, OPEN, all(-1));
      setRow(place, CLOUDED, all(0));
      setRow(place, LOAD, all(0));
    }
    for (let y = height - 1; y >= 0; y--) sweepLayer(ceiling - (height - y) * LAYER, ceiling, y, round);
  }
}
