import type { CommandModule, InferredOptionTypes } from 'yargs';
import { jsonFlag, loadOwnTasks, print } from './shared.ts';

const MIB = 1024 * 1024;
/** How long the envs get to close before the process ends regardless. */
const CLOSE_MILLISECONDS = 300;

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
  'max-envs': { type: 'number', describe: 'How many envs may be open at once', defaultDescription: '16384' },
  'max-memory': { type: 'number', describe: 'MiB for all envs and saved states', defaultDescription: '80% of memory' },
  'max-message': { type: 'number', describe: 'MiB in one request', defaultDescription: '64' },
  attached: { type: 'boolean', describe: 'Exit when standard input closes, as it does when the parent process dies' },
  ...jsonFlag,
} as const;

const inBytes = (mebibytes: number | undefined): number | undefined =>
  mebibytes === undefined ? undefined : mebibytes * MIB;

export default {
  command: 'serve',
  describe: 'Serve envs over ZeroMQ, to Python or to other processes',
  builder: (yargs) => yargs.options(flags).epilogue('MICROPLANET_TOKEN sets the token that clients must present.'),
  async handler(argv) {
    const { serve } = await import('../../bridge/server.ts');
    await loadOwnTasks(argv);
    const server = await serve({
      endpoint: argv.endpoint,
      token: process.env.MICROPLANET_TOKEN || undefined,
      maxEnvs: argv.maxEnvs,
      maxMemory: inBytes(argv.maxMemory),
      maxMessage: inBytes(argv.maxMessage),
    });
    const stop = (): void => {
      setTimeout(() => process.exit(0), CLOSE_MILLISECONDS).unref();
      process.stdin.destroy();
      void server.close();
    };
    for (const signal of ['SIGTERM', 'SIGHUP']) process.once(signal, stop);
    // A terminal sends Ctrl-C to the parent's children too, and the parent may well go on.
    process.on('SIGINT', argv.attached ? () => {} : stop);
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
