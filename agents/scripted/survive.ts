/** Works through the achievements in one fixed order. Unlike the other scripts it reads the planet. */

import { ACTION } from '../../env/rules/actions.ts';
import { type Script, script } from './explorer.ts';
import { quenchLava, visitFrost } from './survive/expeditions.ts';
import { fillBucket, gather, reflex, setUp } from './survive/supplies.ts';
import { Surveyor } from './survive/surveyor.ts';
import { awaitRain, boil, garden, sinkWell, undermineSand } from './survive/water.ts';

function* craftPickaxe(me: Surveyor): Script {
  yield* setUp(me, ACTION.place_table);
  if (me.count('iron') > 0) yield* setUp(me, ACTION.light_fire);
  yield ACTION.craft_pickaxe;
}

/** An errand that fails is not tried again. */
function* live(me: Surveyor): Script {
  // Dirt is what it climbs trees on.
  yield* gather(me, 'dirt', 8);
  yield* gather(me, 'wood', 5);
  yield* setUp(me, ACTION.place_table);
  yield ACTION.craft_bucket;
  yield* garden(me);

  yield* fillBucket(me);
  yield* gather(me, 'dirt', 16);
  yield* gather(me, 'wood', 28);
  yield* gather(me, 'food', 10);
  yield* fillBucket(me);

  yield* craftPickaxe(me);
  yield* undermineSand(me);
  yield* gather(me, 'stone', 20);
  yield* craftPickaxe(me);
  yield* gather(me, 'coal', 1);
  yield* gather(me, 'iron', 2);
  yield* craftPickaxe(me);
  yield* gather(me, 'diamond', 1);

  yield* sinkWell(me);
  yield* boil(me);
  yield* quenchLava(me);
  yield* awaitRain(me);
  yield* visitFrost(me);
}

export const survive = script(function* (me: Surveyor) {
  const errands = live(me);
  for (;;) yield reflex(me) ?? errands.next().value ?? ACTION.noop;
}, Surveyor);
