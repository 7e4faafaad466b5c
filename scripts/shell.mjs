// What the set-up scripts share. It is imported before anything is installed, so it imports only from Node.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

/** Runs a command from the root of the repository, and ends this process if it fails. It needs node_modules. */
export function run(command, args, options = {}) {
  // On Windows `npm` and `npx` are batch files, which Node's own spawn does not start.
  const spawn = createRequire(import.meta.url)('cross-spawn');
  const { status, error } = spawn.sync(command, args, { stdio: 'inherit', ...options });
  if (error) console.error(`Cannot run ${command}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

/** Set-up prints to standard error, which leaves standard output to the command that follows. */
export const SETUP_STREAMS = { stdio: ['ignore', process.stderr, process.stderr] };

export function runSetup(command, args) {
  run(command, args, SETUP_STREAMS);
}

/** Calls `action` unless the file `stamp` shows that it has been done for the same `inputs` (strings or bytes). */
export function whenChanged(stamp, inputs, action) {
  const digest = inputs.reduce((hash, input) => hash.update(input), createHash('sha256')).digest('hex');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === digest) return;
  action();
  writeFileSync(stamp, digest);
}
