/** What a training run is told. On one backend, equal configs give equal weights. */

import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { isTree, type Tree } from '../../env/core/merge-options.ts';
import { overlayOptions } from '../../env/node/option-files.ts';
import { findTask } from '../../env/tasks/registry.ts';
import { MAX_ENVS } from '../../env/vector/options.ts';
import { formatPath, InputError, parseInput, warnOnce } from '../../sim/input/errors.ts';
import { dqnSchema, hiddenSchema, ppoSchema, section, whole } from '../learners/options.ts';

export const LEARNERS = ['ppo', 'dqn'] as const;

const SEED_RULE = 'expected a whole number from 0 up, or its decimal digits';
export const seedSchema = z
  .union([z.int().min(0, SEED_RULE), z.string().regex(/^\d+$/, SEED_RULE)], { error: SEED_RULE })
  .transform((seed) => String(BigInt(seed)));

const notAnEnvOption = z.never({ error: 'training sets this; numEnvs is a key of the config, beside env' }).optional();

/** The id under which a task is stored. One that only a server knows just loses Gymnasium's namespace. */
export const plainTaskId = (id: string): string => findTask(id)?.id ?? id.replace(/^microplanet\//, '');

const configSchema = section({
  task: z.string({ error: 'name a task, such as FindWater-v1' }).transform(plainTaskId),
  agent: z.enum(LEARNERS).default('ppo'),
  seed: seedSchema.default('0'),
  /** Of all envs together. It is rounded up to a multiple of `numEnvs`. */
  steps: whole(1e12).default(500_000),
  numEnvs: whole(MAX_ENVS).default(100),
  hidden: hiddenSchema.default([64, 64]),
  backend: z.enum(['native', 'wasm']).optional(),
  /** Options of `make`, which checks the rest of them. */
  env: z
    .looseObject({
      observation: z.enum(['flat', 'blocks'], { error: 'the learners read "flat" or "blocks"' }).default('flat'),
      split: z.enum(['train', 'test']).default('train'),
      numEnvs: notAnEnvOption,
      threads: notAnEnvOption,
      autoreset: notAnEnvOption,
      reuseBuffers: notAnEnvOption,
      tasks: z.never({ error: 'name the module with --tasks' }).optional(),
    })
    .prefault({}),
  ppo: ppoSchema.prefault({}),
  dqn: dqnSchema.prefault({}),
});

export type TrainConfig = z.output<typeof configSchema>;

export const parseConfig = (value: unknown, name: string): TrainConfig => parseInput(configSchema, value, name);

/** A config may hold the settings of both learners, as every run's does, so those that go unused are only warned of. */
export function warnOfUnusedLearners(config: TrainConfig, agents: readonly string[], name: string): void {
  const defaults = parseConfig({ task: config.task }, name);
  for (const learner of LEARNERS) {
    if (agents.includes(learner) || isDeepStrictEqual(config[learner], defaults[learner])) continue;
    warnOnce(`${name}: the settings under "${learner}" have no effect on ${agents.join(' or ')}`);
  }
}

const MAX_STORE_MEBIBYTES = 512;

/** Refuses a config that would keep too many observations of `width` numbers at once. */
export function checkRoom({ agent, numEnvs, ppo, dqn }: TrainConfig, width: number): void {
  const fitting = Math.floor((MAX_STORE_MEBIBYTES * 2 ** 20) / (width * Float32Array.BYTES_PER_ELEMENT));
  const stores =
    agent === 'ppo'
      ? { 'ppo.rolloutSteps': (ppo.rolloutSteps + 1) * numEnvs }
      : { 'dqn.bufferSize': dqn.bufferSize - (dqn.bufferSize % numEnvs), 'dqn.batchSize': dqn.batchSize };
  for (const [option, rows] of Object.entries(stores)) {
    if (rows <= fitting) continue;
    throw new InputError(
      `${option}: ${rows} observations of this size would take over ${MAX_STORE_MEBIBYTES} MiB, which holds ` +
        `${fitting}; lower it, or use a smaller window`,
    );
  }
}

export { isTree, type Tree };

/** `changes` over `base`, section by section. What is undefined changes nothing. */
export function merge(base: Tree, changes: Tree): Tree {
  const changed = Object.entries(changes)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => [key, isTree(value) && isTree(base[key]) ? merge(base[key], value) : value]);
  return { ...base, ...Object.fromEntries(changed) };
}

/** As `merge`, but the contents of a file in `env` are replaced whole. */
export function mergeConfigs(base: Tree, changes: Tree): Tree {
  const { env, ...rest } = changes;
  const hasBoth = isTree(base.env) && isTree(env);
  return hasBoth ? { ...merge(base, rest), env: overlayOptions(base.env as Tree, env) } : merge(base, changes);
}

/** The tree that holds one value at a path such as `ppo.learningRate`. */
export const treeOf = (path: string, value: unknown): Tree =>
  path.split('.').reduceRight((inner, key) => ({ [key]: inner }), value) as Tree;

/** The first key at which two configs differ, in words. */
export function firstDifference(was: unknown, now: unknown, path: string[] = []): string | undefined {
  if (isTree(was) && isTree(now)) {
    const keys = Object.keys({ ...was, ...now });
    return keys.map((key) => firstDifference(was[key], now[key], [...path, key])).find(Boolean);
  }
  if (isDeepStrictEqual(was ?? null, now ?? null)) return undefined;
  const spell = (value: unknown): string => JSON.stringify(value)?.slice(0, 80) ?? 'unset';
  return `${formatPath(path)} ${spell(was)}, not ${spell(now)}`;
}
