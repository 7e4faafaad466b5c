import { isatty } from 'node:tty';
import type { CommandModule, InferredOptionTypes } from 'yargs';
import { jsonFlag, loadOwnTasks, print } from './shared.ts';

const MIB = 1024 * 1024;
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

const flags = {
  endpoint: {
    type: 'string',
    requiresArg: true,
    describe: 'ipc:///PATH in a private folder, or tcp://127.0.0.1:PORT (* picks a port)',
    defaultDescription: 'a socket file in a new folder',
  },
  tasks: {
    type: 'string',
    array: true,
    requiresArg: true,
    describe: 'JavaScript modules that register your own tasks',
  },
  'max-envs': { type: 'number', describe: 'How many envs may be open at once', defaultDescription: '12000' },
  'max-memory': { type: 'number', describe: 'MiB for all envs and saved states', defaultDescription: '80% of memory' },
  'max-message': { type: 'number', describe: 'MiB in one request', defaultDescription: '64' },
  attached: { type: 'boolean', describe: 'Exit when standard input closes, as when the parent dies, and on no signal' },
  ...jsonFlag,
} as const;

const inBytes = (mebibytes: number | undefined): number | undefined =>
  mebibytes === undefined ? undefined : mebibytes * MIB;

export default {
  command: 'serve',
  describe: 'Serve envs over ZeroMQ, to Python or to other processes',
  builder: (yargs) => yargs.options(flags).epilogue('MICROPLANET_TOKEN sets the token that clients must present.'),
  async handler(argv) {
    const fatal = fatalSignals(argv.attached ?? false);
    for (const signal of [...TIME_WARNINGS, ...STOP_REQUESTS])
      if (!fatal.includes(signal)) process.on(signal, () => {});
    const { serve } = await import('../../bridge/server.ts');
    await loadOwnTasks(argv);
    const server = await serve({
      endpoint: argv.endpoint,
      token: process.env.MICROPLANET_TOKEN || undefined,
      maxEnvs: argv.maxEnvs,
      maxMemory: inBytes(argv.maxMemory),
      maxMessage: inBytes(argv.maxMessage),
    });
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
    if (argv.attached) {
      process.stdin.once('end', stop).resume();
      // The parent may die before it has read the address.
      process.stdout.once('error', stop);
    }
    const { endpoint, token } = server;
    const lines = [`Listening on ${endpoint}`, ...(token ? [`Token: ${token}`] : [])];
    print(argv, { endpoint, token, pid: process.pid }, lines.join('\n'));
  },
} satisfies CommandModule<object, InferredOptionTypes<typeof flags>>;
