import {
  CONDUCTING,
  CONDUCTION_BANDS,
  CONDUCTION_CHANCES,
  CONDUCTOR,
  HEAT_CAPACITY_ON,
  LEVEL,
  MATERIAL,
  TEMPERATURE,
  TRAITS,
} from '../addresses';
import { AIR_CAPACITY, BLOCK_CAPACITY, LEVEL_CAPACITY } from '../tuning';
import { CLOUD, FULL, get, setBookedTemperature } from './cells';
import { CONDUCTION_DRAW, divideByChance, draw, misses, rankOf } from './chance';
import { all, any, both, distance, either, exceeds, isGas, partners, row, shifted, signedLike, unless } from './lanes';
import { exchange } from './pairs';
import { eastOf, setting } from './slots';

function capacityOf(cell: i32): i32 {
  if (get(cell, MATERIAL) <= CLOUD) return AIR_CAPACITY;
  return get(cell, LEVEL) > 0 ? get(cell, LEVEL) * LEVEL_CAPACITY : BLOCK_CAPACITY;
}

/**
 * The heat that passes is what two blocks would pass, or two cells of air if either is air, and at most what evens the
 * pair out. Each cell changes by that heat over its own capacity.
 */
function conductUnevenly(warm: i32, cool: i32): void {
  const warmCapacity = capacityOf(warm);
  const coolCapacity = capacityOf(cool);
  const conductance =
    min(warmCapacity, coolCapacity) === AIR_CAPACITY
      ? AIR_CAPACITY / 4
      : min(BLOCK_CAPACITY / 4, (warmCapacity * coolCapacity) / (warmCapacity + coolCapacity));
  const heat = conductance * (get(warm, TEMPERATURE) - get(cool, TEMPERATURE));
  // The two round opposite ways, so they never pass each other.
  const luck = rankOf(warm, draw(CONDUCTION_DRAW)) >>> 16;
  setBookedTemperature(warm, get(warm, TEMPERATURE) - divideByChance(heat, warmCapacity, luck));
  setBookedTemperature(cool, get(cool, TEMPERATURE) + divideByChance(heat, coolCapacity, 0xffff - luck));
}

/** The pairs that are neither two cells of air nor two whole blocks. */
function unevenPairs(cells: i32, next: i32, alongX: bool): v128 {
  const partLevels = both(either(row(cells, LEVEL), partners(cells, next, LEVEL, alongX)), all(FULL - 1));
  const oneIsGas = v128.xor(isGas(row(cells, MATERIAL)), isGas(partners(cells, next, MATERIAL, alongX)));
  return either(exceeds(partLevels, 0), oneIsGas);
}

function conductUnevenPairs(cells: i32, next: i32, alongX: bool, pairs: i32): void {
  for (let bits = pairs; bits; bits &= bits - 1) {
    const a = cells + ctz(bits);
    const b = alongX ? eastOf(a) : next + ctz(bits);
    const isWarmer = get(a, TEMPERATURE) > get(b, TEMPERATURE);
    conductUnevenly(isWarmer ? a : b, isWarmer ? b : a);
  }
}

/** An entry of a table for the poorer conductor of each pair. */
function ofPoorer(table: i32, cells: i32, next: i32, alongX: bool): v128 {
  const own = both(row(cells, TRAITS), all(CONDUCTOR));
  return i8x16.swizzle(v128.load(table), i8x16.min_u(own, both(partners(cells, next, TRAITS, alongX), all(CONDUCTOR))));
}

/** By the poorer conductor's chance, a pair evens out a quarter of any difference that is past its dead band. */
class Conduction {
  plane(): i32 {
    return TEMPERATURE;
  }

  draw(): i32 {
    return CONDUCTION_DRAW;
  }

  due(): i32 {
    return CONDUCTING;
  }

  isVertical(): bool {
    return true;
  }

  takesWhole(_layer: i32, _beside: i32, _parity: i32, _alongX: bool): bool {
    return false;
  }

  unsettled(cells: i32, next: i32, alongX: bool): v128 {
    const size = distance(row(cells, TEMPERATURE), partners(cells, next, TEMPERATURE, alongX));
    return i8x16.gt_s(size, ofPoorer(CONDUCTION_BANDS, cells, next, alongX));
  }

  /** Whether cells differ in heat capacity. */
  contextOf(_layer: i32): i32 {
    return setting(HEAT_CAPACITY_ON);
  }

  flux(cells: i32, next: i32, alongX: bool, unsettled: v128, noise: v128, hasCapacities: i32): v128 {
    const difference = i8x16.sub(row(cells, TEMPERATURE), partners(cells, next, TEMPERATURE, alongX));
    const conducts = unless(unsettled, misses(noise, ofPoorer(CONDUCTION_CHANCES, cells, next, alongX)));
    const flux = signedLike(
      difference,
      both(conducts, shifted(i8x16.add(i8x16.abs(difference), both(noise, all(3))), 2)),
    );
    if (!hasCapacities) return flux;
    const uneven = both(conducts, unevenPairs(cells, next, alongX));
    if (any(uneven)) conductUnevenPairs(cells, next, alongX, i8x16.bitmask(uneven));
    return unless(flux, uneven);
  }
}

export function conduct(parity: i32): void {
  exchange<Conduction>(parity);
}
