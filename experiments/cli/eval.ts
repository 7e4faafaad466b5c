import type { CommandModule } from 'yargs';
import { type EpisodeArguments, episodeFlags, playWatched, summarise } from './episodes.ts';
import { print } from './shared.ts';

const EPISODES = 100;

export default {
  command: 'eval <task>',
  describe: 'Score an agent on the test worlds',
  builder: (yargs) => episodeFlags(yargs).default('episodes', EPISODES),
  async handler(argv) {
    const result = await playWatched(argv, { split: 'test' });
    print(argv, { task: argv.task, agent: argv.agent, seed: argv.seed, ...result }, summarise(argv, result));
  },
} satisfies CommandModule<object, EpisodeArguments>;
