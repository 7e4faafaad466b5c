import { expect } from 'vitest';
import { Engine } from '../../env/core/engine.ts';
import { NEWEST_TASKS } from '../newest-tasks.ts';
import { flood } from './replay.ts';
import { wander } from './support.ts';

const STEPS = 150;

export const POCKET_TASKS = NEWEST_TASKS.filter((task) => task !== 'Survive-v1');

/** Plays each seed twice after a flood. Setting the laws wakes every row. */
export function expectSleepChangesNothing(task: string, seeds: number): void {
  const engine = new Engine(task, { maxSteps: 2 * STEPS });
  const play = (seed: number, afterStep?: () => void): string => {
    engine.reset(BigInt(seed));
    flood(engine);
    wander(engine, STEPS, 1n, afterStep);
    return engine.hash();
  };
  const wake = () => engine.planet.setLaws({});
  expect([...Array(seeds).keys()].filter((seed) => play(seed) !== play(seed, wake))).toEqual([]);
}
