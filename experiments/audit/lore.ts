/** What a cheat knows of a task beforehand: how its script played some training worlds. */

import { playEpisode } from '../../agents/play.ts';
import { optionsFor } from '../../agents/players.ts';
import { findScript } from '../../agents/scripted/registry.ts';
import { sceneOf } from '../../env/internal.ts';
import { makeParallel } from '../../env/multi-agent.ts';
import type { EnvOptions } from '../../env/options.ts';
import { ACTION } from '../../env/rules/actions.ts';
import type { Random } from '../../sim/random.ts';
import { Novelty } from './novelty.ts';
import { runsOf } from './program.ts';

/** Clockwise, so that the next is a right turn. */
export const WALKS: readonly number[] = [ACTION.north, ACTION.east, ACTION.south, ACTION.west];

const WATCHED_EPISODES = 16;
/** The share of verbs that are drawn from all actions, so that a cheat is not confined to the script's means. */
const STRAY_SHARE = 0.15;
/** A cheat waits this many times as long as the script ever did, and `SPARE_STEPS` more. */
const PATIENCE = 1.25;
const SPARE_STEPS = 16;
const LONGEST_DEED = 6;

export class Lore {
  readonly actionNames: readonly string[];
  /** The longest step limit of those episodes. Each puzzle has its own. */
  readonly maxSteps: number;
  /** The actions of the first body in each episode. */
  readonly solutions: number[][] = [];
  /** The steps without anything new after which an episode is as good as lost. */
  readonly patience: number = Number.POSITIVE_INFINITY;
  readonly #allVerbs: number[];
  readonly #verbs: number[];
  readonly #deeds: number[][];

  /** Of a task without a script it knows only the actions. */
  constructor(task: string, options: EnvOptions, seed: bigint) {
    const script = findScript(task);
    const env = makeParallel(task, script ? optionsFor(script, options) : options);
    this.actionNames = env.describe().actions;
    env.reset({ seed });
    this.maxSteps = sceneOf(env).maxSteps;
    let longestWait = 0;
    for (let episode = 0n; script && episode < WATCHED_EPISODES; episode++) {
      const solution: number[] = [];
      const novelty = new Novelty();
      playEpisode(env, script, seed + episode, (_, actions) => {
        if (!actions) return;
        solution.push(actions[0]);
        novelty.note(sceneOf(env).bodies);
        longestWait = Math.max(longestWait, novelty.staleSteps);
      });
      this.solutions.push(solution);
      this.maxSteps = Math.max(this.maxSteps, sceneOf(env).maxSteps);
      this.patience = PATIENCE * longestWait + SPARE_STEPS;
    }
    env.close();

    const isVerb = (action: number) => action !== ACTION.noop && !WALKS.includes(action);
    this.#allVerbs = [...this.actionNames.keys()].filter(isVerb);
    this.#verbs = this.solutions.flatMap((solution) => [...new Set(solution.filter(isVerb))]);
    this.#deeds = this.solutions
      .flatMap((solution) => runsOf(solution).filter(({ actions }) => isVerb(actions[0])))
      .map(({ actions, times }) => new Array(Math.min(times, LONGEST_DEED)).fill(actions[0]));
  }

  /** An action that is neither walking nor waiting. */
  verb(random: Random): number {
    return random.pick(this.#verbs.length === 0 || random.float() < STRAY_SHARE ? this.#allVerbs : this.#verbs);
  }

  /** Something to do on the spot: a run of one verb as the script did it, or a few verbs. */
  deed(random: Random): number[] {
    const style = random.int(3);
    if (style === 0 && this.#deeds.length > 0) return random.pick(this.#deeds);
    if (style === 1) return new Array(random.between(1, LONGEST_DEED - 1)).fill(this.verb(random));
    return Array.from({ length: random.between(1, 3) }, () => this.verb(random));
  }
}
