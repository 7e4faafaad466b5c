import { join } from 'node:path';
import type { CommandModule, InferredOptionTypes } from 'yargs';
import { forceFlag } from '../outputs.ts';
import { jsonFlag, print } from './shared.ts';

const flags = {
  out: { type: 'string', requiresArg: true, describe: 'Where to write it', defaultDescription: 'FOLDER/report' },
  ...forceFlag,
  ...jsonFlag,
} as const;

export default {
  command: 'report <folders..>',
  describe: 'Chart and tabulate runs, as one HTML page with SVG and CSV files',
  builder: (yargs) =>
    yargs
      .options(flags)
      .positional('folders', { type: 'string', array: true, demandOption: true, describe: 'Runs, or folders of them' }),
  async handler(argv) {
    const { writeReport } = await import('../runs/report/report.ts');
    const out = argv.out ?? join(argv.folders[0], 'report');
    const { page, files, summary, markdown } = writeReport(argv.folders, out, argv.force);
    print(argv, { page, files, summary }, `${markdown}Report: ${page}`);
  },
} satisfies CommandModule<object, InferredOptionTypes<typeof flags> & { folders: string[] }>;
