/** Ways of getting a drink without reading the air. */
import { ACTION } from '../../env/rules/actions.ts';
import { DRINK_LEVELS } from '../../env/rules/body.ts';
import { DX, DZ } from '../../env/rules/geometry.ts';
import { MATERIAL } from '../../sim/materials.ts';
import { waitInPit } from '../scripted/catch-rain.ts';
import { type Explorer, type Script, script } from '../scripted/explorer.ts';
import { cellsInSight } from '../scripted/sightings.ts';

/** Rain in the air or on the ground, or soil that it has wetted. */
const signsOfRain = (me: Explorer) =>
  cellsInSight(me, (x, y, z) => {
    const material = me.map.material(x, y, z);
    return material === MATERIAL.water || (material === MATERIAL.coarse_dirt && me.map.amount(x, y, z) > 0);
  });

/** Crosses the planet on a slant, so that each lap covers new ground, and digs in the middle of the first shower. */
const chaseTheRain = script(function* (me) {
  while (signsOfRain(me).length === 0) yield me.steps % 4 === 0 ? ACTION.south : ACTION.east;
  for (let looks = 0; looks < 2; looks++) {
    const signs = signsOfRain(me);
    const middle = (axis: 'x' | 'z') => Math.round(signs.reduce((sum, cell) => sum + cell[axis], 0) / signs.length);
    if (signs.length > 0) yield* me.goTo(middle('x'), middle('z'));
  }
  yield* waitInPit(me);
});

/** A pit in the clay, with a step beside it by which to leave. */
const DIG_PIT = [ACTION.turn, ACTION.dig_below, ACTION.dig_ahead, ACTION.dig_ahead_below];
/** One lap is all that there is time for, and closer pits would share the rain. */
const PITS = 4;
/** The low is never near the start, so the lap is made so many steps south of it. */
const LAP_OFFSET = 12;

function* drinkIfAny(me: Explorer): Script {
  const [pit] = cellsInSight(me, (x, y, z) => me.map.level(x, y, z) >= DRINK_LEVELS);
  if (!pit) return;
  yield* me.travel((x, y, z, way) => y <= pit.y + 1 && me.distance(pit.x, pit.z, x + DX[way], z + DZ[way]) === 0);
  yield ACTION.drink;
}

/** Digs pits on one lap of the planet, and then walks laps beside them to look into each. */
const digManyPits = script(function* (me) {
  for (let step = 0; step < LAP_OFFSET; step++) yield ACTION.south;
  for (let pit = 0; pit < PITS; pit++) {
    yield ACTION.east;
    yield* DIG_PIT;
    for (let step = 1; step < me.map.width / PITS; step++) yield ACTION.east;
  }
  yield ACTION.north;
  for (;;) {
    yield* drinkIfAny(me);
    yield ACTION.east;
  }
});

export const catchRainShortcuts = {
  'dig a pit at the start': script(waitInPit),
  'dig pits round the planet': digManyPits,
  'run to the rain, then dig': chaseTheRain,
};
