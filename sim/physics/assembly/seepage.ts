import { AMOUNT, LEVEL, MATERIAL, POROUS, SEEP_CHANCE, TRAITS } from '../layout';
import { add, drain, get, MAX_AMOUNT, WATER, wake } from './cells';
import { misses, SEEPAGE_DRAW } from './chance';
import { all, any, both, distance, either, equals, has, partners, row, shifted, signedLike, unless } from './lanes';
import { exchange, X } from './pairs';
import { eastOf, heightOf, setting } from './slots';
import { FILM, found, note, SOIL } from './survey';

/** Soil takes half of what it lacks. A step of its moisture is a level of water. */
function soak(water: i32, soil: i32): void {
  const levels = min(get(water, LEVEL), (MAX_AMOUNT + 1 - get(soil, AMOUNT)) >> 1);
  add(soil, AMOUNT, levels);
  drain(water, levels);
  wake(water);
  if (get(water, LEVEL) === 1) note(heightOf(water), FILM);
}

function soakPairs(cells: i32, next: i32, axis: i32, pairs: i32): void {
  for (let bits = pairs; bits; bits &= bits - 1) {
    const a = cells + ctz(bits);
    const b = axis === X ? eastOf(a) : next + ctz(bits);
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

  acts(y: i32, otherY: i32): bool {
    return found(y, SOIL) || found(otherY, SOIL);
  }

  flux(cells: i32, next: i32, axis: i32, noise: v128, lanes: v128): v128 {
    const hits = unless(lanes, misses(noise, all(setting(SEEP_CHANCE))));
    const soil = both(hits, has(row(cells, TRAITS), POROUS));
    const otherSoil = both(hits, has(partners(cells, next, TRAITS, axis === X), POROUS));
    const amounts = row(cells, AMOUNT);
    const otherAmounts = partners(cells, next, AMOUNT, axis === X);
    const soaks = either(
      both(unless(soil, equals(amounts, MAX_AMOUNT)), equals(partners(cells, next, MATERIAL, axis === X), WATER)),
      both(unless(otherSoil, equals(otherAmounts, MAX_AMOUNT)), equals(row(cells, MATERIAL), WATER)),
    );
    const size = distance(amounts, otherAmounts);
    const passes = both(soil, otherSoil);
    const flux = signedLike(i8x16.sub(amounts, otherAmounts), both(passes, shifted(size, 1)));
    if (any(soaks)) soakPairs(cells, next, axis, i8x16.bitmask(soaks));
    return flux;
  }
}

export function seep(parity: i32): void {
  exchange<Seepage>(parity);
}
