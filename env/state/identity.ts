/** Which envs can take each other's states. */
import { InputError } from '../../sim/input/errors.ts';
import { withPlanetDefaults } from '../../sim/input/planet-options.ts';
import { type Config, episodeOptionNames } from '../options.ts';
import type { AnyTask } from '../tasks/task.ts';

/** Options that change what is seen or how it is stored, and never what happens. */
const COSMETIC_OPTIONS = ['observation', 'window', 'hide', 'occlusion', 'pixels', 'reuseBuffers'];
const COSMETIC_PLANET_OPTIONS = ['cacheChunks', 'memoryBudget', 'onWarning'];

const sortKeys = (_: string, value: unknown): unknown =>
  typeof value === 'object' && value !== null && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;

/** An option as text, whatever the order of its keys. Functions are left out, as they are from a snapshot. */
export const textOf = (option: unknown): string | undefined => JSON.stringify(option, sortKeys);

const without = (record: object, names: readonly string[]) =>
  Object.fromEntries(Object.entries(record).filter(([name]) => !names.includes(name)));

/** The task, and as text each option that matters to what happens and that no episode can change. */
export type Identity = { readonly task: string; readonly options: ReadonlyMap<string, string | undefined> };

export function identify(task: AnyTask, config: Config): Identity {
  const options = without(config, [...COSMETIC_OPTIONS, ...episodeOptionNames(task)]);
  options.planet = without(withPlanetDefaults(config.planet), COSMETIC_PLANET_OPTIONS);
  return { task: task.id, options: new Map(Object.entries(options).map(([name, value]) => [name, textOf(value)])) };
}

export const otherOption = (option: string): InputError =>
  new InputError(
    `cannot restore: the state is from an env with another value of the option "${option}"; make one with the same options`,
    { fault: { code: 'other-options', option } },
  );

export function checkIdentity(theirs: Identity, ours: Identity): void {
  if (theirs === ours) return;
  if (theirs.task !== ours.task) {
    throw new InputError(`cannot restore: the state is from ${theirs.task}, and this env runs ${ours.task}`);
  }
  for (const option of [...ours.options.keys(), ...theirs.options.keys()]) {
    if (theirs.options.get(option) !== ours.options.get(option)) throw otherOption(option);
  }
}
