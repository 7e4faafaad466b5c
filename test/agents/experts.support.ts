/** Follows an expert as a learner would: not always, and not always from the start. */
import { sampleMask } from '../../agents/baselines.ts';
import experts from '../../agents/experts.ts';
import { findScript } from '../../agents/scripted/registry.ts';
import { sceneOf } from '../../env/internal.ts';
import { makeParallel, type ParallelEnv } from '../../env/multi-agent.ts';
import { ACTION } from '../../env/rules/actions.ts';
import { listTasks } from '../../env/tasks/registry.ts';
import { Advice } from '../../env/vector/advice.ts';
import { Random } from '../../sim/random.ts';

export const ADVISED_TASKS = listTasks().filter(findScript);
/** Survive has achievements, and no win. */
export const WINNABLE_TASKS = ADVISED_TASKS.filter((task) => task.endsWith('-v1') && task !== 'Survive-v1');

const STEPS_PER_STRAY = 20;
const PREFIX_SHARE = 1 / 10;

export interface Learner {
  /** What it does in place of the advice, at one step in twenty. */
  stray?(random: Random, mask: Uint8Array): number;
  /** Brings the env to the state in which the expert is first asked. */
  prelude?(env: ParallelEnv, random: Random): void;
}

export function actAtRandom(env: ParallelEnv, random: Random, steps: number): void {
  for (let left = steps; left > 0 && !env.done; left--) {
    env.step(env.observe().map(({ info }) => sampleMask(info.action_mask, random)));
  }
}

/** Plays an episode out by the expert, and then goes back to any one of its steps. */
function rewindToAnyStep(env: ParallelEnv, random: Random): void {
  const start = env.save();
  const advice = new Advice(env, experts);
  const played: number[][] = [];
  while (!env.done) {
    played.push(advice.ask(undefined));
    env.step(played[played.length - 1]);
  }
  env.restore(start);
  start.free();
  for (const actions of played.slice(0, random.int(played.length))) env.step(actions);
}

export const LEARNERS = {
  obeyed: {},
  noop: { stray: () => ACTION.noop },
  move: { stray: (random) => ACTION.north + random.int(4) },
  any: { stray: (random, mask) => sampleMask(mask, random) },
  prefix: { prelude: (env, random) => actAtRandom(env, random, Math.round(PREFIX_SHARE * sceneOf(env).maxSteps)) },
  restored: { prelude: rewindToAnyStep },
} satisfies Record<string, Learner>;

/** The share of the bodies that win or, on Survive, the number of achievements. */
export function scoreEpisode(env: ParallelEnv, { stray, prelude }: Learner, seed: number): number {
  const random = new Random(seed, 'learner');
  env.reset({ seed });
  prelude?.(env, random);
  const advice = new Advice(env, experts);
  let results = env.observe();
  while (!env.done) {
    const choose = (advised: number, body: number): number =>
      stray && random.int(STEPS_PER_STRAY) === 0 ? stray(random, results[body].info.action_mask) : advised;
    results = env.step(advice.ask(undefined).map(choose));
  }
  const { achievements } = results[0].info;
  if (achievements) return Object.values(achievements).filter(Boolean).length;
  return results.filter(({ info }) => info.is_success).length / env.bodies;
}

export function meanScore(task: string, learner: Learner, episodes: number, firstSeed = 0): number {
  const env = makeParallel(task);
  let total = 0;
  for (let episode = 0; episode < episodes; episode++) total += scoreEpisode(env, learner, firstSeed + episode);
  env.close();
  return total / episodes;
}
