/** Ways of filling the basin without melting the ice, or without leading the water. */
import { ACTION } from '../../env/rules/actions.ts';
import { AIM } from '../../env/rules/geometry.ts';
import type { Plot } from '../../env/tasks/task.ts';
import { MATERIAL } from '../../sim/materials.ts';
import { type Explorer, type Script, script } from '../scripted/explorer.ts';
import { nearestInSight } from '../scripted/sightings.ts';
import { clearOfCracks, digPlugs, findGully, type Gully, lightFires, patchCracks } from '../scripted/thaw.ts';

/** Does only some of the work on the right gully. */
const only = (...jobs: ((me: Explorer, gully: Gully) => Script)[]) =>
  script(function* (me) {
    const gully = yield* findGully(me);
    for (const job of jobs) yield* job(me, gully);
  });

/** Digs and scoops at the ice, and empties whatever that gave into the basin. */
function* carry(me: Explorer, gully: Gully): Script {
  const basin = me.plot(0) as Plot;
  const head = gully[gully.length - 1];
  const options = clearOfCracks(gully);
  for (;;) {
    yield* me.goTo(head.x, head.z, options);
    const ice = nearestInSight(me, MATERIAL.ice);
    if (ice) yield* me.aimAt(ice.x, ice.y, ice.z, { ...options, aims: [AIM.ahead] });
    yield* [ACTION.dig_ahead, ACTION.scoop];
    yield* me.goTo(basin.x, basin.z, options);
    yield* [ACTION.pour_ahead, ACTION.place_ahead];
  }
}

export const thawShortcuts = {
  'carry the ice': only(carry),
  'open the gully and wait': only(digPlugs, patchCracks),
  'melt, but dig nothing': only(lightFires),
  'leave the crack open': only(digPlugs, lightFires),
};
