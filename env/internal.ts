/** The one door through which the project's other folders reach inside an env. It is not exported from the package. */
import type { BaseEnv } from './core/base-env.ts';
import type { Engine } from './core/engine.ts';
import type { Scene } from './tasks/task.ts';

/** The present episode as its task sees it, with the bodies and the task's state: for scripts, audits and pictures. */
export const sceneOf = (env: BaseEnv<unknown>): Scene => env.engine.episode;

/** Moves an env without building results, and writes them straight into arrays that the caller owns. */
export type Driver = Pick<
  Engine,
  'layout' | 'checkStarted' | 'episodeOptions' | 'queuedOptions' | 'reset' | 'step' | 'restore' | 'write'
>;

export const driverOf = (env: BaseEnv<unknown>): Driver => env.engine;
