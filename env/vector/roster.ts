/** What the calling thread knows of a batch's tasks, from one env of each that it builds and closes again. */

import { InputError } from '../../sim/input/errors.ts';
import type { Description } from '../core/description.ts';
import { Engine } from '../core/engine.ts';
import type { ResultLayout } from '../core/results.ts';
import type { Settings } from '../core/settings.ts';
import { globalStateLength } from '../observations/global-state.ts';
import { type InfoField, type Space, spaceOf } from '../spaces.ts';
import type { AnyTask } from '../tasks/task.ts';
import { liveBytes, type MemoryPlan, type Sample } from './memory.ts';
import { checkSpacesAgree, entryFor, findTasks, jointInfo, shareOf, type TaskIds } from './mixture.ts';
import type { BatchConfig } from './options.ts';
import type { TaskPlan } from './shard.ts';

const ALIVE: InfoField = { name: 'alive', type: 'bool' };

/** Each list has an entry for each id that was given. */
export class Roster {
  readonly tasks: readonly AnyTask[];
  readonly plans: readonly TaskPlan[];
  readonly descriptions: readonly Description[];
  /** Its `info` has the fields of all the tasks. */
  readonly layout: ResultLayout;
  readonly observationSpace: Space;
  /** The length of `state()`. */
  readonly stateLength: number;
  /** An upper bound on what the live region of one env takes, and so on what a saved copy of that does. */
  readonly liveBytes: readonly number[];
  readonly #settings: readonly Settings[];

  constructor(
    ids: TaskIds,
    { numEnvs, parallel }: BatchConfig,
    options: unknown,
    findMemory: (samples: Sample[]) => MemoryPlan,
  ) {
    const tasks = findTasks(ids, numEnvs);
    const built = new Map<AnyTask, { engine: Engine; options: unknown; description: Description }>();
    try {
      for (const task of new Set(tasks)) {
        const share = shareOf(task, tasks, options);
        const engine = new Engine(task.id, share);
        built.set(task, { engine, options: share, description: engine.describe() });
        if (parallel && engine.layout.infoFields.some(({ name }) => name.split('.')[0] === ALIVE.name)) {
          throw new InputError(`${task.id} has the info field "${ALIVE.name}", which this batch adds; rename it`);
        }
        if (engine.bodies.length > 1 && !parallel) {
          throw new InputError(`${task.id} has several bodies; use makeParallelVec`, {
            fault: { code: 'several-bodies', task: task.id },
          });
        }
      }
      const distinct = [...built.values()];
      checkSpacesAgree(distinct.map(({ engine, description }) => ({ layout: engine.layout, description })));
      const added = parallel ? [ALIVE] : [];
      const infoFields = [...jointInfo(distinct.map(({ description }) => description)), ...added];
      const entries = tasks.map((task) => built.get(task) as (typeof distinct)[number]);
      const { storeBytes } = findMemory(entries.map(({ engine }) => engine));
      this.tasks = tasks;
      this.plans = entries.map(({ options }, i) => ({ id: tasks[i].id, options, storeBytes: storeBytes[i] }));
      this.descriptions = entries.map(({ description }) => ({ ...description, info: [...description.info, ...added] }));
      this.stateLength = globalStateLength(distinct[0].engine.episode);
      this.liveBytes = entries.map(({ engine }) => liveBytes(engine));
      this.layout = { ...distinct[0].engine.layout, infoFields };
      this.observationSpace = spaceOf(this.layout.parts);
      this.#settings = entries.map(({ engine }) => engine.settings);
    } finally {
      for (const { engine } of built.values()) engine.close();
    }
  }

  /** Throws what that env would refuse these options of an episode for. */
  checkOptions(env: number, options: unknown): void {
    entryFor(this.#settings, env).forEpisode(options);
  }

  /** Checks options that are meant for all of `envs`, and gives each env its task's share. */
  shareOut(options: unknown, envs: readonly number[]): unknown[] {
    const shares = new Map<AnyTask, unknown>();
    return envs.map((env) => {
      const task = entryFor(this.tasks, env);
      if (!shares.has(task)) {
        shares.set(task, shareOf(task, this.tasks, options));
        this.checkOptions(env, shares.get(task));
      }
      return shares.get(task);
    });
  }
}
