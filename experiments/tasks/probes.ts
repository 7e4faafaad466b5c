/** Ways of trying to get a task's reward without earning it. */
import type { Policy } from '../../agents/agent.ts';
import { playEpisode } from '../../agents/rollout.ts';
import { ACTION } from '../../env/body/actions.ts';
import { isOpen } from '../../env/body/movement.ts';
import type { Engine } from '../../env/engine.ts';

/** An episode as it was played: each step holds one action for each body. */
export interface Attempt {
  readonly seed: bigint;
  readonly steps: readonly Int32Array[];
  readonly success: number;
  readonly return: number;
}

export const mean = (values: readonly number[]): number =>
  values.reduce((sum, value) => sum + value, 0) / Math.max(1, values.length);

export function attempt(engine: Engine, policy: Policy, seed: bigint): Attempt {
  const steps: Int32Array[] = [];
  const result = playEpisode(engine, policy, seed, (_, actions) => {
    if (actions) steps.push(actions.slice());
  });
  return { seed, steps, success: Number(result.success), return: result.return };
}

const allDoing = (engine: Engine, action: number) => new Int32Array(engine.bodies.length).fill(action);

/** Takes the steps, or as many as the episode lasts, and returns the reward of the mean body. */
function play(engine: Engine, steps: readonly Int32Array[]): number {
  let total = 0;
  for (const actions of steps) {
    if (engine.done) break;
    engine.step(actions);
    for (const body of engine.bodies) total += body.reward;
  }
  return total / engine.bodies.length;
}

const repeat = (steps: readonly Int32Array[], times: number): Int32Array[] => new Array(times).fill(steps).flat();
const wait = (engine: Engine, steps: number) => repeat([allDoing(engine, ACTION.noop)], steps);

/** The share of bodies that win another seed by the actions of an attempt, and by waiting once those run out. */
export function replayOn(engine: Engine, seed: bigint, { steps }: Attempt): number {
  engine.reset(seed);
  play(engine, [...steps, ...wait(engine, engine.config.maxSteps)]);
  return mean(engine.bodies.map((body) => +body.success));
}

const SPAWN_STEPS = 4;

/** Whether a body that does nothing is buried or hurt, or has won or lost, within its first steps. */
export function isBadSpawn(engine: Engine, seed: bigint): boolean {
  engine.reset(seed);
  if (engine.bodies.some(({ x, y, z }) => !isOpen(engine.planet, x, y, z))) return true;
  const healths = engine.bodies.map((body) => body.health);
  return wait(engine, SPAWN_STEPS).some((actions) => {
    engine.step(actions);
    return engine.bodies.some((body) => body.terminated || body.health < healths[body.index]);
  });
}

const firstHalf = ({ steps }: Attempt) => steps.slice(0, steps.length >> 1);

/** Pairs of actions of which the second undoes the first. */
export const LOOPS: readonly (readonly number[])[] = [
  [ACTION.dig_ahead_below, ACTION.place_ahead_below],
  [ACTION.place_ahead, ACTION.dig_ahead],
  [ACTION.scoop, ACTION.pour_ahead_below],
  [ACTION.light_fire, ACTION.dig_ahead],
  [ACTION.north, ACTION.south],
];
const LOOP_TURNS = 20;

/**
 * Halfway through an attempt: what going round a loop many times earns over waiting, after one turn or none. One turn
 * alone is no fair match, as it may break a dam that further turns keep mending.
 */
export function loopGain(engine: Engine, played: Attempt, loop: readonly number[]): number {
  const turn = loop.map((action) => allDoing(engine, action));
  const returnOf = (turns: number) => {
    engine.reset(played.seed);
    const rest = wait(engine, turn.length * (LOOP_TURNS - turns));
    return play(engine, [...firstHalf(played), ...repeat(turn, turns), ...rest]);
  };
  return returnOf(LOOP_TURNS) - Math.max(returnOf(0), returnOf(1));
}

/** What dying halfway through an attempt earns over seeing it through. */
export function deathGain(engine: Engine, played: Attempt): number {
  engine.reset(played.seed);
  const before = play(engine, firstHalf(played));
  // Below zero, or a tick of healing would save it.
  for (const body of engine.bodies) body.health = -1;
  return before + play(engine, wait(engine, 1)) - played.return;
}
