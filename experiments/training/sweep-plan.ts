/** A sweep file, and the runs that it stands for. */
import { z } from 'zod';
import { section, whole } from '../../agents/learning/options.ts';
import { type EnvOptions, resolveConfig } from '../../env/options.ts';
import { getTask } from '../../env/tasks/registry.ts';
import { InputError, parseInput } from '../../sim/errors.ts';
import { LEARNERS, merge, parseConfig, seedSchema, type TrainConfig, type Tree, treeOf } from './config.ts';

const MAX_RUNS = 10_000;

const tree = z.record(z.string(), z.unknown());
const name = z.string().regex(/^\w[\w.-]*$/, 'expected letters, digits, dots and dashes, since it names a folder');
const listed = z.never({ error: "give this in the group's tasks, agents or seeds" }).optional();
const notListed = { task: listed, agent: listed, seed: listed };

const groupSchema = section({
  name,
  tasks: z.array(z.string()).min(1),
  agents: z
    .array(z.enum(['noop', 'random', 'scripted', ...LEARNERS]))
    .min(1)
    .default(['ppo']),
  /** Each learner is trained once with each. */
  seeds: z.array(seedSchema).min(1).default(['0']),
  /** Any keys of a training config. */
  config: z.looseObject(notListed).default({}),
  /** Values for keys such as `ppo.learningRate`. Every combination is run. */
  vary: z.object(notListed).catchall(z.array(z.unknown()).min(1)).default({}),
  episodes: whole(100_000).default(100),
  /** Each agent is scored once for each entry, with these env options over those of the config. */
  tests: z.record(name, tree).default({ test: {} }),
});
type Group = z.output<typeof groupSchema>;

const sweepSchema = section({ groups: z.array(groupSchema).min(1) });

export interface Job {
  /** Under the sweep's folder. */
  path: string;
  /** The group's name, and what was varied. */
  group: string;
  task: string;
  agent: Group['agents'][number];
  /** For a learner. */
  config?: TrainConfig;
  episodes: number;
  tests: Record<string, EnvOptions>;
}

function variantsOf({ name, config, vary }: Group): { label: string; config: Tree }[] {
  let variants = [{ label: name, config: config as Tree }];
  for (const [path, values] of Object.entries(vary as Record<string, unknown[]>)) {
    variants = variants.flatMap((variant) =>
      values.map((value) => ({
        label: `${variant.label},${path}=${typeof value === 'string' ? value : JSON.stringify(value)}`,
        config: merge(variant.config, treeOf(path, value)),
      })),
    );
  }
  return variants;
}

function jobsOf(group: Group, where: string): Job[] {
  const { tasks, agents, seeds, episodes } = group;
  return variantsOf(group).flatMap(({ label, config: shared }) =>
    tasks.flatMap((task) => {
      const config = parseConfig({ ...shared, task }, where);
      // Each agent reads its own kind of observation.
      const { observation: _observation, split: _split, ...env } = config.env;
      const tests = Object.entries(group.tests).map(([test, options]) => [test, merge(env, options)] as const);
      try {
        for (const options of [config.env, ...tests.map(([, test]) => test)]) resolveConfig(getTask(task), options);
      } catch (cause) {
        throw new InputError(`${where}: ${(cause as Error).message}`, { cause });
      }
      const folder = `${label.replace(/[^\w.,=-]/g, '_')}/${task}`;
      const job = { group: label, task, episodes, tests: Object.fromEntries(tests) };
      return agents.flatMap((agent): Job[] =>
        agent === 'ppo' || agent === 'dqn'
          ? seeds.map((seed) => ({
              ...job,
              path: `${folder}/${agent}-${seed}`,
              agent,
              config: { ...config, agent, seed },
            }))
          : [{ ...job, path: `${folder}/${agent}`, agent }],
      );
    }),
  );
}

const countRuns = ({ tasks, agents, seeds, vary }: Group): number =>
  [tasks, agents, seeds, ...Object.values(vary as Record<string, unknown[]>)].reduce(
    (count, list) => count * list.length,
    1,
  );

/** Checks a whole sweep before any of it runs. `file` is what errors call it. */
export function planSweep(value: unknown, file: string): Job[] {
  const { groups } = parseInput(sweepSchema, value, file);
  if (groups.reduce((sum, group) => sum + countRuns(group), 0) > MAX_RUNS) {
    throw new InputError(`${file}: a sweep has at most ${MAX_RUNS} runs; split it`);
  }
  const jobs = groups.flatMap((group, i) => jobsOf(group, `${file}: groups[${i}]`));
  const paths = jobs.map((job) => job.path).sort();
  const repeated = paths.find((path, i) => path === paths[i + 1]);
  if (repeated)
    throw new InputError(`${file}: two runs would share the folder ${repeated}; rename a group, or drop one`);
  return jobs;
}
