/** Boils all that a user sees of an episode down to digests. */
import { createHash } from 'node:crypto';
import { type EnvOptions, makeParallel } from '../../index.ts';

export const TRAJECTORIES = new URL('trajectories.json', import.meta.url);
export const ACTION_RADIX = 36;
const DIGITS = 16;
/** Pictures cost the most, so only so many steps of them are pinned. */
const PIXEL_STEPS = 8;

export interface Episode {
  task: string;
  options: EnvOptions;
  seed: string;
  /** A digit for each body at each step. */
  actions: string;
}

/** Later releases may add keys to `info`, so the keys that were there are named. */
export function traceOf({ task, options, seed, actions }: Episode, infoKeys: string[]): Record<string, string> {
  const trace: Record<string, string> = {};
  for (const observation of ['blocks', 'packed', 'flat', 'text', 'pixels'] as const) {
    const env = makeParallel(task, { ...options, observation });
    const digest = createHash('sha256');
    const add = (value: unknown): void => {
      if (ArrayBuffer.isView(value)) digest.update(value as Uint8Array);
      else if (typeof value === 'object' && value !== null)
        Object.values('data' in value ? [value.data] : value).forEach(add);
      else digest.update(`${value};`);
    };
    const addResults = (results: { info: Record<string, unknown> }[]): void => {
      for (const { info, ...rest } of results) add([rest, infoKeys.map((key) => info[key])]);
    };

    addResults(env.reset({ seed }));
    const digits = [...actions].map((digit) => Number.parseInt(digit, ACTION_RADIX));
    for (let step = 0; digits.length > 0 && (observation !== 'pixels' || step < PIXEL_STEPS); step++) {
      addResults(env.step(digits.splice(0, env.bodies)));
    }
    trace[observation] = digest.digest('hex').slice(0, DIGITS);
    if (observation === 'blocks') {
      trace.end = env.hash().slice(0, DIGITS);
      env.reset();
      trace.nextReset = env.hash().slice(0, DIGITS);
    }
    env.close();
  }
  return trace;
}
