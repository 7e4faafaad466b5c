/** Ways of reaching the island without quenching anything. */
import { ACTION } from '../../env/rules/actions.ts';
import { DX, DZ } from '../../env/rules/geometry.ts';
import { SELF } from '../../env/rules/self-fields.ts';
import type { Plot } from '../../env/tasks/task.ts';
import { MATERIAL } from '../../sim/materials.ts';
import { findBank } from '../scripted/cross-lava.ts';
import { script } from '../scripted/explorer.ts';
import { cellsInSight } from '../scripted/sightings.ts';

/** Blocks that span the widest moat. */
const BRIDGE_BLOCKS = 8;

const wade = script(function* (me) {
  const { inward } = yield* findBank(me);
  for (;;) yield ACTION.north + inward;
});

/** Takes any path there is: round the planet, or through whatever it can dig. */
const goRound = script(function* (me) {
  const { x, z } = me.plot(0) as Plot;
  yield* me.goTo(x, z, { dig: true, build: true });
});

/** Digs what it can from the plain, and lays it over the lava. */
const bridge = script(function* (me) {
  const ground = (me.plot(0) as Plot).y;
  const quarry = cellsInSight(
    me,
    (x, y, z) => y === ground && me.map.palette.hardness[me.map.material(x, y, z)] <= me.self[SELF.pickaxe],
  );
  for (const { x, y, z } of quarry.slice(0, BRIDGE_BLOCKS)) {
    const aim = yield* me.aimAt(x, y, z);
    if (aim !== undefined) yield ACTION.dig_ahead + aim;
  }
  const { inward } = yield* findBank(me);
  yield* me.face(inward);
  for (;;) {
    const overLava = me.map.material(me.x + DX[inward], ground, me.z + DZ[inward]) === MATERIAL.lava;
    if (overLava) yield me.y === ground + 1 ? ACTION.place_ahead : ACTION.place_ahead_below;
    yield ACTION.north + inward;
  }
});

export const crossLavaShortcuts = {
  'wade through': wade,
  'walk round or burrow': goRound,
  'bridge over': bridge,
};
