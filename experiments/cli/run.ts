import type { CommandModule, InferredOptionTypes } from 'yargs';
import type { StepListener } from '../../agents/rollout.ts';
import { writeFile } from '../write-file.ts';
import { type EpisodeArguments, episodeFlags, playEpisodes, summarise } from './episodes.ts';
import { print, videoFlag } from './shared.ts';

const flags = {
  record: { type: 'string', requiresArg: true, describe: 'Write the episodes to this JSON file, for replay' },
  ...videoFlag,
} as const;

export default {
  command: 'run <task>',
  describe: 'Roll out episodes',
  builder: (yargs) => episodeFlags(yargs).options(flags),
  async handler(argv) {
    const { Recorder } = await import('../../env/recording.ts');
    const { Video } = await import('../pictures/video.ts');
    const [recorder, video] = [new Recorder(), new Video()];
    const onStep: StepListener = (engine, actions) => {
      if (argv.record) recorder.onStep(engine, actions);
      if (argv.video) video.onStep(engine, actions);
    };
    const result = await playEpisodes(argv, {}, { onStep });
    if (argv.record) writeFile(argv.record, JSON.stringify(recorder.recording));
    if (argv.video) await video.save(argv.video);
    print(argv, { task: argv.task, agent: argv.agent, seed: argv.seed, ...result }, summarise(argv, result));
  },
} satisfies CommandModule<object, EpisodeArguments & InferredOptionTypes<typeof flags>>;
