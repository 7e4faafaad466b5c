/** Puts what the page shows into plain data, so that the page needs none of the simulation's code. */

import { findScript } from '../../../agents/scripted/registry.ts';
import { maskWriter } from '../../../env/observations/mask.ts';
import { resolveConfig } from '../../../env/options.ts';
import { colourOn, OVERLAYS, type Overlay, skyOver } from '../../../env/render/looks.ts';
import { BARS, belongingsOf } from '../../../env/render/panel.ts';
import { SUITS } from '../../../env/render/sprites.ts';
import { RESULTS } from '../../../env/rules/action-results.ts';
import type { Body } from '../../../env/rules/body.ts';
import { wrap } from '../../../env/rules/torus.ts';
import { getTask, listTasks } from '../../../env/tasks/registry.ts';
import { nameOf, newestOf } from '../../../env/tasks/versions.ts';
import type { Planet } from '../../../sim/planet.ts';
import { SHIPPED_MAPS } from '../../../sim/rpg-maker/shipped/index.ts';
import type { Catalogue, Legend, Opening, Reading, Status } from '../messages.ts';
import type { Hit } from './pointer.ts';
import type { Session } from './session.ts';

function offerOf(id: string): Catalogue['tasks'][string] {
  const task = getTask(id);
  const agents = ['keyboard', ...(findScript(id) ? ['scripted'] : []), 'random', 'noop'];
  const config = resolveConfig(task);
  if ('map' in config) return { agents, worldOption: 'map', worlds: [...SHIPPED_MAPS.keys()] };
  return { agents, worldOption: 'planet', worlds: [...(task.presets ?? [config.planet.preset])] };
}

const legendOf = (overlay: Overlay): Legend => ({
  // The titles are written for a font that has no degree sign.
  title: overlay.title.replace(/ c$/, ' in °C'),
  colours: Array.from({ length: overlay.top + 1 }, (_, value) => colourOn(overlay, value)),
  marks: overlay.stops.map(([value]) => ({ value, label: overlay.label(value) })),
});

export const catalogue = (): Catalogue => ({
  // The newest versions come first.
  tasks: Object.fromEntries([...newestOf(listTasks()), ...listTasks()].map((id) => [id, offerOf(id)])),
  legends: Object.fromEntries(Object.entries(OVERLAYS).map(([name, overlay]) => [name, legendOf(overlay)])),
});

export function openingOf({ env, scene }: Session, agent: string, recording?: Opening['recording']): Opening {
  const { config, planet, bodies } = scene;
  const [{ x, y, z }] = bodies;
  const level = 'map' in config && [...SHIPPED_MAPS.keys()].find((name) => name === config.map);
  return {
    task: env.task,
    seed: String(env.episodeSeed),
    agent,
    goal: env.describe().goal,
    world: level === false ? config.planet.preset : (level ?? ''),
    size: [planet.width, planet.height, planet.depth],
    window: config.window,
    start: [x, y, z],
    isSandbox: nameOf(env.task) === 'Sandbox' && !recording,
    recording,
  };
}

function outcomeOf(body: Body): string {
  if (body.success) return 'Success';
  if (body.terminated) return body.health > 0 ? 'Failure' : 'Died';
  return body.truncated ? 'Out of time' : '';
}

export function statusOf({ env, scene, episode, step, steps }: Session, isRunning: boolean): Status {
  const [body] = scene.bodies;
  const mask = new Uint8Array(scene.rules.actions.length);
  maskWriter(scene)(body, mask, 0);
  return {
    step,
    steps,
    isRunning,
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
    outcome: outcomeOf(body),
    mask,
  };
}

export const readingOf = (planet: Planet, { cell, before }: Hit): Reading => ({
  cell,
  wrapped: [wrap(cell[0], planet.width), cell[1], wrap(cell[2], planet.depth)],
  block: planet.get(...cell),
  before: planet.get(...before),
});
