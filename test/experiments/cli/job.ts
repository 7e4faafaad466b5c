import { join, resolve } from 'node:path';
import { vi } from 'vitest';
import { readMetrics } from '../../../agents/training/run-folder.ts';
import { readPolicyNote } from '../../agents/policy-note.ts';
import { CLI } from '../../user-project.ts';
import { temporaryFolder } from '../support.ts';

export const until = (condition: () => boolean) => vi.waitUntil(condition, { timeout: 60_000, interval: 20 });

/** A run that would not end, and that writes a checkpoint only when a signal asks for one. */
export function endlessRun() {
  const cwd = temporaryFolder();
  const flags = '--backend wasm --steps 1e9 --checkpoint-every 1e9 --num-envs 2 --hidden 4 --out run';
  const tasks = resolve('test/agents/about-turn.mjs');
  const logged = (): number => readMetrics(join(cwd, 'run')).at(-1)?.steps ?? 0;
  return {
    cwd,
    words: [CLI, 'train', 'AboutTurn-v0', '--tasks', tasks, ...flags.split(' ')],
    logged,
    saved: (): number => readPolicyNote(join(cwd, 'run')).steps,
    /** Waits for some more updates. */
    async goesOn(): Promise<void> {
      const steps = logged();
      await until(() => logged() > steps + 200);
    },
  };
}
