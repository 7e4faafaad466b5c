import { z } from 'zod';
import { InputError, parseInput } from '../../sim/input/errors.ts';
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
import { holdTheFlood } from './hold-the-flood.ts';
import { irrigate } from './irrigate.ts';
import { map } from './map.ts';
import { prospect } from './prospect.ts';
import { sandbox } from './sandbox.ts';
import { survive } from './survive.ts';
import type { AnyTask, Task } from './task.ts';
import { thaw } from './thaw.ts';

// biome-ignore format: one task a line
const BUILT_IN: AnyTask[] = [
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

const tasks = new Map(BUILT_IN.map((task) => [task.id, task]));

/** `episode` belongs to Gymnasium's and Stable-Baselines3's monitors. */
const TAKEN_INFO_KEYS = ['action_mask', 'laws', 'episode', ...COMMON_INFO.map(({ name }) => name)];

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
  if (tasks.has(task.id)) throw new InputError(`task "${task.id}" is already registered; give yours another id`);
  tasks.set(task.id, task as AnyTask);
}

export const listTasks = (): string[] => [...tasks.keys()];

/** Gymnasium's name for a task has this in front. */
const NAMESPACE = /^microplanet\//;

const versionOf = (id: string): number => Number(id.slice(id.lastIndexOf('-v') + 2));

/** Every version of a task, the oldest first. */
const versionsOf = (name: string): string[] =>
  listTasks()
    .filter((id) => id.startsWith(`${name}-v`))
    .sort((a, b) => versionOf(a) - versionOf(b));

/** A name with no version means the newest. */
export function getTask(id: string): AnyTask {
  const name = String(id).replace(NAMESPACE, '');
  const task = tasks.get(name) ?? tasks.get(versionsOf(name).at(-1) ?? '');
  if (!task) throw new InputError(`unknown task "${String(id)}"; the tasks are: ${listTasks().join(', ')}`);
  return task;
}
