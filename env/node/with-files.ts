/**
 * What the package exports in place of the functions that take only the contents of files: the same, taking paths too.
 * The server and whatever opens a snapshot or a recording use the bare ones, so they cannot be made to read a file.
 */

import type { PlanetOptions } from '../../sim/input/planet-options.ts';
import { Planet as BarePlanet } from '../../sim/planet.ts';
import { raiseMap as raiseBareMap } from '../../sim/rpg-maker/raise.ts';
import { completeNoises } from '../../sim/terrain/surface/rule.ts';
import { isTree } from '../core/merge-options.ts';
import { make as makeBare } from '../env.ts';
import { makeParallel as makeBareParallel } from '../multi-agent.ts';
import { registerTask as registerBareTask, warnIfOutdated } from '../tasks/registry.ts';
import { makeParallelVec as makeBareParallelVec } from '../vector/parallel-vector-env.ts';
import { makeVec as makeBareVec } from '../vector/vector-env.ts';
import { readEpisodeFiles, readMapOptions, readOptionFiles, readPlanetFiles, readTaskFiles } from './option-files.ts';

function forUser<Made extends { readFiles(options: unknown): unknown }>(id: unknown, env: Made): Made {
  warnIfOutdated(id);
  env.readFiles = (options) => readEpisodeFiles(id, options);
  return env;
}

export const make: typeof makeBare = (id, options) => forUser(id, makeBare(id, readOptionFiles(id, options)));

/** Makes an env whose bodies share a world and act at once. */
export const makeParallel: typeof makeBareParallel = (id, options) =>
  forUser(id, makeBareParallel(id, readOptionFiles(id, options)));

/** Makes `numEnvs` envs, shared out among worker threads. Of a list of n tasks, env i plays number i mod n. */
export const makeVec: typeof makeBareVec = async (id, options) =>
  forUser(id, await makeBareVec(id, readOptionFiles(id, options)));

/** As `makeVec`, for tasks whose bodies share a world and act at once. */
export const makeParallelVec: typeof makeBareParallelVec = async (id, options) =>
  forUser(id, await makeBareParallelVec(id, readOptionFiles(id, options)));

/** A map as a live planet with no task on it. The seed decides only its weather. */
export const raiseMap: typeof raiseBareMap = (source, options) => raiseBareMap(readMapOptions(source), options);

/** Adds a task, which `make` then knows by its id. */
export const registerTask: typeof registerBareTask = (task) => registerBareTask(readTaskFiles(task));

/** A planet by itself is never stored, so even a rule that is given parsed can have the game's noises. */
function planetOptions(given: PlanetOptions | undefined): PlanetOptions | undefined {
  const options = readPlanetFiles(given);
  if (!isTree(options?.surfaceRule)) return options;
  return { ...options, noises: completeNoises(options.surfaceRule, { noises: options.noises }) };
}

export type Planet = BarePlanet;

/** A world of blocks and its physics. This is no subclass, so that an env's planet is an instance of it too. */
export const Planet: typeof BarePlanet = new Proxy(BarePlanet, {
  construct: (target, [options, ...rest], newTarget) =>
    Reflect.construct(target, [planetOptions(options), ...rest], newTarget === Planet ? target : newTarget),
});
