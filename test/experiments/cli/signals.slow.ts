import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { endlessRun, until } from './job.ts';

test('a run that is suspended for longer than its lock lasts goes on', async () => {
  const { cwd, words, logged, saved, goesOn } = endlessRun();
  const child = spawn(process.execPath, words, { cwd, stdio: 'ignore' });
  onTestFinished(() => void child.kill('SIGKILL'));
  const exit = once(child, 'exit');
  await goesOn();
  child.kill('SIGSTOP');
  await setTimeout(12_000);
  child.kill('SIGCONT');
  // The lock is renewed, or found to be lost, once a second.
  await setTimeout(3000);
  await goesOn();
  child.kill('SIGTERM');
  expect([await exit, saved()]).toEqual([[130, null], logged()]);
});

test.each([
  ['ends the run at a checkpoint', []],
  ['leaves a run under nohup going', ['nohup']],
])('a terminal that closes %s', async (_, wrapper) => {
  const { cwd, words, logged, saved, goesOn } = endlessRun();
  const command = [resolve('test/experiments/cli/in_terminal.py'), ...wrapper, process.execPath, ...words];
  const terminal = spawn('python3', command, { cwd });
  const lines = createInterface(terminal.stdout)[Symbol.asyncIterator]();
  const pid = Number((await lines.next()).value);
  try {
    await goesOn();
    terminal.stdin.end();
    if (wrapper.length > 0) {
      for (let i = 0; i < 5; i++) await goesOn();
      process.kill(pid, 'SIGTERM');
    }
    await until(() => terminal.exitCode !== null);
  } finally {
    if (terminal.exitCode === null) process.kill(pid, 'SIGKILL');
  }
  expect([(await lines.next()).value, saved()]).toEqual(['130', logged()]);
});
