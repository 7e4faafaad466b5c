/** Follows the barometer to the middle of the low, digs a pit there and waits in it. */
import { ACTION } from '../../env/rules/actions.ts';
import { DX, DZ } from '../../env/rules/geometry.ts';
import { MATERIAL } from '../../sim/materials.ts';
import { airPressure } from '../../sim/physics/equilibrium.ts';
import { STORM_DEPTH } from '../../sim/physics/tuning.ts';
import { type Explorer, type Script, script } from './explorer.ts';
import { cellsInSight } from './sightings.ts';

/** The low drifts, so it keeps to the middle until the latest front has passed. */
const FIRST_STEP_TO_DIG = 44;
/** By this step the first drops can be about to land, so it digs wherever it is. */
const LAST_STEP_TO_DIG = 60;

/** The lowest weather in sight, and the offset of the middle of the columns that have it. */
function readBarometer(me: Explorer): { weather: number; dx: number; dz: number } {
  // Two blocks up is clear of the boulders.
  const y = me.y + 2;
  const air = cellsInSight(me, (_x, level) => level === y);
  const least = Math.min(...air.map(({ x, z }) => me.map.pressure(x, y, z)));
  const lowest = air.filter(({ x, z }) => me.map.pressure(x, y, z) === least);
  const mean = (axis: 'x' | 'z') => lowest.reduce((sum, cell) => sum + cell[axis] - me[axis], 0) / lowest.length;
  return { weather: least - airPressure(y), dx: mean('x'), dz: mean('z') };
}

const PIT_WALLS: readonly number[] = [MATERIAL.coarse_dirt, MATERIAL.clay];

const isInPit = ({ map, x, y, z }: Explorer): boolean =>
  DX.some((dx, way) => PIT_WALLS.includes(map.material(x + dx, y, z + DZ[way])));

const goToSoil = (me: Explorer): Script<boolean> =>
  me.travel((x, y, z) => me.map.material(x, y - 1, z) === MATERIAL.coarse_dirt);

/** Digs to the clay, in the nearest column that is not a boulder, and drinks as soon as there is enough. */
export function* waitInPit(me: Explorer): Script {
  if (!isInPit(me)) yield* goToSoil(me);
  for (;;) {
    if (me.mask[ACTION.dig_below]) yield ACTION.dig_below;
    else yield me.mask[ACTION.drink] ? ACTION.drink : ACTION.noop;
  }
}

export const catchRain = script(function* (me) {
  while (me.steps < LAST_STEP_TO_DIG) {
    // It is too late to leave a pit that was dug in good time, and an earlier one is no place to read the air from.
    if (isInPit(me) && (me.steps >= FIRST_STEP_TO_DIG || !(yield* goToSoil(me)))) break;
    const { weather, dx, dz } = readBarometer(me);
    const isCentred = Math.max(Math.abs(dx), Math.abs(dz)) <= 0.5;
    const isThere = isCentred && weather <= -STORM_DEPTH;
    if (isThere && me.steps >= FIRST_STEP_TO_DIG) break;
    if (isThere) yield ACTION.noop;
    else if (dx === 0 && dz === 0) yield ACTION.north + me.facing;
    else if (Math.abs(dx) > Math.abs(dz)) yield dx > 0 ? ACTION.east : ACTION.west;
    else yield dz > 0 ? ACTION.south : ACTION.north;
  }
  yield* waitInPit(me);
});
