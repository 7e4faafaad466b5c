import { CONDUCTION_BANDS, CONDUCTION_CHANCES, CONDUCTOR, TEMPERATURE, TRAITS } from '../layout';
import { FLUID_HEAT_BAND, GROUND_HEAT_BAND } from '../tuning';
import { CONDUCTION_DRAW, misses } from './chance';
import { all, both, partners, row, shifted, signedLike, unless } from './lanes';
import { exchange, X } from './pairs';
import { FLUID, found, temperatureRange } from './survey';

/** By the poorer conductor's chance, a pair evens out a quarter of any difference that is past its dead band. */
class Conduction {
  plane(): i32 {
    return TEMPERATURE;
  }

  draw(): i32 {
    return CONDUCTION_DRAW;
  }

  acts(y: i32, otherY: i32): bool {
    return temperatureRange(y, otherY) > (found(y, FLUID) || found(otherY, FLUID) ? FLUID_HEAT_BAND : GROUND_HEAT_BAND);
  }

  flux(cells: i32, next: i32, axis: i32, noise: v128, _lanes: v128): v128 {
    const difference = i8x16.sub(row(cells, TEMPERATURE), partners(cells, next, TEMPERATURE, axis === X));
    const size = i8x16.abs(difference);
    const conductor = i8x16.min_u(
      both(row(cells, TRAITS), all(CONDUCTOR)),
      both(partners(cells, next, TRAITS, axis === X), all(CONDUCTOR)),
    );
    const pastBand = i8x16.gt_s(size, i8x16.swizzle(v128.load(CONDUCTION_BANDS), conductor));
    const conducts = unless(pastBand, misses(noise, i8x16.swizzle(v128.load(CONDUCTION_CHANCES), conductor)));
    return signedLike(difference, both(conducts, shifted(i8x16.add(size, both(noise, all(3))), 2)));
  }
}

export function conduct(parity: i32): void {
  exchange<Conduction>(parity);
}
