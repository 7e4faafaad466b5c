import type { TrainOptions } from '../../agents/index.ts';
import aboutTurn from './about-turn.mjs';

/** Six updates of a tiny network. Register the task first. */
export const SMALL = {
  task: aboutTurn.id,
  steps: 120,
  numEnvs: 4,
  hidden: [8],
  ppo: { rolloutSteps: 5, epochs: 1, minibatches: 2 },
} satisfies TrainOptions;

export function stoppingAt(steps: number): TrainOptions {
  const controller = new AbortController();
  return { signal: controller.signal, onProgress: (metrics) => metrics.steps >= steps && controller.abort() };
}
