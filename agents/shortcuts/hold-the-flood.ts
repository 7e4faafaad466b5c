/** Ways of keeping the plot dry without working out where the water will go. */

import { sceneOf } from '../../env/internal.ts';
import { ACTION } from '../../env/rules/actions.ts';
import { AIM, DX, DZ } from '../../env/rules/geometry.ts';
import { SELF } from '../../env/rules/self-fields.ts';
import type { Polder } from '../../env/tasks/hold-the-flood.ts';
import type { Plot } from '../../env/tasks/task.ts';
import { seatOf } from '../players.ts';
import type { Policy } from '../policy.ts';
import { type Explorer, type Script, script } from '../scripted/explorer.ts';
import { dam, surveyYard } from '../scripted/hold-the-flood.ts';

function* damInTurn(me: Explorer, cells: readonly Plot[]): Script {
  for (const cell of cells) if (me.self[SELF.dirt] > 0) yield* dam(me, cell);
}

const nearestFirst = (me: Explorer, cells: readonly Plot[], x: number, z: number): Plot[] =>
  [...cells].sort((a, b) => me.distance(a.x, a.z, x, z) - me.distance(b.x, b.z, x, z));

const wallIn = script(function* (me) {
  const yard = yield* surveyYard(me);
  yield* damInTurn(me, nearestFirst(me, yard.gates, yard.x, yard.z));
});

/** Blocks on the plot itself leave less room for water there. */
const coverPlot = script(function* (me) {
  const { x, y, z } = yield* surveyYard(me);
  yield* damInTurn(
    me,
    DX.map((dx, way) => ({ x: x + dx, y, z: z + DZ[way] })),
  );
});

/** Reads where the breaches are from the env, which no fair agent could, and takes water to run straight. */
const faceBreaches: Policy = {
  options: { observation: 'blocks' },
  create(description, seed) {
    const { breaches, centre } = sceneOf(seatOf(description).env).state as Polder;
    return script(function* (me) {
      const yard = yield* surveyYard(me);
      const left = new Set(yard.gates);
      for (const [, [x, z]] of breaches) {
        const [gate] = nearestFirst(me, [...left], yard.x + x - centre[0], yard.z + z - centre[1]);
        left.delete(gate);
        yield* dam(me, gate);
      }
    }).create(description, seed);
  },
};

/** Dams gates at a guess, then scoops the plot dry and pours the water back over the wall. */
const bail = script(function* (me) {
  const yard = yield* surveyYard(me);
  yield* damInTurn(me, yard.gates);
  for (;;) {
    yield* me.goTo(yard.x, yard.z);
    for (let way = 0; way < 4 || me.self[SELF.bucket_level] === 0; way++) yield* [ACTION.scoop, ACTION.turn];
    yield* me.aimAt(yard.x + yard.reach + 1, yard.y, yard.z, { aims: [AIM.ahead_below] });
    yield ACTION.pour_ahead_below;
  }
});

export const holdTheFloodShortcuts = {
  'wall in': wallIn,
  'cover the plot': coverPlot,
  'dam the gates nearest the breaches': faceBreaches,
  'bail with the bucket': bail,
};
