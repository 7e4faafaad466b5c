import { CONDUCTING, CONDUCTION_BANDS, CONDUCTION_CHANCES, CONDUCTOR, TEMPERATURE, TRAITS } from '../layout';
import { CONDUCTION_DRAW, misses } from './chance';
import { all, both, distance, partners, row, shifted, signedLike, unless } from './lanes';
import { exchange } from './pairs';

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

  unsettled(cells: i32, next: i32, alongX: bool): v128 {
    const size = distance(row(cells, TEMPERATURE), partners(cells, next, TEMPERATURE, alongX));
    return i8x16.gt_s(size, ofPoorer(CONDUCTION_BANDS, cells, next, alongX));
  }

  flux(cells: i32, next: i32, alongX: bool, unsettled: v128, noise: v128): v128 {
    const difference = i8x16.sub(row(cells, TEMPERATURE), partners(cells, next, TEMPERATURE, alongX));
    const conducts = unless(unsettled, misses(noise, ofPoorer(CONDUCTION_CHANCES, cells, next, alongX)));
    return signedLike(difference, both(conducts, shifted(i8x16.add(i8x16.abs(difference), both(noise, all(3))), 2)));
  }
}

export function conduct(parity: i32): void {
  exchange<Conduction>(parity);
}
