import type { CommandModule } from 'yargs';
import { type EpisodeArguments, episodeFlags, playWatched, summarise } from './episodes.ts';
import { print } from './shared.ts';

const EPISODES = 100;

export default {
  command: 'eval <task>',
  describe: 'Score an agent on the test worlds',
  builder: (yargs) =>
    episodeFlags(yargs, `${EPISODES}, or each puzzle of the split once`).option('forget', {
      type: 'boolean',
      describe: 'On a task with trials, give each a new player',
    }),
  async handler(argv) {
    const { takesPuzzle } = await import('../../env/node/option-files.ts');
    const { listLength } = await import('../../env/puzzles/testing.ts');
    const result = await playWatched(
      argv,
      {
        env: { split: 'test' },
        episodes: (task, options) => (takesPuzzle(task) ? listLength(options) : EPISODES),
      },
      { forget: argv.forget },
    );
    print(argv, { task: argv.task, agent: argv.agent, seed: argv.seed, ...result }, summarise(argv, result));
  },
} satisfies CommandModule<object, EpisodeArguments & { forget?: boolean }>;
