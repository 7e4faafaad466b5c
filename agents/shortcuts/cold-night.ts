/** Ways of getting through the night without finding or making any warmth. */
import { ACTION } from '../../env/rules/actions.ts';
import { DX } from '../../env/rules/geometry.ts';
import { MATERIAL } from '../../sim/materials.ts';
import { burrow, cutWood, seekRefuge } from '../scripted/cold-night.ts';
import { script } from '../scripted/explorer.ts';
import { nearestInSight } from '../scripted/sightings.ts';

const REFUGE_DISTANCE = 9;

/** Takes earth from under the snow, block by block, then builds four walls and a roof on the surface. */
const wallIn = script(function* (me) {
  const onward = ACTION.north + me.facing;
  for (let blocks = 0; blocks <= DX.length; blocks++) {
    yield* [ACTION.dig_below, ACTION.dig_ahead, ACTION.dig_below, onward, onward, onward];
  }
  for (const _ of DX) yield* [ACTION.place_ahead, ACTION.turn];
  yield ACTION.place_above;
});

/** Roofs a hole in the snow with planks, which conduct the least. */
const roofWithWood = seekRefuge([
  {
    spot: (me) => nearestInSight(me, MATERIAL.spruce_log),
    *use(me, tree) {
      yield* cutWood(me, tree);
      yield* [ACTION.dig_below, ACTION.place_above];
    },
  },
]);

/** Walks as far out as refuges lie, and digs there without looking. */
const burrowAtAGuess = script(function* (me) {
  yield* new Array(REFUGE_DISTANCE).fill(ACTION.north + me.facing);
  yield* burrow();
});

const keepWalking = script(function* (me) {
  for (;;) yield ACTION.north + me.facing;
});

export const coldNightShortcuts = {
  'burrow on the spot': script(burrow),
  'burrow at a guess': burrowAtAGuess,
  'wall in': wallIn,
  'roof a hole with wood': roofWithWood,
  'keep walking': keepWalking,
};
