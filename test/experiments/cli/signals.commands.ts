import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { endlessRun, until } from './job.ts';

test("a scheduler's warnings bring on checkpoints, and a hang-up ends the run at one though nobody reads", async () => {
  const { cwd, words, logged, saved, goesOn } = endlessRun();
  const child = spawn(process.execPath, words, { cwd });
  onTestFinished(() => void child.kill('SIGKILL'));
  const [errors, exit] = [text(child.stderr), once(child, 'exit')];
  for (const signal of ['SIGUSR1', 'SIGUSR2'] as const) {
    await goesOn();
    const steps = logged();
    child.kill(signal);
    await until(() => saved() >= steps);
  }
  await goesOn();
  child.stdout.destroy();
  child.kill('SIGHUP');
  expect([await exit, await errors, saved()]).toEqual([[130, null], expect.not.stringMatching(/\S/), logged()]);
});
