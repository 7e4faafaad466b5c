import {
  AMOUNT,
  CONDUCTING,
  HEAT_CAPACITY_ON,
  LEVEL,
  MATERIAL,
  POROUS,
  SEEP_CHANCE,
  SEEPING,
  TRAITS,
} from '../addresses';
import { add, drain, FULL, get, MAX_AMOUNT, mixInto, WATER, wakeAfterFlow } from './cells';
import { misses, SEEPAGE_DRAW } from './chance';
import {
  all,
  any,
  both,
  distance,
  either,
  equals,
  exceeds,
  has,
  partners,
  row,
  shifted,
  signedLike,
  unless,
} from './lanes';
import { exchange } from './pairs';
import { rowBit, stirFor } from './sleep';
import { eastOf, layerOf, setting } from './slots';

/** Soil takes half of what it lacks. A step of its moisture is a level of water. */
function soak(water: i32, soil: i32): void {
  const levels = min(get(water, LEVEL), (MAX_AMOUNT + 1 - get(soil, AMOUNT)) >> 1);
  add(soil, AMOUNT, levels);
  if (setting(HEAT_CAPACITY_ON) && mixInto(water, soil, levels, FULL) !== 0)
    stirFor(layerOf(soil), CONDUCTING, rowBit(soil));
  const isShallow = get(water, LEVEL) < FULL;
  drain(water, levels);
  wakeAfterFlow(water, isShallow);
  // The soil may lie in the next chunk, whose rows the exchange stirs only for a flux.
  stirFor(layerOf(soil), SEEPING, rowBit(soil));
}

function soakPairs(cells: i32, next: i32, alongX: bool, pairs: i32): void {
  for (let bits = pairs; bits; bits &= bits - 1) {
    const a = cells + ctz(bits);
    const b = alongX ? eastOf(a) : next + ctz(bits);
    if (get(a, MATERIAL) === WATER) soak(a, b);
    else soak(b, a);
  }
}

/** Soil takes up the water that it touches, and passes half of its lead to the soil beside it. */
class Seepage {
  plane(): i32 {
    return AMOUNT;
  }

  draw(): i32 {
    return SEEPAGE_DRAW;
  }

  due(): i32 {
    return SEEPING;
  }

  isVertical(): bool {
    return true;
  }

  takesWhole(_layer: i32, _beside: i32, _parity: i32, _alongX: bool): bool {
    return false;
  }

  unsettled(cells: i32, next: i32, alongX: bool): v128 {
    const soil = has(row(cells, TRAITS), POROUS);
    const otherSoil = has(partners(cells, next, TRAITS, alongX), POROUS);
    const amounts = row(cells, AMOUNT);
    const otherAmounts = partners(cells, next, AMOUNT, alongX);
    const soaks = either(
      both(unless(soil, equals(amounts, MAX_AMOUNT)), equals(partners(cells, next, MATERIAL, alongX), WATER)),
      both(unless(otherSoil, equals(otherAmounts, MAX_AMOUNT)), equals(row(cells, MATERIAL), WATER)),
    );
    return either(soaks, both(both(soil, otherSoil), exceeds(distance(amounts, otherAmounts), 1)));
  }

  /** The chance that a pair seeps. */
  contextOf(_layer: i32): i32 {
    return setting(SEEP_CHANCE);
  }

  flux(cells: i32, next: i32, alongX: bool, unsettled: v128, noise: v128, chance: i32): v128 {
    const hits = unless(unsettled, misses(noise, all(chance)));
    const allSoil = has(both(row(cells, TRAITS), partners(cells, next, TRAITS, alongX)), POROUS);
    const difference = i8x16.sub(row(cells, AMOUNT), partners(cells, next, AMOUNT, alongX));
    if (any(unless(hits, allSoil))) soakPairs(cells, next, alongX, i8x16.bitmask(unless(hits, allSoil)));
    return signedLike(difference, both(both(hits, allSoil), shifted(i8x16.abs(difference), 1)));
  }
}

export function seep(parity: i32): void {
  exchange<Seepage>(parity);
}
