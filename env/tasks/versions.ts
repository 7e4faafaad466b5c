/** A task's id is a name and a version. Stored files name ids, so each keeps its trajectories for good. */

import { FIRST_LAWS } from '../../sim/laws.ts';
import { completeNoises } from '../../sim/terrain/surface/rule.ts';
import { isTree } from '../core/merge-options.ts';
import type { Config } from '../options.ts';
import type { Rules } from '../rules/rules.ts';

/** Every task of the first release has each of these, and is written once, as a function of its version. */
export const VERSIONS = [0, 1] as const;
export type Version = (typeof VERSIONS)[number];

export const nameOf = (id: string): string => id.replace(/-v\d+$/, '');
export const versionOf = (id: string): number => Number(id.slice(nameOf(id).length + '-v'.length));

/** Keeps the newest version of each task among some ids. */
export const newestOf = (ids: readonly string[]): string[] =>
  ids.filter((id) => !ids.some((other) => nameOf(other) === nameOf(id) && versionOf(other) > versionOf(id)));

/**
 * Whether the shaped reward leads to what a cue shows. An agent can then win by climbing it with its eyes shut, so from
 * version 1 a task about a cue pays only for what has been achieved.
 */
export const SHOWS_THE_WAY: Record<Version, boolean> = { 0: true, 1: false };

/** What users are told of a built-in `-v0` id. */
export const WHY_NEWER =
  'Its water keeps its temperature, it runs faster, and its tasks cannot be won without looking. ' +
  'The -v0 ids stay for results and files that name them.';

/** Gives a user's surface rule the game's parameters for the noises that come without any. */
function withGameNoises<Options extends Config>(config: Options): Options {
  const { surfaceRule, noises } = config.planet;
  // Anything but the contents of files is left for the planet to refuse.
  if (!isTree(surfaceRule) || !isTree(noises ?? {})) return config;
  return { ...config, planet: { ...config.planet, noises: completeNoises(surfaceRule, { noises }) } };
}

const SHARED: Record<Version, { rules?: Rules; normalise?: typeof withGameNoises }> = {
  0: { rules: { laws: FIRST_LAWS } },
  1: { normalise: withGameNoises },
};

/** The id, and what all built-in tasks of that version have in common. */
export const versioned = (name: string, version: Version) => ({ id: `${name}-v${version}`, ...SHARED[version] });
