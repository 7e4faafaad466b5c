import type { CommandModule, InferredOptionTypes } from 'yargs';
import { writeFile } from '../maps/write-file.ts';
import { type EpisodeArguments, episodeFlags, playEpisodes, summarise } from './episodes.ts';
import { print } from './shared.ts';

const flags = {
  record: { type: 'string', requiresArg: true, describe: 'Write the episodes to this JSON file, for replay' },
} as const;

export default {
  command: 'run <task>',
  describe: 'Roll out episodes',
  builder: (yargs) => episodeFlags(yargs).options(flags),
  async handler(argv) {
    const { Recorder } = await import('../../env/recording.ts');
    const recorder = new Recorder();
    const result = await playEpisodes(argv, {}, { onStep: argv.record ? recorder.onStep : undefined });
    if (argv.record) writeFile(argv.record, JSON.stringify(recorder.recording));
    print(argv, { task: argv.task, agent: argv.agent, seed: argv.seed, ...result }, summarise(argv, result));
  },
} satisfies CommandModule<object, EpisodeArguments & InferredOptionTypes<typeof flags>>;
