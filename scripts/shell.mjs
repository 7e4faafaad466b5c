// What the set-up scripts share. They run before anything is installed, so they import only from Node.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

/** Runs a command from the root of the repository, and ends this process if it fails. */
export function run(command, args, options = {}) {
  const { status, error } = spawnSync(command, args, { stdio: 'inherit', ...options });
  if (error) console.error(`Cannot run ${command}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

/** As `run`, for set-up: it prints to standard error, which leaves standard output to the command that follows. */
export function runSetup(command, args) {
  run(command, args, { stdio: ['ignore', process.stderr, process.stderr] });
}

/** Calls `action` unless the file `stamp` shows that it has been done for the same `inputs` (strings or bytes). */
export function whenChanged(stamp, inputs, action) {
  const digest = inputs.reduce((hash, input) => hash.update(input), createHash('sha256')).digest('hex');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === digest) return;
  action();
  writeFileSync(stamp, digest);
}
