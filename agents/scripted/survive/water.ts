/** Errands with water, soil and steam, in mild country. */
import { ACTION } from '../../../env/rules/actions.ts';
import { DX, DZ } from '../../../env/rules/geometry.ts';
import { isDeepWater, isOpen } from '../../../env/rules/movement.ts';
import { groundY } from '../../../env/tasks/placing.ts';
import { isGas, MAX_AMOUNT } from '../../../sim/blocks/word.ts';
import { MATERIAL } from '../../../sim/materials.ts';
import type { Script } from '../explorer.ts';
import { fillBucket, goToShore } from './supplies.ts';
import type { Surveyor } from './surveyor.ts';

const { dig_above, dig_ahead, dig_ahead_below, dig_below, north, place_above, place_ahead, place_below, turn } = ACTION;

/** The most steps that it waits for each thing. */
const WAIT = { growth: 400, water: 16, steam: 400, rain: 2000 };
/** Sand may fall into a hole so many times. */
const CAVE_INS = 3;

const AROUND = [-1, 0, 1].flatMap((dx) => [-1, 0, 1].map((dz) => [dx, dz]));
/** The blocks that wall a well in, counted ahead and aside from a swimmer. */
// biome-ignore format: one line
const BANK = [[1, 0], [2, 0], [2, -1], [2, 1], [3, 0]];

/** With a full bucket, goes to the middle of 3 x 3 level blocks of grass under the sky, which can take more water. */
function* goToLawn(me: Surveyor): Script<boolean> {
  const { planet } = me;
  const isGrass = (x: number, y: number, z: number) =>
    planet.materialAt(x, y - 1, z) === MATERIAL.grass_block && isGas(planet.materialAt(x, y, z));
  const isLawn = (x: number, y: number, z: number) =>
    AROUND.every(([dx, dz]) => isGrass(x + dx, y, z + dz)) &&
    AROUND.every(([dx, dz]) => groundY(planet, x + dx, z + dz) === y - 1) &&
    planet.amountAt(x, y - 1, z) < MAX_AMOUNT - 1;
  yield* fillBucket(me);
  return yield* me.travel(isLawn, me.mining);
}

/** Turns the turf, sows it and waters it. The body must hold no stone, which it would lay in place of dirt. */
export function* garden(me: Surveyor): Script {
  if (!(yield* goToLawn(me))) return;
  for (const _ of DX) yield* [dig_ahead_below, ACTION.place_ahead_below, ACTION.plant, turn];
  yield ACTION.pour_below;
  const isRipe = () => DX.some((dx, way) => me.planet.materialAt(me.x + dx, me.y, me.z + DZ[way]) === MATERIAL.wheat);
  yield* me.waitUntil(WAIT.growth, () => isRipe() && me.has('grow_grass'));
  for (const _ of DX) yield* [dig_ahead, turn];
}

export function* undermineSand(me: Surveyor): Script {
  const isLoose = (x: number, y: number, z: number) =>
    me.planet.palette.get(me.planet.materialAt(x, y, z)).loose === true;
  if (yield* me.travel((x, y, z, way) => isLoose(x + DX[way], y, z + DZ[way]), me.mining)) yield dig_ahead_below;
}

function* clearAhead(me: Surveyor): Script {
  for (let digs = 0; digs <= CAVE_INS && me.mask[dig_ahead]; digs++) yield dig_ahead;
}

/** From afloat: opens the bank, closes it with stone, dives under that, and breaks through to the air beyond. */
export function* sinkWell(me: Surveyor): Script {
  const { planet } = me;
  const facesLowBank = (x: number, y: number, z: number, way: number) =>
    isDeepWater(planet, x, y, z) &&
    BANK.every(([far, side]) => {
      const bankX = x + far * DX[way] + side * DZ[way];
      const bankZ = z + far * DZ[way] + side * DX[way];
      return !isOpen(planet, bankX, y, bankZ) && (side !== 0 || far > 2 || isOpen(planet, bankX, y + 1, bankZ));
    });
  if (!(yield* goToShore(me)) || !(yield* me.travel(facesLowBank, me.mining))) return;
  const forward = north + me.facing;
  const waterline = me.y;
  yield* clearAhead(me);
  yield* me.waitUntil(WAIT.water, () => me.has('fill_channel'));
  yield* [place_ahead, dig_below, dig_ahead_below];
  yield* me.waitUntil(WAIT.water, () => isDeepWater(planet, me.x, me.y - 1, me.z));
  yield* [ACTION.swim_down, forward];
  yield* clearAhead(me);
  // The block overhead may have fallen, and only a cell that was dug counts.
  yield* [forward, place_above, dig_above];
  yield* me.waitUntil(WAIT.water, () => me.has('raise_water'));
  if (me.y < waterline) yield me.mask[ACTION.swim_up] ? ACTION.swim_up : place_below;
}

/** Sinks a pit with a floor of stone, lines it by an action, empties the bucket into it and climbs out northward. */
export function* fillPit(lining: number): Script {
  yield* [dig_below, dig_below, place_below];
  for (const _ of DX) yield* [dig_ahead, lining, turn];
  yield* [ACTION.pour_below, north];
}

/** Boils a bucketful between four fires, under a lid that holds the steam. */
export function* boil(me: Surveyor): Script {
  if (!(yield* goToLawn(me))) return;
  yield place_above;
  yield* fillPit(ACTION.light_fire);
  yield north;
  yield* me.waitUntil(WAIT.steam, () => me.has('boil_water') && me.has('make_cloud'));
}

/** Turns on the spot in the open, for about as long as its water lasts. The scoop itself is a reflex. */
export function* awaitRain(me: Surveyor): Script {
  if (me.has('catch_rain') || !(yield* goToLawn(me))) return;
  // To make room in the bucket.
  yield ACTION.drink;
  for (let left = WAIT.rain; left > 0 && !me.has('catch_rain'); left--) yield turn;
}
