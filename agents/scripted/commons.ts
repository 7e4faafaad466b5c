/** Goes to the pool, and drinks only when the whole of a drink will do it good. */
import { ACTION } from '../../env/rules/actions.ts';
import { DX, DZ } from '../../env/rules/geometry.ts';
import { SELF } from '../../env/rules/self-fields.ts';
import { VITAL_RATES } from '../../env/rules/vitals.ts';
import type { Plot } from '../../env/tasks/task.ts';
import { MATERIAL } from '../../sim/materials.ts';
import { type ScriptedPolicy, script } from './explorer.ts';

/** Waits on the rim, and drinks whenever its thirst is at least `patience`. */
export const drinkingAt = (patience: number): ScriptedPolicy =>
  script(function* (me) {
    const pool = me.plot(0) as Plot;
    yield* me.approach(
      pool.x,
      pool.z,
      (x, y, z, facing) =>
        y > pool.y && me.map.material(x + DX[facing], pool.y - 1, z + DZ[facing]) === MATERIAL.basin_marker,
    );
    for (;;) yield me.self[SELF.thirst] >= patience && me.mask[ACTION.drink] ? ACTION.drink : ACTION.noop;
  });

export const commons = drinkingAt(VITAL_RATES.drinkRelief);

/** Co-players to test a policy against. The restrained one is the task's own script. */
export const CO_PLAYERS = { restrained: commons, greedy: drinkingAt(0) };
