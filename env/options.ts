/** The options of `make`, checked and filled in. */
import { z } from 'zod';
import { InputError, parseInput } from '../sim/errors.ts';
import { type Laws, lawsSchema, storedLawsSchema } from '../sim/laws.ts';
import { parseSeed } from '../sim/random.ts';
import { extremeLaws } from './law-split.ts';
import type { AnyTask } from './tasks/task.ts';

export const CHANNELS = ['material', 'level', 'impurity', 'amount', 'pressure', 'temperature'] as const;
const DEFAULT_WINDOW: [number, number, number] = [9, 7, 9];
const MAX_WINDOW_SIDE = 65;

const SIDE_RULE = `each side must be an odd number from 3 to ${MAX_WINDOW_SIDE}`;
const side = z
  .number({ error: SIDE_RULE })
  .refine((length) => length % 2 === 1 && length >= 3 && length <= MAX_WINDOW_SIDE, SIDE_RULE);

const pixelSide = z.int().min(8).max(512);

export const windowSchema = z.tuple([side, side, side], { error: 'expected three sides: [x, y, z]' });

/** Seeds are kept as decimal strings, so that options stay JSON. */
const seed = z.custom<number | bigint | string>().transform((value, context) => {
  try {
    return String(parseSeed(value));
  } catch (error) {
    context.addIssue({ code: 'custom', message: (error as InputError).message });
    return z.NEVER;
  }
});

const notHere = (option: string) => z.never({ error: `use the env's option "${option}"` }).optional();
const split = z.enum(['train', 'test']);

const optionsSchema = z.strictObject({
  /** A preset, or the options of a `Planet`. */
  planet: z
    .preprocess(
      (value: string | { preset?: string; [option: string]: unknown }) =>
        typeof value === 'string' ? { preset: value } : value,
      z.looseObject(
        { preset: z.string().optional(), seed: notHere('worldSeed'), laws: notHere('laws') },
        { error: 'expected the name of a preset, or an object of planet options' },
      ),
    )
    .optional(),
  laws: z.custom<Partial<Laws>>((laws) => typeof laws === 'object' && laws !== null, 'expected an object').optional(),
  observation: z.enum(['blocks', 'packed', 'flat', 'text', 'pixels']).default('blocks'),
  /** The picture of the `pixels` observation. */
  pixels: z
    .strictObject({ width: pixelSide.optional(), height: pixelSide.optional(), depth: z.boolean().optional() })
    .optional(),
  /** Sides in x, y and z. */
  window: windowSchema.optional(),
  /** Channels that read as zero. */
  hide: z.array(z.enum(CHANNELS)).default([]),
  reward: z.enum(['sparse', 'shaped']).default('sparse'),
  difficulty: z.enum(['easy', 'normal']).default('normal'),
  /** Keeps one world, while the spawn and the weather vary with the episode. */
  worldSeed: seed.optional(),
  /** Train and test never share a world. */
  split: split.optional(),
  /** Draws laws for each episode; train and test never share a value. */
  lawSplit: split.optional(),
  /** Gives other episodes for the same seeds, so that separate workers share none. */
  stream: seed.default('0'),
  /** Replaces the task's step limit. */
  maxSteps: z.int().min(1).optional(),
  /** Each result overwrites the one before, and nothing is allocated. */
  reuseBuffers: z.boolean().default(false),
});

/** A task's own options sit beside the common ones. */
export type EnvOptions = z.input<typeof optionsSchema> & { [taskOption: string]: unknown };

/** Options with every default filled in. Given to `make` again, they build the same env. */
export type Config = Omit<z.output<typeof optionsSchema>, 'planet'> & {
  planet: { preset: string; [option: string]: unknown };
  laws: Laws;
  window: [number, number, number];
  maxSteps: number;
};

export const COMMON_OPTIONS: readonly string[] = Object.keys(optionsSchema.shape);

/** Building a schema costs more than an episode, so each task's is kept. */
const schemas = new WeakMap<AnyTask, z.ZodType>();

function parseOptions(task: AnyTask, options: unknown): z.output<typeof optionsSchema> {
  let schema = schemas.get(task);
  if (!schema) {
    const shape = { ...optionsSchema.shape, ...task.options };
    schema = z.strictObject(shape, {
      error: (issue) =>
        issue.code === 'unrecognized_keys'
          ? `unknown option "${issue.keys[0]}"; ${task.id} takes: ${Object.keys(shape).join(', ')}`
          : undefined,
    });
    schemas.set(task, schema);
  }
  return parseInput(schema as typeof optionsSchema, options, 'options');
}

function resolvePlanet(task: AnyTask, chosen: { preset?: string } = {}): Config['planet'] {
  const own = task.defaults?.planet ?? 'pocket';
  const standard = typeof own === 'string' ? { preset: own } : own;
  const preset = chosen.preset ?? standard.preset;
  const presets = task.presets ?? [standard.preset];
  if (!presets.includes(preset)) {
    throw new InputError(`options: planet: ${task.id} is played on ${presets.join(' or ')}, not on "${preset}"`);
  }
  return { ...(preset === standard.preset ? standard : {}), ...chosen, preset };
}

export function resolveConfig(task: AnyTask, options: unknown = {}): Config {
  const parsed = parseOptions(task, options);
  const chosenLaws = Object.entries(parsed.laws ?? {}).filter(([, value]) => value !== undefined);
  const laws = parseInput(storedLawsSchema, { ...task.defaults?.laws, ...Object.fromEntries(chosenLaws) }, 'laws');
  if (parsed.lawSplit) {
    for (const drawn of extremeLaws(laws, parsed.lawSplit)) {
      parseInput(lawsSchema, drawn, `laws, once scaled by lawSplit "${parsed.lawSplit}"`);
    }
  }
  const config: Config = {
    ...parsed,
    planet: resolvePlanet(task, parsed.planet),
    laws,
    window: parsed.window ?? [...(task.defaults?.window ?? DEFAULT_WINDOW)],
    maxSteps: parsed.maxSteps ?? task.maxSteps,
  };
  return task.normalise?.(config) ?? config;
}
