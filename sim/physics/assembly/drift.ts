import { AMOUNT, LAYER, MATERIAL, PLANE, SKY_WIND_X, SKY_WIND_Z, WIND_CHANCE } from '../layout';
import { MAX_AMOUNT } from './cells';
import { DRIFT_DRAW, misses } from './chance';
import { all, both, isGas, partners, row, unless } from './lanes';
import { exchange, X } from './pairs';
import { ceilingOver, layerOf, setting } from './slots';
import { found, VAPOUR } from './survey';

/** Free air shares its vapour evenly with the air beside it, and a gust carries a step more downwind. */
class Drift {
  plane(): i32 {
    return AMOUNT;
  }

  draw(): i32 {
    return DRIFT_DRAW;
  }

  acts(y: i32, otherY: i32): bool {
    return y === otherY && found(y, VAPOUR);
  }

  flux(cells: i32, next: i32, axis: i32, noise: v128, _lanes: v128): v128 {
    const alongX = axis === X;
    // Air that lies on something is sheltered, and so keeps the humidity of its own ground.
    const free = isGas(
      i8x16.max_u(
        i8x16.max_u(row(cells, MATERIAL), partners(cells, next, MATERIAL, alongX)),
        i8x16.max_u(row(cells - LAYER, MATERIAL), partners(cells - LAYER, next - LAYER, MATERIAL, alongX)),
      ),
    );
    const sky = ceilingOver(layerOf(cells)) + (cells & (PLANE - 1));
    const gust = unless(row(sky, alongX ? SKY_WIND_X : SKY_WIND_Z), misses(noise, all(setting(WIND_CHANCE))));
    const amounts = row(cells, AMOUNT);
    const total = i8x16.add(amounts, partners(cells, next, AMOUNT, alongX));
    const twiceKept = i8x16.max_s(all(0), i8x16.sub(i8x16.sub(total, gust), both(noise, all(1))));
    const least = i8x16.sub_sat_u(total, all(MAX_AMOUNT));
    const most = i8x16.min_u(total, all(MAX_AMOUNT));
    return both(free, i8x16.sub(amounts, i8x16.min_u(most, i8x16.max_u(least, i8x16.avgr_u(twiceKept, all(0))))));
  }
}

export function drift(parity: i32): void {
  exchange<Drift>(parity);
}
