import type { CommandModule, InferredOptionTypes } from 'yargs';
import { runServer } from '../../bridge/main.ts';
import { locate } from '../../env/node/locate.ts';
import { jsonFlag, loadOwnTasks, print } from './shared.ts';

const MIB = 1024 * 1024;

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
    const { endpoint, token } = await runServer(argv.attached ?? false, locate('#experts'), async () => {
      await loadOwnTasks(argv);
      return {
        endpoint: argv.endpoint,
        maxEnvs: argv.maxEnvs,
        maxMemory: inBytes(argv.maxMemory),
        maxMessage: inBytes(argv.maxMessage),
      };
    });
    const lines = [`Listening on ${endpoint}`, ...(token ? [`Token: ${token}`] : [])];
    print(argv, { endpoint, token, pid: process.pid }, lines.join('\n'));
  },
} satisfies CommandModule<object, InferredOptionTypes<typeof flags>>;
