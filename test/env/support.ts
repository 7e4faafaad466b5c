/** Scenes and loops that the env's tests share. */

import { sampleMask } from '../../agents/baselines.ts';
import { playEpisode } from '../../agents/play.ts';
import type { Policy } from '../../agents/policy.ts';
import type { Engine } from '../../env/core/engine.ts';
import type { Observations } from '../../env/core/results.ts';
import { createBuffers } from '../../env/core/results.ts';
import { type Env, make } from '../../env/env.ts';
import { ParallelEnv } from '../../env/multi-agent.ts';
import type { EnvOptions } from '../../env/options.ts';
import { RESULTS } from '../../env/rules/action-results.ts';
import { ACTION, type ACTION_NAMES } from '../../env/rules/actions.ts';
import { waterOf } from '../../sim/blocks/word.ts';
import type { Planet } from '../../sim/planet.ts';
import { Random } from '../../sim/random.ts';

export const LAWS_OFF = { flow: false, vapour: false, heat: false, pressure: false, sun: false, weather: false };

export type Block = Parameters<Planet['set']>[3];

/** A still world with a stone floor at y 1 to 4, and a body with empty hands at 8, 5, 8, facing north. */
export function yard<Kind extends keyof Observations = 'blocks'>(options: EnvOptions & { observation?: Kind } = {}) {
  const env = make<Kind>('Sandbox-v1', { planet: 'void', laws: LAWS_OFF, ...options });
  env.reset({ seed: 0 });
  const { planet } = env;
  const [body] = env.engine.bodies;
  const fill = (from: number[], to: number[], block: Block): void => {
    for (let x = from[0]; x <= to[0]; x++) {
      for (let y = from[1]; y <= to[1]; y++) for (let z = from[2]; z <= to[2]; z++) planet.set(x, y, z, block);
    }
  };
  fill([0, 1, 0], [planet.width - 1, 4, planet.depth - 1], { material: 'stone' });
  Object.assign(body, { x: 8, y: 5, z: 8, facing: 0, pickaxe: 0, bucket: 0 }).items.fill(0);
  return {
    env,
    planet,
    body,
    fill,
    /** Takes the actions, and names the result of the last. */
    act: (...names: (typeof ACTION_NAMES)[number][]) =>
      RESULTS[names.map((name) => env.step(ACTION[name]).info.action_result)[names.length - 1]],
    wait(steps: number): void {
      for (let step = 0; step < steps && !body.finished; step++) env.step(ACTION.noop);
    },
    place: () => [body.x, body.y, body.z],
  };
}

/** Summed from every block and every body, with no help from the planet's own books. */
export function countWater({ planet, engine }: Pick<Env, 'planet' | 'engine'>): number {
  const words = new Uint32Array(planet.width * planet.height * planet.depth);
  planet.readWords(0, 0, 0, planet.width, planet.height, planet.depth, words);
  let water = engine.bodies.reduce((sum, body) => sum + body.water, 0);
  for (let i = 0; i < words.length; i++) water += waterOf(words[i]);
  return water;
}

/** Plays allowed actions at random, resetting without a seed when an episode ends. `afterStep` follows each. */
export function wander(engine: Engine, steps: number, seed: bigint, afterStep: () => void = () => {}): void {
  const { layout, bodies } = engine;
  const random = new Random(seed, 'wander');
  const buffers = createBuffers(layout, bodies.length);
  for (let step = 0; step < steps; step++) {
    if (engine.done) engine.reset();
    engine.write(buffers);
    const masks = bodies.map(({ index }) =>
      buffers.mask.subarray(index * layout.actions, (index + 1) * layout.actions),
    );
    engine.step(masks.map((mask) => sampleMask(mask, random)));
    afterStep();
  }
}

/** The hash now, and after every `stride` steps of random play. */
export function hashTrail(engine: Engine, steps: number, seed: bigint, stride = 1): string[] {
  const hashes = [engine.hash()];
  let taken = 0;
  wander(engine, steps, seed, () => {
    if (++taken % stride === 0) hashes.push(engine.hash());
  });
  return hashes;
}

/** Plays a whole episode on an engine whose insides the test reads. */
export const playOn = (
  engine: Engine,
  policy: Policy,
  seed: bigint,
  onStep?: (engine: Engine, actions?: Int32Array) => void,
) => playEpisode(new ParallelEnv(engine), policy, seed, (_, actions) => onStep?.(engine, actions));
