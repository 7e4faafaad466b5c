/** What `train` starts from on some tasks, in place of the usual defaults. A config's own keys hold over these. */
import type { ConfigInput } from './config.ts';

/** By task id. A list of several tasks has the usual defaults. */
export const TASK_DEFAULTS: Readonly<Record<string, Omit<ConfigInput, 'task'>>> = {
  // What one trial shows pays off only in the next, so credit must reach further back than usual.
  'HiddenLaws-v0': { ppo: { rolloutSteps: 41, gamma: 0.99, lambda: 0.95 } },
};
