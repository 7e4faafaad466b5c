import { IMPURITIES } from '../sim/block.ts';
import { CELSIUS } from '../sim/temperature.ts';
import { ACTIONS, RESULTS } from './body/actions.ts';
import { FLAT_FIELDS } from './observations/flat.ts';
import { SELF_FIELDS } from './observations/self.ts';
import { CHANNELS, type Config } from './options.ts';
import type { InfoField } from './spaces.ts';
import type { AnyTask, Scene } from './tasks/task.ts';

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
  options: Config;
}

export function describe(task: AnyTask, { planet, config, bodies }: Scene, info: readonly InfoField[]): Description {
  const materials = planet.palette.materials.map((material) => material?.name ?? '');
  return {
    task: task.id,
    goal: task.goal,
    maxSteps: config.maxSteps,
    bodies: bodies.length,
    actions: [...ACTIONS],
    actionResults: [...RESULTS],
    materials: materials.slice(0, materials.findLastIndex((name) => name !== '') + 1),
    impurities: [...IMPURITIES],
    channels: [...CHANNELS],
    self: [...SELF_FIELDS],
    flat: [...FLAT_FIELDS],
    celsius: [...CELSIUS],
    window: [...config.window],
    planet: { width: planet.width, depth: planet.depth, height: planet.height },
    info: [...info],
    options: { ...config },
  };
}
