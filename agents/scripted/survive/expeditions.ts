/** The two long journeys: down to the lava, and on to the frost. */
import { ACTION } from '../../../env/rules/actions.ts';
import { NORMAL_BODY_HEAT } from '../../../env/rules/body.ts';
import { DX, DZ } from '../../../env/rules/geometry.ts';
import { groundAt, meanCelsius } from '../../../env/tasks/survive/start.ts';
import { isGas } from '../../../sim/blocks/word.ts';
import { MATERIAL } from '../../../sim/materials.ts';
import type { Script } from '../explorer.ts';
import { fillBucket, surface } from './supplies.ts';
import type { Surveyor } from './surveyor.ts';
import { fillPit } from './water.ts';

const LAVA_TOP = 10;
const LAVA_RINGS = 9;
/** In degrees Celsius: a mean at which water freezes, but a body lasts long enough to see it. */
const FROST = -4;
/** It looks for frost every so many blocks, along so many bearings, and so far. */
const STRIDE = 16;
const BEARINGS = 24;
const FURTHEST = 1200;
/** Cold water chills fast, so a block of swimming counts as so many of walking. */
const SWIM_COST = 8;
/** The most steps that it waits for ice, for a chill and for a thaw. */
const WAIT = 600;

/** Crosses to the chamber by land, as the rock is hot for a long way round it. */
export function* quenchLava(me: Surveyor): Script {
  const { planet } = me;
  const lava = me.find([MATERIAL.lava], LAVA_TOP, LAVA_TOP, LAVA_RINGS);
  if (!lava) return;
  yield* fillBucket(me);
  yield* me.goOver(lava.x, lava.z);
  yield* me.goNear({ ...lava, y: LAVA_TOP + 1 });
  const facesLava = (x: number, y: number, z: number, way: number) =>
    planet.materialAt(x + DX[way], y - 1, z + DZ[way]) === MATERIAL.lava &&
    isGas(planet.materialAt(x + DX[way], y, z + DZ[way]));
  if (yield* me.travel(facesLava, me.mining)) yield* [ACTION.pour_ahead, ACTION.dig_ahead_below];
  yield* surface(me);
}

/** Stops on the way to the frozen land that is least trouble to reach in a straight line. */
function nearestFrost({ planet, x: fromX, z: fromZ }: Surveyor): [x: number, z: number][] | undefined {
  const routes = Array.from({ length: BEARINGS }, (_, bearing) => {
    const angle = (2 * Math.PI * bearing) / BEARINGS;
    const stops: [number, number][] = [];
    let cost = 0;
    for (let far = STRIDE; far <= FURTHEST; far += STRIDE) {
      const x = (fromX + Math.round(far * Math.sin(angle)) + planet.width) % planet.width;
      const z = (fromZ + Math.round(far * Math.cos(angle)) + planet.depth) % planet.depth;
      const isLand = groundAt(planet, x, z).shore > 0;
      cost += isLand ? 1 : SWIM_COST;
      if (isLand) stops.push([x, z]);
      if (isLand && meanCelsius(planet, x, z) <= FROST) return [{ stops, cost }];
    }
    return [];
  });
  return routes.flat().sort((a, b) => a.cost - b.cost)[0]?.stops;
}

/** Lets a bucketful freeze in a pit of stone, and once chilled itself lights a fire on the ice. */
export function* visitFrost(me: Surveyor): Script {
  yield* fillBucket(me);
  const stops = nearestFrost(me);
  if (!stops) return;
  for (const stop of stops) yield* me.goOver(...stop);
  yield* surface(me);
  yield* fillPit(ACTION.place_ahead);
  yield* [ACTION.turn, ACTION.turn];
  yield* me.waitUntil(WAIT, () => me.has('freeze_water'));
  yield* me.waitUntil(WAIT, () => me.body.heat < NORMAL_BODY_HEAT - 1);
  yield* [ACTION.dig_ahead, ACTION.light_fire];
  yield* me.waitUntil(WAIT, () => me.has('melt_ice'));
}
