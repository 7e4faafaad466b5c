import { basename } from 'node:path';
import type { CommandModule, InferredOptionTypes } from 'yargs';
import type { TrainedPolicy } from '../../agents/policy.ts';
import { readJsonBytes, readUserFile } from '../../env/node/json-file.ts';
import { warnOnce } from '../../sim/input/errors.ts';
import { forceFlag, writeOutputFolder } from '../outputs.ts';
import type { Site } from '../viewer/site.ts';
import { envFlags, envOptions } from './env-flags.ts';
import { jsonFlag, print } from './shared.ts';

const text = { type: 'string', requiresArg: true } as const;

const BUILT_IN_AGENTS = ['keyboard', 'noop', 'random', 'scripted'];

const flags = {
  agent: { ...text, defaultDescription: 'keyboard', describe: 'keyboard, noop, random, scripted or a run folder' },
  seed: { ...text, defaultDescription: '0', describe: 'Of the episode' },
  recording: { ...text, describe: 'Open this recording, from run --record or from the page' },
  port: { type: 'number', requiresArg: true, describe: 'On 127.0.0.1', defaultDescription: 'a free one' },
  out: { ...text, conflicts: 'port', describe: 'Write the viewer into this folder as static files, and serve nothing' },
  force: { ...forceFlag.force, implies: 'out' },
  ...jsonFlag,
  ...envFlags,
} as const;

type Arguments = InferredOptionTypes<typeof flags> & { task?: string };

/** Whatever is wrong with the flags is said here, and not later in the browser. */
async function siteFor(argv: Arguments): Promise<Site> {
  const { optionsFor } = await import('../../agents/players.ts');
  const { makeParallel } = await import('../../env/multi-agent.ts');
  const { parseRecording } = await import('../../env/state/recording.ts');
  const { parseSeed } = await import('../../sim/random.ts');
  const { policyFileOf } = await import('../../agents/training/run-folder.ts');
  const { siteOf } = await import('../viewer/site.ts');
  const { policyNamed } = await import('./policy.ts');
  const { getTask } = await import('../../env/tasks/registry.ts');
  const { agent = 'keyboard', seed = '0' } = argv;
  const trained = BUILT_IN_AGENTS.includes(agent) ? undefined : ((await policyNamed('', agent)) as TrainedPolicy);
  const isPuzzle = argv.puzzle !== undefined || argv.depth !== undefined;
  const implied = argv.map !== undefined ? 'Map' : isPuzzle ? 'Puzzle' : [trained?.task ?? 'Sandbox'].flat()[0];
  const task = getTask(argv.task ?? implied).id;
  const given = await envOptions(task, argv);
  // The world stays that of the network's training when the page gives it to another player.
  const options = trained ? optionsFor(trained, given) : given;
  makeParallel(task, agent === 'scripted' ? optionsFor(await policyNamed(task, agent), options) : options).close();
  const recording =
    argv.recording === undefined
      ? undefined
      : {
          name: basename(argv.recording),
          text: JSON.stringify(parseRecording(readJsonBytes(argv.recording), argv.recording)),
        };
  const unused = ['task', 'seed', 'agent', ...Object.keys(envFlags)].filter((name) => name in argv);
  if (recording && unused.length > 0) {
    warnOnce(`${recording.name} is shown with its own task, seed and options, so not with: ${unused.join(', ')}`);
  }
  const start = { task, seed: String(parseSeed(seed)), agent, options, recording };
  return trained ? siteOf({ ...start, agent: 'trained' }, readUserFile(policyFileOf(agent))) : siteOf(start);
}

export default {
  command: 'view [task]',
  describe: 'Play, watch and replay in a browser',
  builder: (yargs) =>
    yargs.options(flags).group(Object.keys(envFlags), 'Env options:').positional('task', {
      type: 'string',
      describe: 'An id',
      defaultDescription: "Sandbox-v1, or that of --map, --puzzle or the agent's run",
    }),
  async handler(argv) {
    const { serveSite } = await import('../viewer/server.ts');
    const { OPTIONAL_FILES } = await import('../viewer/site.ts');
    const site = await siteFor(argv);
    if (argv.out === undefined) {
      const { url } = await serveSite(site, argv.port);
      print(argv, { url }, `Open ${url} in a browser. Ctrl-C stops the server.`);
    } else {
      writeOutputFolder(argv.out, site, argv.force, OPTIONAL_FILES);
      print(argv, { folder: argv.out, files: [...site.keys()] }, `Wrote ${argv.out}, which any web server can host.`);
    }
  },
} satisfies CommandModule<object, Arguments>;
