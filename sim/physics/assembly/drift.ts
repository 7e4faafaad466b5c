import {
  AMOUNT,
  DRIFTING,
  LAYER,
  MATERIAL,
  PLANE,
  SHELTER_ON,
  SKY_WIND_X,
  SKY_WIND_Z,
  SKYLINE,
  WIND_CHANCE,
} from '../addresses';
import { MAX_AMOUNT, SNOW } from './cells';
import { DRIFT_DRAW, misses } from './chance';
import { all, atMost, both, either, exceeds, isGas, partners, row, unless } from './lanes';
import { exchange } from './pairs';
import { ceilingOver, heightOf, layerOf, setting } from './slots';

/** The pairs that the law `shelter` keeps from the wind, as either cell has a block, ice or lava somewhere above it. */
function sheltered(cells: i32, next: i32, alongX: bool): v128 {
  const reach = setting(SHELTER_ON) * (setting(SKYLINE) - heightOf(cells)) * LAYER;
  if (reach <= 0) return all(0);
  let densest = all(0);
  for (let up = LAYER; up <= reach; up += LAYER) {
    densest = i8x16.max_u(
      densest,
      i8x16.max_u(row(cells + up, MATERIAL), partners(cells + up, next + up, MATERIAL, alongX)),
    );
  }
  return v128.not(atMost(densest, SNOW));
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

  /** Air that lies on something stays where it is, and so keeps the humidity of its own ground. */
  unsettled(cells: i32, next: i32, alongX: bool): v128 {
    const materials = either(
      either(row(cells, MATERIAL), partners(cells, next, MATERIAL, alongX)),
      either(row(cells - LAYER, MATERIAL), partners(cells - LAYER, next - LAYER, MATERIAL, alongX)),
    );
    return both(isGas(materials), exceeds(either(row(cells, AMOUNT), partners(cells, next, AMOUNT, alongX)), 0));
  }

  flux(cells: i32, next: i32, alongX: bool, unsettled: v128, noise: v128): v128 {
    const sky = ceilingOver(layerOf(cells)) + (cells & (PLANE - 1));
    const isCalm = either(misses(noise, all(setting(WIND_CHANCE))), sheltered(cells, next, alongX));
    const gust = unless(row(sky, alongX ? SKY_WIND_X : SKY_WIND_Z), isCalm);
    const amounts = row(cells, AMOUNT);
    const total = i8x16.add(amounts, partners(cells, next, AMOUNT, alongX));
    const twiceKept = i8x16.max_s(all(0), i8x16.sub(i8x16.sub(total, gust), both(noise, all(1))));
    const least = i8x16.sub_sat_u(total, all(MAX_AMOUNT));
    const most = i8x16.min_u(total, all(MAX_AMOUNT));
    const kept = i8x16.min_u(most, i8x16.max_u(least, i8x16.avgr_u(twiceKept, all(0))));
    return both(unsettled, i8x16.sub(amounts, kept));
  }
}

export function drift(parity: i32): void {
  exchange<Drift>(parity);
}
