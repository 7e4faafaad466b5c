import type { CommandModule, InferredOptionTypes } from 'yargs';
import { readJsonBytes } from '../../env/node/json-file.ts';
import { InputError } from '../../sim/input/errors.ts';
import { checkOutputs, forceFlag } from '../outputs.ts';
import { jsonFlag, loadOwnTasks, print, tasksFlag, videoFlag } from './shared.ts';

const flags = { ...videoFlag, ...forceFlag, ...tasksFlag, ...jsonFlag } as const;

export default {
  command: 'replay <file>',
  describe: 'Play a recording again, and check every reward and state hash',
  builder: (yargs) =>
    yargs.options(flags).positional('file', { type: 'string', demandOption: true, describe: 'From run --record' }),
  async handler(argv) {
    const { parseRecording, replay } = await import('../../env/state/recording.ts');
    const { Video } = await import('../figures/video.ts');
    checkOutputs([{ path: argv.video, format: 'gif' }], { inputs: [argv.file, argv.tasks].flat(), force: argv.force });
    await loadOwnTasks(argv);
    const recording = parseRecording(readJsonBytes(argv.file), argv.file);
    const video = new Video();
    const { episodes, steps, difference } = replay(recording, argv.video ? video.onStep : undefined);
    if (argv.video && !difference) await video.save(argv.video);
    const result = { task: recording.task, verified: !difference, episodes, steps, difference };
    if (argv.json || !difference) print(argv, result, `${recording.task}: all ${steps} steps match the recording`);
    if (!difference) return;
    const { episode, step, cause } = difference;
    throw new InputError(`${argv.file}: episode ${episode} first differs at step ${step}: ${cause}`);
  },
} satisfies CommandModule<object, InferredOptionTypes<typeof flags> & { file: string }>;
