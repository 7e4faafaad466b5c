/** The ore table: what a file may say, and the form in which the placer uses it. */
import { z } from 'zod';
import { IMPURITIES, IMPURITY, MAX_HEIGHT } from '../../blocks/word.ts';
import { parseInput } from '../../input/errors.ts';
import { versionSchema } from '../../input/json.ts';
import { seedKey } from '../../random.ts';
import { id as idSchema } from '../surface/schema.ts';
import { MAX_TRACE_RADIUS, MAX_VEIN_SIZE } from './addresses.ts';

const MAX_ROWS = 256;
const MAX_COUNT = 256;

/** Minecraft 1.12.2's natural stones, and deepslate, which later surface rules lay over the deepest of them. */
const STONES = ['stone', 'granite', 'diorite', 'andesite', 'deepslate'];

const count = z.int().min(0).max(MAX_COUNT);
const height = z.int().min(0).max(MAX_HEIGHT);

const rowSchema = z.strictObject({
  block: idSchema,
  size: z.union([z.int().min(1).max(MAX_VEIN_SIZE), z.literal('single')], {
    error: `expected a whole number from 1 to ${MAX_VEIN_SIZE}, or "single"`,
  }),
  count: z.union(
    [count, z.strictObject({ min: count, max: count }).refine(({ min, max }) => min <= max, 'min is over max')],
    { error: `expected a whole number from 0 to ${MAX_COUNT}, or {"min", "max"} with two of them` },
  ),
  height: z.discriminatedUnion('type', [
    z.strictObject({ type: z.literal('uniform'), min: height, max: height }),
    z.strictObject({ type: z.literal('triangular'), center: height, spread: height.min(1) }),
  ]),
  replaces: z.array(idSchema).min(1).default(STONES),
  biomes: z.array(idSchema).min(1).optional(),
  trace: z
    .strictObject({
      impurity: z.enum(IMPURITIES.slice(IMPURITY.coal)).default('ore'),
      radius: z.int().min(1).max(MAX_TRACE_RADIUS),
    })
    .optional(),
});

const tableSchema = z.strictObject({
  version: versionSchema(1).optional(),
  // The length is checked first, so that a huge list is refused before its rows are read.
  ores: z.array(z.unknown()).max(MAX_ROWS).pipe(z.array(rowSchema)),
});

/** One row of an ore table, as it is written. */
export type OreRule = z.input<typeof rowSchema>;

export interface OreRow extends z.output<typeof rowSchema> {
  /** Names the row's random stream. It does not depend on the rows of other blocks. */
  readonly stream: number;
  /** Where the row came from, for errors. */
  readonly place: string;
}

export interface OreTable {
  readonly rows: readonly OreRow[];
  /** The blocks that it places, for the planet's palette. */
  readonly materials: readonly string[];
}

/** `json` is a parsed ore file. `name` is what errors call it. */
export function compileOres(json: unknown, name = 'ores'): OreTable {
  const { ores } = parseInput(tableSchema, json, name);
  const rows = ores.map((row, index) => {
    const earlier = ores.slice(0, index).filter(({ block }) => block === row.block).length;
    return { ...row, stream: seedKey(BigInt(earlier), row.block), place: `${name}: ores[${index}]` };
  });
  return { rows, materials: [...new Set(rows.map(({ block }) => block))] };
}

/** A row that a hook gave. Its stream depends on all it says, as it has no place in a table. */
export function compileRule(rule: OreRule, place: string): OreRow {
  const row = parseInput(rowSchema, rule, place);
  return { ...row, stream: seedKey(0n, JSON.stringify(row)), place };
}
