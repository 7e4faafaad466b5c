import type { CommandModule, InferredOptionTypes } from 'yargs';
import type { StepListener } from '../../agents/play.ts';
import { type FileToWrite, writeFiles } from '../../env/node/write-file.ts';
import { checkOutputs, forceFlag } from '../outputs.ts';
import { inputFiles } from './env-flags.ts';
import { type EpisodeArguments, episodeFlags, playWatched, summarise } from './episodes.ts';
import { print, videoFlag } from './shared.ts';

const flags = {
  record: { type: 'string', requiresArg: true, describe: 'Write the episodes to this JSON file, for replay' },
  ...videoFlag,
  ...forceFlag,
} as const;

export default {
  command: 'run <task>',
  describe: 'Roll out episodes',
  builder: (yargs) => episodeFlags(yargs).options(flags),
  async handler(argv) {
    const { Recorder } = await import('../../env/state/recording.ts');
    const { Video } = await import('../figures/video.ts');
    checkOutputs(
      [
        { path: argv.record, format: 'recording' },
        { path: argv.video, format: 'gif' },
      ],
      {
        inputs: [argv.agent, ...inputFiles(argv)],
        force: argv.force,
      },
    );
    const [recorder, video] = [new Recorder(), new Video()];
    const onStep: StepListener = (env, actions) => {
      if (argv.record) recorder.onStep(env, actions);
      if (argv.video) video.onStep(env, actions);
    };
    const result = await playWatched(argv, {}, { onStep });
    const files: FileToWrite[] = [];
    if (argv.record) files.push({ path: argv.record, contents: JSON.stringify(recorder.recording) });
    if (argv.video) files.push({ path: argv.video, contents: await video.gif() });
    writeFiles(files);
    print(argv, { task: argv.task, agent: argv.agent, seed: argv.seed, ...result }, summarise(argv, result));
  },
} satisfies CommandModule<object, EpisodeArguments & InferredOptionTypes<typeof flags>>;
