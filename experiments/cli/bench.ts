import { availableParallelism, cpus } from 'node:os';
import type { CommandModule, InferredOptionTypes } from 'yargs';
import { z } from 'zod';
import { InputError, parseInput } from '../../sim/input/errors.ts';
import { CASES, QUICK_CASES } from '../bench/cases.ts';
import { preparePython } from '../bench/processes.ts';
import { chooseCases, runRounds } from '../bench/rounds.ts';
import { markdownTable, summarise, textTable } from '../bench/table.ts';
import { jsonFlag, print } from './shared.ts';

const flags = {
  rounds: { type: 'number', default: 5, describe: 'How often each case is measured' },
  seconds: { type: 'number', default: 0.5, describe: 'The least time that one measurement takes' },
  clock: {
    choices: ['wall', 'cpu'],
    default: 'wall',
    describe: 'cpu steadies the cases of one thread on a busy machine',
  },
  python: { type: 'string', describe: 'A Python that has the peers. Without it they are installed in ./.venv-bench' },
  markdown: { type: 'boolean', conflicts: 'json', describe: 'Print the table as Markdown' },
  ...jsonFlag,
} as const;

const scheduleSchema = z.object({
  rounds: z.int().min(1).max(1000),
  seconds: z.number().positive().max(3600),
  clock: z.enum(flags.clock.choices),
});

const bench: CommandModule<object, InferredOptionTypes<typeof flags> & { cases: string[] }> = {
  command: 'bench [cases..]',
  describe: 'Measure speed and memory beside other environments',
  builder: (yargs) =>
    yargs.options(flags).positional('cases', {
      type: 'string',
      array: true,
      default: QUICK_CASES,
      describe: `all, or any of ${Object.keys(CASES).join(', ')}`,
    }),
  async handler(argv) {
    const schedule = parseInput(scheduleSchema, argv, 'options');
    const names = chooseCases(argv.cases);
    const { rounds, failures } = await runRounds(names, argv.python ?? preparePython(names), schedule);
    const rows = summarise(rounds);
    const machine = `${cpus()[0]?.model}, ${availableParallelism()} cores, Node ${process.versions.node}`;
    const method = `${machine}; ${schedule.rounds} rounds of ${schedule.seconds} s or more, by the ${schedule.clock} clock.`;
    print(
      argv,
      { machine, ...schedule, rows, failures },
      `${(argv.markdown ? markdownTable : textTable)(rows)}\n\n${method}`,
    );
    const failed = Object.entries(failures).map(([name, cause]) => `the case ${name} failed: ${cause}`);
    if (failed.length > 0) throw new InputError(failed.join('\n'));
  },
};

export default bench;
