/** Puts what the page shows into plain data, so that the page needs none of the simulation's code. */

import { isTree } from '../../../env/core/merge-options.ts';
import { maskWriter } from '../../../env/observations/mask.ts';
import { type EnvOptions, resolveConfig } from '../../../env/options.ts';
import { skyOver } from '../../../env/render/looks.ts';
import { BARS, belongingsOf } from '../../../env/render/panel.ts';
import { SUITS } from '../../../env/render/sprites.ts';
import { worksOf } from '../../../env/render/works.ts';
import { RESULTS } from '../../../env/rules/action-results.ts';
import { wrap } from '../../../env/rules/torus.ts';
import { getTask } from '../../../env/tasks/registry.ts';
import { nameOf } from '../../../env/tasks/versions.ts';
import type { Planet } from '../../../sim/planet.ts';
import { MapTerrain } from '../../../sim/rpg-maker/map-terrain.ts';
import type { Opening, Point, Reading, Status } from '../messages.ts';
import type { Desk, Play } from './desk.ts';
import { outcomeOf } from './outcome.ts';
import type { Hit } from './pointer.ts';

/** A longer value is the contents of a file. */
const LONGEST_VALUE = 40;

function unusualOptions(options: EnvOptions, usual: EnvOptions): string[] {
  return Object.entries(options).flatMap(([name, value]) => {
    if (value === undefined || value === null || JSON.stringify(value) === JSON.stringify(usual[name])) return [];
    if (isTree(value) && isTree(usual[name])) return unusualOptions(value, usual[name]);
    const text = typeof value === 'string' ? value : JSON.stringify(value);
    return `${name} ${text.length > LONGEST_VALUE ? 'from a file' : text}`;
  });
}

export function openingOf({ session: { env, scene, options }, world, agent, recording }: Play): Opening {
  const { config, planet, bodies } = scene;
  const [{ x, y, z }] = bodies;
  const works = worksOf(scene, bodies[0]);
  return {
    task: env.task,
    world,
    seed: String(env.episodeSeed),
    agent,
    options,
    unusual: unusualOptions(options, resolveConfig(getTask(env.task))),
    warnings: planet.terrain instanceof MapTerrain ? planet.terrain.raised.warnings : [],
    works: works && { low: [...works.from], high: works.to.map((last) => last + 1) as Point },
    size: [planet.width, planet.height, planet.depth],
    window: config.window,
    start: [x, y, z],
    isSandbox: nameOf(env.task) === 'Sandbox',
    recording,
  };
}

export function statusOf({ session, clock, agent }: Play, { shelf, isUnsaved }: Desk): Status {
  const { env, scene, episode, step, steps } = session;
  const [body] = scene.bodies;
  const mask = new Uint8Array(scene.rules.actions.length);
  maskWriter(scene)(body, mask, 0);
  return {
    step,
    steps,
    maxSteps: scene.maxSteps,
    isRunning: clock.isRunning,
    awaitsKey: session.isByKeyboard && step === steps && !env.done,
    agent,
    shelf,
    isUnsaved,
    goal: scene.objective ?? { sentence: getTask(env.task).goal, parts: [] },
    hash: env.hash(),
    sky: skyOver(scene),
    bodies: scene.bodies.map(({ x, y, z, facing, index, terminated }) => ({
      place: [x, y, z],
      facing,
      suit: SUITS[index % SUITS.length],
      isGone: terminated && index > 0,
    })),
    vitals: BARS.map(([name, colour, share]) => ({ name, colour, share: share(body) })),
    heat: body.heat,
    belongings: belongingsOf(scene, body),
    lastAction: step === 0 ? '' : `${scene.rules.actions[body.action].name}: ${RESULTS[body.result]}`,
    earned: episode.rewards.slice(0, step).reduce((sum, [reward]) => sum + reward, 0),
    outcome: outcomeOf(scene, body),
    mask,
  };
}

export const readingOf = (planet: Planet, { cell, before }: Hit): Reading => ({
  cell,
  wrapped: [wrap(cell[0], planet.width), cell[1], wrap(cell[2], planet.depth)],
  block: planet.get(...cell),
  before: planet.get(...before),
});
