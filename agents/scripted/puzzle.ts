/** The expert of puzzles. It is privileged: it reads the puzzle's own solution, which no observation shows. */
import { sceneOf } from '../../env/internal.ts';
import type { ParallelEnv } from '../../env/multi-agent.ts';
import type { PuzzleLand } from '../../env/puzzles/land.ts';
import { followPlan, replayActions } from '../../env/puzzles/plan.ts';
import { InputError } from '../../sim/input/errors.ts';
import { seatOf } from '../players.ts';
import type { Policy } from '../policy.ts';

/** A script that keeps no map of its own, and so can advise in any state as it is. */
export interface PrivilegedPolicy extends Policy {
  advise(env: ParallelEnv): () => number;
}

function advise(env: ParallelEnv): () => number {
  const scene = sceneOf(env);
  const { plan, actions } = (scene.terrain as PuzzleLand).board.puzzle;
  if (plan) return followPlan(scene, plan);
  if (actions) return replayActions(scene, actions);
  throw new InputError('this puzzle has no expert; give it a "plan" or "actions"');
}

export const puzzle: PrivilegedPolicy = {
  advise,
  create: (description) => ({ act: advise(seatOf(description).env) }),
};
