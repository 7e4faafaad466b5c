/** Walks toward ever damper soil until water is in sight, then goes and drinks. */
import { ACTION } from '../../env/rules/actions.ts';
import { DRINK_LEVELS } from '../../env/rules/body.ts';
import { DX, DZ } from '../../env/rules/geometry.ts';
import { UNKNOWN } from '../../env/rules/paths.ts';
import { IMPURITY, MAX_AMOUNT } from '../../sim/blocks/word.ts';
import { MATERIAL } from '../../sim/materials.ts';
import { type Explorer, script } from './explorer.ts';

/** It would walk so many steps further for soil that is one step damper. */
const STEPS_PER_MOISTURE = 4;

/** 0 at a pose from which it can drink. Otherwise, the edges of the known ground, the damper the better. */
function remainder({ map }: Explorer, x: number, y: number, z: number, facing: number): number {
  const isDrink = (cellY: number) =>
    map.material(x + DX[facing], cellY, z + DZ[facing]) === MATERIAL.water &&
    map.level(x + DX[facing], cellY, z + DZ[facing]) >= DRINK_LEVELS;
  if (isDrink(y) || isDrink(y - 1)) return 0;
  if (!DX.some((dx, way) => map.material(x + dx, y, z + DZ[way]) === UNKNOWN)) return Number.POSITIVE_INFINITY;
  const moisture = map.impurity(x, y - 1, z) === IMPURITY.water ? map.amount(x, y - 1, z) : 0;
  return STEPS_PER_MOISTURE * (MAX_AMOUNT + 2 - moisture);
}

export const findWater = script(function* (me) {
  while (!me.mask[ACTION.drink]) {
    const legs = me.plan((x, y, z, facing) => remainder(me, x, y, z, facing));
    if (!legs?.length) return;
    yield* me.follow(legs);
  }
  yield ACTION.drink;
});
