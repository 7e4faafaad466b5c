import { CELSIUS } from '../../sim/blocks/temperature.ts';
import { IMPURITIES } from '../../sim/blocks/word.ts';
import { flatFields } from '../observations/flat.ts';
import { CHANNELS, type Config } from '../options.ts';
import { RESULTS } from '../rules/action-results.ts';
import { namesOf } from '../rules/table.ts';
import type { InfoField } from '../spaces.ts';
import type { AnyTask, Scene } from '../tasks/task.ts';

/** What the numbers of an env mean. Each list of names is in the order of the numbers. */
export interface Description {
  task: string;
  goal: string;
  maxSteps: number;
  bodies: number;
  actions: string[];
  actionResults: string[];
  /** Numbers that this planet does not use have an empty name. */
  materials: string[];
  impurities: string[];
  channels: string[];
  self: string[];
  flat: string[];
  /** Degrees Celsius at each temperature step. */
  celsius: number[];
  window: [number, number, number];
  planet: { width: number; depth: number; height: number };
  info: InfoField[];
  /** The options of the present episode, with every default filled in. */
  options: Config;
}

export function describe(task: AnyTask, scene: Scene, info: readonly InfoField[]): Description {
  const { planet, config, bodies, rules, maxSteps, objective } = scene;
  const materials = planet.palette.materials.map((material) => material?.name ?? '');
  return {
    task: task.id,
    goal: objective?.sentence ?? task.goal,
    maxSteps,
    bodies: bodies.length,
    actions: namesOf(rules.actions),
    actionResults: [...RESULTS],
    materials: materials.slice(0, materials.findLastIndex((name) => name !== '') + 1),
    impurities: [...IMPURITIES],
    channels: [...CHANNELS],
    self: namesOf(rules.self),
    flat: flatFields(rules),
    celsius: [...CELSIUS],
    window: [...config.window],
    planet: { width: planet.width, depth: planet.depth, height: planet.height },
    info: [...info],
    options: { ...config },
  };
}
