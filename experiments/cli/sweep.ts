import { join, parse } from 'node:path';
import type { CommandModule, InferredOptionTypes } from 'yargs';
import { readJsonFile } from '../../env/node/json-file.ts';
import { InputError } from '../../sim/input/errors.ts';
import { loadOwnTasks, print } from './shared.ts';
import { trainingFlags, trainOptions } from './training.ts';
import { trainWatched } from './watch-training.ts';

const flags = {
  out: { type: 'string', requiresArg: true, describe: 'The folder of the runs', defaultDescription: 'runs/FILE' },
  only: { type: 'string', array: true, requiresArg: true, describe: 'Only runs whose folder names hold one of these' },
  ...trainingFlags,
} as const;

export default {
  command: 'sweep <file>',
  describe: 'Train and score over tasks, seeds and options, skipping what is done',
  builder: (yargs) =>
    yargs.options(flags).positional('file', { type: 'string', demandOption: true, describe: 'The sweep, as JSON' }),
  async handler(argv) {
    const { isRun } = await import('../../agents/training/run-folder.ts');
    const { planSweep } = await import('../runs/sweep-plan.ts');
    const { isDone, checkJobFolder, scoreJob } = await import('../runs/sweep.ts');
    await loadOwnTasks(argv);
    const out = argv.out ?? join('runs', parse(argv.file).name);
    const options = trainOptions(argv);
    const all = planSweep(readJsonFile(argv.file), argv.file);
    const jobs = all.filter(({ path }) => argv.only?.some((part) => path.includes(part)) ?? true);
    const stray = argv.only?.find((part) => !jobs.some(({ path }) => path.includes(part)));
    if (stray) throw new InputError(`--only: no run matches "${stray}"; their folders have names like ${all[0].path}`);

    // A run that is done may be in a folder that can no longer be written.
    for (const job of jobs) if (!isDone(job, out)) checkJobFolder(job, out);

    const counts = { runs: jobs.length, skipped: 0, finished: 0 };
    for (const [i, job] of jobs.entries()) {
      if (isDone(job, out)) {
        counts.skipped++;
        continue;
      }
      console.error(`${i + 1}/${jobs.length} ${job.path}`);
      const folder = join(out, job.path);
      const result = job.config && (await trainWatched(job.config, folder, { ...options, resume: isRun(folder) }));
      if (process.exitCode) break;
      await scoreJob(job, out, result);
      counts.finished++;
    }
    const { runs, skipped, finished } = counts;
    const next = skipped + finished < runs ? 'Run it again to continue' : `See them with npx microplanet report ${out}`;
    print(argv, { out, ...counts }, `${finished} of ${runs} runs finished, and ${skipped} were done already. ${next}`);
  },
} satisfies CommandModule<object, InferredOptionTypes<typeof flags> & { file: string }>;
