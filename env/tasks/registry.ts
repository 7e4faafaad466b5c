import { z } from 'zod';
import { InputError, parseInput, warnOnce } from '../../sim/input/errors.ts';
import type { Terrain } from '../../sim/terrain/terrain.ts';
import { COMMON_INFO } from '../core/results.ts';
import { COMMON_OPTIONS, windowSchema } from '../options.ts';
import { checkReferences, hook, rulesSchema } from '../rules/check-rules.ts';
import { artesian } from './artesian.ts';
import { catchRain } from './catch-rain.ts';
import { coldNight } from './cold-night.ts';
import { commons } from './commons.ts';
import { crossLava } from './cross-lava.ts';
import { findWater } from './find-water.ts';
import { hiddenLaws } from './hidden-laws.ts';
import { holdTheFlood } from './hold-the-flood.ts';
import { irrigate } from './irrigate.ts';
import { map } from './map.ts';
import { prospect } from './prospect.ts';
import { puzzle } from './puzzle.ts';
import { sandbox } from './sandbox.ts';
import { survive } from './survive.ts';
import type { AnyTask, Task } from './task.ts';
import { thaw } from './thaw.ts';
import { nameOf, newestOf, VERSIONS, type Version, versionOf, WHY_NEWER } from './versions.ts';

// biome-ignore format: one task a line
const DEFINITIONS: ((version: Version) => AnyTask)[] = [
  findWater,
  map,
  prospect,
  holdTheFlood,
  irrigate,
  artesian,
  catchRain,
  thaw,
  coldNight,
  crossLava,
  survive,
  commons,
  sandbox,
];

/** These came after the first release, and have one version. */
const LATER_TASKS: AnyTask[] = [puzzle, hiddenLaws];

const BUILT_IN = new Map(
  [...DEFINITIONS.flatMap((define) => VERSIONS.map(define)), ...LATER_TASKS].map((task) => [task.id, task]),
);
const tasks = new Map(BUILT_IN);

/** `episode` belongs to Gymnasium's and Stable-Baselines3's monitors. */
const TAKEN_INFO_KEYS = ['action_mask', 'laws', 'sparse_reward', 'episode', ...COMMON_INFO.map(({ name }) => name)];

const infoField = z.strictObject({
  name: z
    .string()
    .regex(/^[a-z]\w*(\.[a-z]\w*)?$/i, 'expected a name, or two joined by a dot')
    .refine((name) => !TAKEN_INFO_KEYS.includes(name.split('.')[0]), 'that key is taken; choose another'),
  type: z.enum(['bool', 'int', 'float']),
});
const taskSchema = z.strictObject({
  id: z.string().regex(/^[A-Za-z]\w*-v\d+$/, 'expected a name and a version, such as "MyTask-v0"'),
  goal: z.string().min(1),
  maxSteps: z.int().min(1),
  defaults: z.strictObject({ planet: z.unknown(), window: windowSchema, laws: z.unknown() }).partial().optional(),
  presets: z.array(z.string()).optional(),
  options: z
    .record(z.string(), z.instanceof(z.ZodType, { error: 'expected a zod schema' }))
    .refine((own) => !COMMON_OPTIONS.some((name) => name in own), `may not redefine ${COMMON_OPTIONS.join(', ')}`)
    .optional(),
  hasOneDifficulty: z.boolean().optional(),
  rules: rulesSchema.optional(),
  normalise: hook.optional(),
  bodies: hook.optional(),
  terrain: hook.optional(),
  setup: hook,
  update: hook.optional(),
  outcome: hook.optional(),
  hiddenLaws: z.strictObject({ cases: hook, hasCommitted: hook, plan: hook }).optional(),
  progress: hook.optional(),
  reward: hook.optional(),
  info: z.strictObject({ fields: z.array(infoField), write: hook }).optional(),
});

/** Adds a task, which `make` then knows by its id. */
export function registerTask<State, Options = object, Land extends Terrain | undefined = undefined>(
  task: Task<State, Options, Land>,
): void {
  parseInput(taskSchema, task, 'task');
  checkReferences(task);
  if (task.hiddenLaws && !task.info?.fields.some(({ name }) => name === 'trial')) {
    throw new InputError(`${task.id}: a task with hiddenLaws needs the field "trial" in info, counting from 0; add it`);
  }
  if (tasks.has(task.id)) throw new InputError(`task "${task.id}" is already registered; give yours another id`);
  tasks.set(task.id, task as AnyTask);
}

export const listTasks = (): string[] => [...tasks.keys()];

/** Gymnasium's name for a task has this in front. */
const NAMESPACE = /^microplanet\//;

/** A name with no version means the newest. A client may name a task that only its server knows. */
export function findTask(id: unknown): AnyTask | undefined {
  const name = String(id).replace(NAMESPACE, '');
  return tasks.get(name) ?? tasks.get(newestOf(listTasks().filter((other) => nameOf(other) === name))[0]);
}

export function getTask(id: string): AnyTask {
  const task = findTask(id);
  if (!task) throw new InputError(`unknown task "${String(id)}"; the tasks are: ${newestOf(listTasks()).join(', ')}`);
  return task;
}

/** The name and the version of a task, unless it is a user's. */
export function findBuiltIn(id: unknown): { name: string; version: number } | undefined {
  const task = findTask(id);
  return task && BUILT_IN.has(task.id) ? { name: nameOf(task.id), version: versionOf(task.id) } : undefined;
}

/** What to tell someone who makes an env of an outdated task. */
export function noticeFor(id: unknown): string | undefined {
  const { name, version } = findBuiltIn(id) ?? {};
  return version === 0 && BUILT_IN.has(`${name}-v1`)
    ? `${name}-v0 has a newer version, ${name}-v1. ${WHY_NEWER}`
    : undefined;
}

/** For whoever makes an env anew. Opening a stored file says nothing, since its owner has no choice of id. */
export function warnIfOutdated(ids: unknown): void {
  for (const notice of [ids].flat().map(noticeFor)) if (notice) warnOnce(notice);
}
