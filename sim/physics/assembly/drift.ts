import {
  AMOUNT,
  DRIFTING,
  HEIGHT,
  LAYER,
  MATERIAL,
  PLANE,
  ROW,
  SHELTER_ON,
  SKY_WIND_X,
  SKY_WIND_Z,
  SKYLINE,
  WIND_CHANCE,
} from '../addresses';
import { add, MAX_AMOUNT, SNOW } from './cells';
import { DRIFT_DRAW, misses, noiseOffset } from './chance';
import {
  all,
  any,
  atMost,
  both,
  either,
  exceeds,
  fromWest,
  isGas,
  oneEast,
  partners,
  row,
  setRow,
  unless,
} from './lanes';
import { exchange } from './pairs';
import { ALL_ROWS, stirFor } from './sleep';
import { ceilingOver, setting } from './slots';

/** The bytes up to the ceiling from the lowest layer that nothing can shelter. */
let clearSky = 0;

/** The pairs that the law `shelter` keeps from the wind, as either cell has a block, ice or lava somewhere above it. */
function sheltered(cells: i32, next: i32, alongX: bool, reach: i32): v128 {
  let densest = all(0);
  for (let up = LAYER; up <= reach; up += LAYER) {
    densest = i8x16.max_u(
      densest,
      i8x16.max_u(row(cells + up, MATERIAL), partners(cells + up, next + up, MATERIAL, alongX)),
    );
  }
  return v128.not(atMost(densest, SNOW));
}

/** What each cell gives to its partner. `gust` is 1 toward the partner, -1 away from it, or 0. */
function given(amounts: v128, others: v128, gust: v128, noise: v128): v128 {
  const total = i8x16.add(amounts, others);
  const twiceKept = i8x16.max_s(all(0), i8x16.sub(i8x16.sub(total, gust), both(noise, all(1))));
  const least = i8x16.sub_sat_u(total, all(MAX_AMOUNT));
  const most = i8x16.min_u(total, all(MAX_AMOUNT));
  return i8x16.sub(amounts, i8x16.min_u(most, i8x16.max_u(least, i8x16.avgr_u(twiceKept, all(0)))));
}

function gustOf(cells: i32, wind: i32, toSky: i32, noise: v128): v128 {
  return unless(row(cells + toSky, wind), misses(noise, v128.load8_splat(WIND_CHANCE)));
}

/** The material of each cell, or of the one below it if that is not gas. */
function footing(cells: i32): v128 {
  return either(row(cells, MATERIAL), row(cells - LAYER, MATERIAL));
}

/** Drifts a whole layer with no look at which rows need it, and returns the lanes that had vapour in any free pair. */
function blowAlongX(layer: i32, east: i32, parity: i32, toSky: i32, noise: i32): v128 {
  const lanes = i16x8.splat(parity ? -256 : 255);
  let humid = all(0);
  for (let cells = layer, next = east; cells < layer + PLANE; cells += ROW, next += ROW) {
    const own = footing(cells);
    const free = both(lanes, isGas(either(own, oneEast(own, footing(next)))));
    const amounts = row(cells, AMOUNT);
    const others = oneEast(amounts, row(next, AMOUNT));
    const luck = v128.load(cells + noise);
    const flux = both(free, given(amounts, others, gustOf(cells, SKY_WIND_X, toSky, luck), luck));
    setRow(cells, AMOUNT, i8x16.add(i8x16.sub(amounts, flux), fromWest(flux)));
    if (parity) add(next, AMOUNT, i8x16.extract_lane_s(flux, 15));
    humid = either(humid, both(free, either(amounts, others)));
  }
  return humid;
}

function blowAlongZ(layer: i32, south: i32, parity: i32, toSky: i32, noise: i32): v128 {
  let humid = all(0);
  for (let cells = layer + parity * ROW; cells < layer + PLANE; cells += 2 * ROW) {
    const next = select<i32>(south, cells + ROW, cells + ROW === layer + PLANE);
    const free = isGas(either(footing(cells), footing(next)));
    const amounts = row(cells, AMOUNT);
    const others = row(next, AMOUNT);
    const luck = v128.load(cells + noise);
    const flux = both(free, given(amounts, others, gustOf(cells, SKY_WIND_Z, toSky, luck), luck));
    setRow(cells, AMOUNT, i8x16.sub(amounts, flux));
    setRow(next, AMOUNT, i8x16.add(others, flux));
    humid = either(humid, both(free, either(amounts, others)));
  }
  return humid;
}

/** Free air shares its vapour evenly with the air beside it, and a gust carries a step more downwind. */
class Drift {
  plane(): i32 {
    return AMOUNT;
  }

  draw(): i32 {
    return DRIFT_DRAW;
  }

  due(): i32 {
    return DRIFTING;
  }

  isVertical(): bool {
    return false;
  }

  /** The cloud deck is humid throughout, and in the open. */
  takesWhole(layer: i32, beside: i32, parity: i32, alongX: bool): bool {
    const toSky = ceilingOver(layer) - layer;
    if (toSky > clearSky) return false;
    const noise = noiseOffset(layer, DRIFT_DRAW + (alongX ? 0 : 1));
    const humid = alongX
      ? blowAlongX(layer, beside, parity, toSky, noise)
      : blowAlongZ(layer, beside, parity, toSky, noise);
    if (!any(humid)) return true;
    stirFor(layer, DRIFTING, ALL_ROWS);
    if (parity) stirFor(beside, DRIFTING, alongX ? ALL_ROWS : 1);
    return true;
  }

  /** Air that lies on something stays where it is, and so keeps the humidity of its own ground. */
  unsettled(cells: i32, next: i32, alongX: bool): v128 {
    const materials = either(
      either(row(cells, MATERIAL), partners(cells, next, MATERIAL, alongX)),
      either(row(cells - LAYER, MATERIAL), partners(cells - LAYER, next - LAYER, MATERIAL, alongX)),
    );
    return both(isGas(materials), exceeds(either(row(cells, AMOUNT), partners(cells, next, AMOUNT, alongX)), 0));
  }

  /** The bytes from a cell to the sky over it. */
  contextOf(layer: i32): i32 {
    return ceilingOver(layer) - layer;
  }

  flux(cells: i32, next: i32, alongX: bool, unsettled: v128, noise: v128, toSky: i32): v128 {
    let isCalm = misses(noise, v128.load8_splat(WIND_CHANCE));
    if (toSky > clearSky) isCalm = either(isCalm, sheltered(cells, next, alongX, toSky - clearSky));
    const gust = unless(row(cells + toSky, alongX ? SKY_WIND_X : SKY_WIND_Z), isCalm);
    return both(unsettled, given(row(cells, AMOUNT), partners(cells, next, AMOUNT, alongX), gust, noise));
  }
}

export function drift(parity: i32): void {
  clearSky = (setting(HEIGHT) - setting(SHELTER_ON) * setting(SKYLINE)) * LAYER;
  exchange<Drift>(parity);
}
