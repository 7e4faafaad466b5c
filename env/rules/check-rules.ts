/** Checks the rows that a user's task brings, so that a mistake shows when it is registered and not in an episode. */
import { z } from 'zod';
import { invalid } from '../../sim/input/errors.ts';
import { LAWS } from '../../sim/laws.ts';
import { ACTIONS } from './actions.ts';
import { BEST_PICKAXE } from './body.ts';
import { ITEM, MAX_STACK } from './items.ts';
import { RECIPES } from './recipes.ts';
import { type Rules, rulebookOf } from './rules.ts';
import { SELF } from './self-fields.ts';
import { namesOf, type Row } from './table.ts';

export const hook = z.custom((value) => typeof value === 'function', 'expected a function');

const MAX_ROWS = 256;
const name = z.string().regex(/^[a-z]\w{0,63}$/i, 'expected up to 64 letters, digits and underscores, a letter first');
const counts = z.record(z.string(), z.int().min(1).max(MAX_STACK));
const pair = (isSound: (pair: [number, number]) => boolean, error: string) =>
  z.union([hook, z.tuple([z.number(), z.number()]).refine(isSound)], { error }).optional();
const table = (row: z.ZodType<Row>) =>
  z
    .array(row)
    .max(MAX_ROWS)
    .refine((rows) => new Set(namesOf(rows)).size === rows.length, 'two rows have the same name')
    .optional();

const recipe = z
  .strictObject({
    name,
    action: name,
    cost: counts,
    near: z.array(z.string()).optional(),
    builds: z.string().optional(),
    onSoil: z.boolean().optional(),
    gives: counts.optional(),
    upgrades: z
      .discriminatedUnion('tool', [
        z.strictObject({ tool: z.literal('pickaxe'), to: z.int().min(1).max(BEST_PICKAXE) }),
        z.strictObject({ tool: z.literal('bucket'), to: z.literal(1) }),
      ])
      .optional(),
  })
  .refine(
    ({ builds, gives, upgrades }) => [builds, gives, upgrades].filter(Boolean).length === 1,
    'give exactly one of builds, gives and upgrades',
  );

const law = z.union(
  [
    z.strictObject({ name, standard: z.boolean() }),
    z
      .strictObject({ name, standard: z.number(), min: z.number(), max: z.number(), whole: z.boolean().optional() })
      .refine(({ standard, min, max }) => min <= standard && standard <= max, 'standard must be from min to max'),
  ],
  { error: 'expected { name, standard } for a switch, or { name, standard, min, max } for a number' },
);

export const rulesSchema = z.strictObject({
  actions: table(
    z.strictObject({ name, about: z.string().min(1).optional(), allowed: hook.optional(), perform: hook }),
  ),
  items: table(z.strictObject({ name, places: z.strictObject({ material: z.string(), rank: z.number() }).optional() })),
  recipes: table(recipe),
  vitals: table(z.strictObject({ name, start: z.number().optional(), apply: hook })),
  self: table(
    z.strictObject({
      name,
      bounds: pair(([least, most]) => least < most, 'expected [least, most], or a function that gives them'),
      scale: pair(([, unit]) => unit !== 0, 'expected [zero, unit], or a function that gives them'),
      read: hook,
    }),
  ),
  laws: table(law),
});

/** Checks that rows which passed `rulesSchema` fit with each other and with the standard ones. */
export function checkReferences(task: { readonly rules?: Rules }): void {
  const { items = [], recipes = [], laws = [] } = task.rules ?? {};
  const book = rulebookOf(task);
  const refuse = (table: keyof Rules, row: number, problem: string) => invalid('task', ['rules', table, row], problem);
  for (const [row, { name }] of items.entries()) {
    if (Object.hasOwn(SELF, name) && !Object.hasOwn(ITEM, name)) {
      throw refuse('items', row, `"${name}" is a field of self; choose another name`);
    }
  }
  for (const [row, { name }] of laws.entries()) {
    if (namesOf(LAWS).includes(name)) throw refuse('laws', row, `"${name}" is the planet's; set it in defaults.laws`);
  }
  for (const [row, own] of recipes.entries()) {
    const unknown = Object.keys({ ...own.cost, ...own.gives }).find((item) => !Object.hasOwn(book.item, item));
    if (unknown) throw refuse('recipes', row, `there is no item "${unknown}"; add it to rules.items`);
    const isOtherGrade = ({ upgrades }: typeof own): boolean =>
      upgrades !== undefined && upgrades.tool === own.upgrades?.tool && upgrades.to !== own.upgrades.to;
    const rivals = book.recipes.filter((other) => other !== own && other.action === own.action && !isOtherGrade(other));
    if (rivals.length > 0 || [...ACTIONS, ...(task.rules?.actions ?? [])].some(({ name }) => name === own.action)) {
      throw refuse('recipes', row, `the action "${own.action}" already does something else; name a new one`);
    }
  }
  for (const { name, action } of RECIPES) {
    const row = recipes.findIndex((own) => own.name === name && own.action !== action);
    if (row >= 0) throw refuse('recipes', row, `it replaces the recipe "${name}", so its action must be "${action}"`);
  }
}
