/** The JSON of surface rules, one node at a time: children stay unknown until the compiler reaches them. */
import { z } from 'zod';
import { BLOCK_ALIASES, plainId } from './vanilla.ts';

export const id = z
  .string()
  .max(256)
  .regex(/^([\w.-]+:)?[\w./-]+$/, 'expected an id such as "minecraft:stone"')
  .transform(plainId);
const biomeOrTag = z
  .string()
  .max(256)
  .transform((id) => (id.startsWith('#') ? `#${plainId(id.slice(1))}` : plainId(id)));
const child = z.unknown().nonoptional();
const multiplier = z.int().min(-20).max(20);

export const TOO_NEW = 'this is the format of Minecraft 26.3; use a file for 1.18.2 to 26.2';
const TOO_OLD = 'this is the format of Minecraft 1.18.1; use a file for 1.18.2 to 26.2';

const has = (value: unknown, key: string): boolean => typeof value === 'object' && value !== null && key in value;

/** Names the game's version where a node is in its format, which would otherwise be blamed on a missing field. */
const refusing = (isOtherVersion: (node: unknown) => boolean, error: string) =>
  z.unknown().refine((node) => !isOtherVersion(node), { error });

const blockState = refusing((state) => typeof state === 'string' || (has(state, 'id') && !has(state, 'Name')), TOO_NEW)
  .pipe(z.object({ Name: id }))
  .transform(({ Name }) => BLOCK_ALIASES.get(Name) ?? Name);

export interface Anchor {
  readonly from: 'absolute' | 'above_bottom' | 'below_top';
  readonly blocks: number;
}

const anchor = z
  .object({ absolute: z.int32(), above_bottom: z.int32(), below_top: z.int32() })
  .partial()
  .transform((keys) => Object.entries(keys).filter(([, blocks]) => blocks !== undefined))
  .refine((entries) => entries.length === 1, 'an anchor has exactly one of absolute, above_bottom and below_top')
  .transform(([[from, blocks]]) => ({ from, blocks }) as Anchor);

export const typeSchema = refusing((node) => typeof node === 'string', TOO_NEW).pipe(z.object({ type: z.string() }));

export const RULE_SCHEMAS = {
  bandlands: z.object({}),
  block: z.object({ result_state: blockState }),
  condition: z.object({ if_true: child, then_run: child }),
  sequence: z.object({ sequence: z.array(z.unknown()) }),
};

export const CONDITION_SCHEMAS = {
  above_preliminary_surface: z.object({}),
  biome: z.object({
    biome_is: z.preprocess((value) => (typeof value === 'string' ? [value] : value), z.array(biomeOrTag)),
  }),
  hole: z.object({}),
  noise_threshold: z.object({
    noise: id,
    min_threshold: z.number(),
    max_threshold: z.number(),
    is_3d: z.boolean().default(false),
  }),
  not: z.object({ invert: child }),
  steep: z.object({}),
  stone_depth: refusing(
    (test) => has(test, 'add_surface_secondary_depth') && !has(test, 'secondary_depth_range'),
    TOO_OLD,
  ).pipe(
    z.object({
      offset: z.int32(),
      add_surface_depth: z.boolean(),
      secondary_depth_range: z.int32(),
      surface_type: z.enum(['floor', 'ceiling']),
    }),
  ),
  temperature: z.object({}),
  vertical_gradient: z.object({
    random_name: z.string().max(256).transform(plainId),
    true_at_and_below: anchor,
    false_at_and_above: anchor,
  }),
  water: z.object({ offset: z.int32(), surface_depth_multiplier: multiplier, add_stone_depth: z.boolean() }),
  y_above: z.object({ anchor, surface_depth_multiplier: multiplier, add_stone_depth: z.boolean() }),
};

export const settingsSchema = z.object({
  surface_rule: child,
  default_block: blockState.optional(),
  sea_level: z.int32().optional(),
  noise: z.object({ min_y: z.int32() }).optional(),
});

export const noiseSchema = refusing((noise) => has(noise, 'base_octave'), TOO_NEW).pipe(
  z.object({
    firstOctave: z.int().min(-64).max(64),
    amplitudes: z.array(z.number().min(-1e6).max(1e6)).max(64),
  }),
);

export const noisesSchema = z.record(z.string(), noiseSchema);
