/** Runs a server as a process of its own: which signals it heeds, and how it ends. */
import { isatty } from 'node:tty';
import type { Server, ServerOptions } from './server.ts';

/** How long the envs get to close before the process ends regardless. */
const CLOSE_MILLISECONDS = 300;

/** Schedulers also warn with these, which would end the server. Every command ignores SIGUSR1 and SIGUSR2. */
const TIME_WARNINGS = ['SIGALRM', 'SIGXCPU'];
/** The signals that ask a job to stop. SIGBREAK is Windows' own. */
const STOP_REQUESTS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT', 'SIGBREAK'];

/** The signals that end this server. An attached one leaves that to its parent, which may want to save its envs first. */
function fatalSignals(attached: boolean): string[] {
  if (attached) return [];
  // A server whose output has been sent elsewhere, by `nohup` or by hand, has no need of the terminal.
  const onTerminal = isatty(1) || isatty(2);
  return STOP_REQUESTS.filter((signal) => signal !== 'SIGHUP' || onTerminal);
}

/**
 * Starts a server that this process lives and ends with. An `attached` one ends when standard input closes.
 * `experts` is the URL of their module.
 * `prepare` loads what the server needs and gives its options. It is slow, and so runs once signals can do no harm.
 */
export async function runServer(
  attached: boolean,
  experts: string,
  prepare: () => Promise<ServerOptions>,
): Promise<Server> {
  const fatal = fatalSignals(attached);
  for (const signal of [...TIME_WARNINGS, ...STOP_REQUESTS]) if (!fatal.includes(signal)) process.on(signal, () => {});
  const { serveWithExperts } = await import('./server.ts');
  const server = await serveWithExperts(
    { token: process.env.MICROPLANET_TOKEN || undefined, ...(await prepare()) },
    experts,
  );
  let stopping = false;
  // A signal to the whole job comes twice where a parent process passes it on.
  const stop = (): void => {
    if (stopping) return;
    stopping = true;
    setTimeout(() => process.exit(0), CLOSE_MILLISECONDS).unref();
    process.stdin.destroy();
    void server.close();
  };
  for (const signal of fatal) process.on(signal, stop);
  if (attached) {
    process.stdin.once('end', stop).resume();
    // The parent may die before it has read the address.
    process.stdout.once('error', stop);
  }
  return server;
}
