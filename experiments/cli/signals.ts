/** What keeps a command alive as a job: through a scheduler's warnings, and after its terminal has closed. */
import { closeSync, fstatSync, readSync } from 'node:fs';
import inspector from 'node:inspector';
import { isatty } from 'node:tty';

/** Schedulers send these some time before they end a job. By default one opens Node's debugger, and the other kills. */
export const WARNINGS = ['SIGUSR1', 'SIGUSR2'] as const;

const STANDARD_STREAMS = [0, 1, 2];
/** How a write fails once nobody reads it: to a pipe, and to a terminal. */
const READER_GONE = ['EPIPE', 'EIO'];

/**
 * `nohup` has its command ignore hang-ups, which Node undoes as it starts. The one trace left is that GNU's `nohup`
 * replaces a terminal's input with /dev/null opened for writing.
 */
export function isUnderNohup(): boolean {
  if (isatty(0) || !fstatSync(0).isCharacterDevice()) return false;
  try {
    readSync(0, new Uint8Array(1));
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EBADF';
  }
}

/** Call once, as a command starts. */
export function surviveAsJob(): void {
  for (const signal of WARNINGS) process.on(signal, () => {});
  // A SIGUSR1 that came while Node was starting has opened the debugger already.
  const debugged = [...process.execArgv, process.env.NODE_OPTIONS].join().includes('--inspect');
  if (!debugged && inspector.url()) inspector.close();
  if (isUnderNohup()) process.on('SIGHUP', () => {});
  // Progress that cannot be shown is no reason to stop the work.
  process.stderr.on('error', () => {});
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (!READER_GONE.includes(error.code ?? '')) throw error;
  });
  // As it exits Node restores its terminal's settings, and aborts if that terminal has hung up.
  const terminals = STANDARD_STREAMS.filter(isatty);
  process.on('exit', () => {
    for (const descriptor of terminals) if (!isatty(descriptor)) closeSync(descriptor);
  });
}
