import type { Body } from '../rules/body.ts';
import type { Part, PartArray } from '../spaces.ts';
import type { Scene } from '../tasks/task.ts';

/** One kind of observation, for one env. Writing it changes nothing in the world. */
export interface Observer {
  readonly parts: Part[];
  /** True if it does not show the cells within reach, which the action mask then may not give away. */
  readonly blind?: boolean;
  /** Fills row `row` of each part's array with what a body sees. */
  write(body: Body, arrays: readonly PartArray[], row: number): void;
}

export type ObserverFactory = (scene: Scene) => Observer;
