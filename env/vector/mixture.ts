/** The tasks of a batch: whether they can share one, and which options and `info` fields are whose. */

import { InputError } from '../../sim/input/errors.ts';
import type { Description } from '../core/description.ts';
import { isTree, type Tree } from '../core/merge-options.ts';
import type { ResultLayout } from '../core/results.ts';
import { ownOptionNames } from '../options.ts';
import { rulebookOf } from '../rules/rules.ts';
import { namesOf } from '../rules/table.ts';
import type { InfoField, Part } from '../spaces.ts';
import { textOf } from '../state/identity.ts';
import { getTask } from '../tasks/registry.ts';
import type { AnyTask } from '../tasks/task.ts';

/** One id, or a list of n, of which env i plays number i mod n. */
export type TaskIds = string | readonly string[];

/** The entry for an env in a list that has one for each task. */
export const entryFor = <T>(byTask: readonly T[], env: number): T => byTask[env % byTask.length];

/** A copy of the description of one env's task. */
export function describeEnv(byTask: readonly Description[], env: number, numEnvs: number): Description {
  if (Number.isInteger(env) && env >= 0 && env < numEnvs) return structuredClone(entryFor(byTask, env));
  throw new InputError(`describe() takes the number of an env, from 0 to ${numEnvs - 1}`);
}

export function findTasks(ids: TaskIds, numEnvs: number): AnyTask[] {
  const list = Array.isArray(ids) ? ids : [ids];
  if (list.length === 0) throw new InputError('the list of tasks is empty; name at least one');
  if (list.length > numEnvs) {
    throw new InputError(`${list.length} tasks need at least as many envs, and the batch has ${numEnvs}`);
  }
  return list.map(getTask);
}

const lawNames = (task: AnyTask): string[] => namesOf(rulebookOf(task).laws);

/** What `task` gets of options meant for all: everything but the options and laws that only other tasks have. */
export function shareOf(task: AnyTask, tasks: readonly AnyTask[], options: unknown): unknown {
  const others = [...new Set(tasks)].filter((other) => other !== task);
  if (others.length === 0 || !isTree(options)) return options;
  const keep = (record: Tree, namesIn: (task: AnyTask) => string[]): Tree => {
    const [own, foreign] = [namesIn(task), others.flatMap(namesIn)];
    return Object.fromEntries(Object.entries(record).filter(([name]) => own.includes(name) || !foreign.includes(name)));
  };
  const share = keep(options, ownOptionNames);
  return isTree(share.laws) ? { ...share, laws: keep(share.laws, lawNames) } : share;
}

/** The fields of all the tasks, in the order in which they first appear. */
export function jointInfo(descriptions: readonly Description[]): InfoField[] {
  const joint = new Map<string, InfoField>();
  for (const { task, info } of descriptions) {
    const earlier = [...joint.values()];
    for (const field of info) {
      const clash = earlier.find(({ name, type }) =>
        name === field.name
          ? type !== field.type
          : name.startsWith(`${field.name}.`) || field.name.startsWith(`${name}.`),
      );
      if (clash) {
        throw new InputError(
          `${task} cannot join this batch: its info has the ${field.type} "${field.name}", and another task's has ` +
            `the ${clash.type} "${clash.name}"; rename one`,
        );
      }
      joint.set(field.name, field);
    }
  }
  return [...joint.values()];
}

interface Spaces {
  readonly description: Description;
  readonly layout: ResultLayout;
}

/** What must agree, in the order that gives the plainest cause first. */
function traitsOf({ description, layout }: Spaces): Map<string, unknown> {
  const { actions, self, window } = description;
  const showsWindow = layout.parts.some(({ name }) => name === 'window');
  const shapeOf = ({ space }: Part) => (space.type === 'box' ? space.shape : space.maxLength);
  const boundsOf = ({ name, space }: Part): [string, unknown][] => {
    if (space.type !== 'box') return [];
    const [low, high] = [[space.low].flat(), [space.high].flat()];
    const fields = name === 'self' ? self : description.flat;
    return low.map((_, i) => [`the range of "${low.length > 1 ? fields[i] : name}"`, [low[i], high[i]]]);
  };
  return new Map<string, unknown>([
    ['the number of bodies', description.bodies],
    ['the number of actions', actions.length],
    ...actions.map((name, i) => [`action ${i}`, name] as const),
    ['the number of `self` fields', self.length],
    ...self.map((name, i) => [`\`self\` field ${i}`, name] as const),
    ['the option "window"', showsWindow && window],
    ...layout.parts.map((part) => [`the size of the observation's "${part.name}"`, shapeOf(part)] as const),
    ...layout.parts.flatMap(boundsOf),
  ]);
}

/** Throws unless one policy can read the observations of all, and choose the actions of all. */
export function checkSpacesAgree([first, ...others]: readonly Spaces[]): void {
  const expected = others.length > 0 ? traitsOf(first) : new Map();
  for (const other of others) {
    for (const [trait, value] of traitsOf(other)) {
      if (textOf(value) === textOf(expected.get(trait))) continue;
      throw new InputError(
        `${first.description.task} and ${other.description.task} cannot share a batch: ${trait} is ` +
          `${textOf(expected.get(trait))} in the first and ${textOf(value)} in the second`,
      );
    }
  }
}
