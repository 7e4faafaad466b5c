/** Laws of materials: which of the marked materials have which traits. Nothing in a block shows them. */
import { z } from 'zod';
import { invalid, parseInput } from './input/errors.ts';
import { MARKED } from './materials.ts';
import type { Palette } from './palette.ts';

/** It soaks up water as soil does; falls as sand does; conducts heat as poorly as wood; melts away when warm. */
export const TRAITS = ['porous', 'loose', 'insulates', 'melts'] as const;
export type Trait = (typeof TRAITS)[number];

/** By trait, the marked materials that have it. Any other holds water, stays put, conducts well and never melts. */
export type MaterialLaws = { readonly [Name in Trait]?: readonly string[] };

export const NO_MATERIAL_LAWS: MaterialLaws = Object.freeze({});

const NAMES_RULE = `expected a list of marked materials: ${MARKED.join(', ')}`;
const names = z.array(z.enum(MARKED, { error: NAMES_RULE }), { error: NAMES_RULE }).optional();

/** Hashes and ids read the laws, so they have one form: traits and names in the order of their tables, and none empty. */
function inOrder(laws: MaterialLaws): MaterialLaws {
  const lists = TRAITS.map((trait) => [trait, Object.freeze(MARKED.filter((name) => laws[trait]?.includes(name)))]);
  return Object.freeze(Object.fromEntries(lists.filter(([, list]) => list.length > 0)));
}

export const materialLawsSchema: z.ZodType<MaterialLaws, MaterialLaws> = z
  .strictObject({ porous: names, loose: names, insulates: names, melts: names })
  .superRefine(({ porous, melts }, context) => {
    const both = melts?.find((name) => porous?.includes(name));
    if (!both) return;
    const message = `${both} cannot be porous and melt, since the water in it would be lost; drop one`;
    context.addIssue({ code: 'custom', path: ['melts'], message });
  })
  .transform(inOrder) as z.ZodType<MaterialLaws, MaterialLaws>;

export const parseMaterialLaws = (laws: unknown): MaterialLaws => parseInput(materialLawsSchema, laws, 'materialLaws');

/** Refuses a law that would do nothing, since an added material has the name or the number of the marked one. */
export function checkMaterialLaws(laws: MaterialLaws, palette: Palette): void {
  if (palette.added.length === 0) return;
  const isMarked = (name: string): boolean =>
    palette.marked.some((id) => palette.get(id).name === name && palette.id(name) === id);
  for (const trait of TRAITS) {
    const lost = laws[trait]?.find((name) => !isMarked(name));
    if (!lost) continue;
    throw invalid(
      'materialLaws',
      [trait],
      `a material that this planet adds has taken the name or the number of ${lost}; rename it, or add fewer`,
    );
  }
}

export const hasMaterialLaws = (laws: MaterialLaws): boolean => TRAITS.some((trait) => laws[trait] !== undefined);
