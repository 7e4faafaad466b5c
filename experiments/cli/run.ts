import type { CommandModule } from 'yargs';
import { type EpisodeArguments, episodeFlags, playEpisodes, summarise } from './episodes.ts';
import { print } from './shared.ts';

export default {
  command: 'run <task>',
  describe: 'Roll out episodes',
  builder: episodeFlags,
  async handler(argv) {
    const result = await playEpisodes(argv, {});
    print(argv, { task: argv.task, agent: argv.agent, seed: argv.seed, ...result }, summarise(argv, result));
  },
} satisfies CommandModule<object, EpisodeArguments>;
