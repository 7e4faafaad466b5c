/** Turns a script into an expert that a learner may consult, and need not obey. */
import { sceneOf } from '../../env/internal.ts';
import type { ParallelEnv } from '../../env/multi-agent.ts';
import { maskWriter } from '../../env/observations/mask.ts';
import { writeSelf } from '../../env/observations/self.ts';
import { WindowReader } from '../../env/observations/window.ts';
import { CHANNELS, DEFAULT_WINDOW } from '../../env/options.ts';
import { ACTION } from '../../env/rules/actions.ts';
import { wrap } from '../../env/rules/torus.ts';
import { getTask } from '../../env/tasks/registry.ts';
import type { Scene } from '../../env/tasks/task.ts';
import { takeSeat } from '../players.ts';
import type { Explorer, Script, ScriptedPolicy } from './explorer.ts';

/**
 * Plays a script, of whose actions any may be replaced by another. It then goes back to where the script stood, and
 * gives that action again. A walk finds its own way on; see `follow`.
 */
function* persevere(me: Explorer, actions: Script): Script {
  for (;;) {
    me.isWalking = false;
    const wanted = actions.next().value as number;
    const { x, y, z, facing, isWalking } = me;
    const isBack = (atX: number, atY: number, atZ: number, way: number): boolean =>
      atX === x && atY === y && atZ === z && way === facing;
    for (;;) {
      const { strays } = me;
      yield wanted;
      if (me.strays === strays || isWalking) break;
      // Water lifts a body and the ground may drop it, which is no reason to go back.
      const isThere = isBack(me.x, y, me.z, me.facing) || (yield* me.travel(isBack));
      if (!isThere || wanted === ACTION.noop || !me.mask[wanted]) break;
    }
  }
}

/** The scene as a script expects it: through the task's own window, with nothing hidden. */
function inPlainView(env: ParallelEnv): Scene {
  const scene = sceneOf(env);
  const window = getTask(env.task).defaults?.window ?? DEFAULT_WINDOW;
  return Object.create(scene, { config: { value: { ...scene.config, window, hide: [], occlusion: false } } });
}

/** The adviser must be asked at every step from now on. It remembers what has been in sight since it was made. */
export function advise(policy: ScriptedPolicy, env: ParallelEnv, index: number): () => number {
  const scene = sceneOf(env);
  const body = scene.bodies[index];
  const plain = inPlainView(env);
  const reader = new WindowReader(plain);
  const writeMask = maskWriter(plain);
  const window = new Uint8Array(CHANNELS.length * reader.cells);
  const self = new Float32Array(scene.rules.self.length);
  const mask = new Uint8Array(scene.rules.actions.length);

  const { description, seed } = takeSeat(env, index);
  const { me, actions } = policy.begin(Object.assign(description, { window: plain.config.window }), seed);
  const [originX, originZ] = [body.x - me.x, body.z - me.z];
  if (scene.steps > 0) me.strays++;
  const advice = persevere(me, actions);
  let last: { step: number; action: number } | undefined;
  return () => {
    if (last?.step === scene.steps) return last.action;
    if (last && last.action !== body.action) me.strays++;
    me.x = wrap(body.x - originX, scene.planet.width);
    me.z = wrap(body.z - originZ, scene.planet.depth);
    me.steps = scene.steps;
    reader.readFields(body, window, 0);
    writeSelf(scene, body, self, 0);
    writeMask(body, mask, 0);
    me.observe(window, self, mask);
    const action = advice.next().value as number;
    // A barred action does nothing either, but a learner that is masked could not imitate it.
    last = { step: scene.steps, action: mask[action] ? action : ACTION.noop };
    return last.action;
  };
}
