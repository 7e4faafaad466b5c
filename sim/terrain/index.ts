/** Makes the terrain of a preset, reshaped by a user's options. */
import { z } from 'zod';
import { CHUNK_SIDE, MAX_HEIGHT } from '../blocks/word.ts';
import { InputError, parseInput, warnOnce } from '../input/errors.ts';
import { NO_PATHS_HERE } from '../input/json.ts';
import { isBuiltIn } from '../materials.ts';
import { oreHooksSchema } from './ores/hooks.ts';
import { compileOres } from './ores/table.ts';
import { Pipeline } from './pipeline.ts';
import { PRESET_NAMES, PRESETS } from './presets/index.ts';
import type { Preset } from './presets/preset.ts';
import { compileSurfaceRule } from './surface/rule.ts';
import type { Terrain } from './terrain.ts';

const sizeError = 'must be a whole number of chunks from 1, or a pair [x, z] of them';
const chunks = z.int({ error: sizeError }).min(1, { error: sizeError });
const heightError = `must be a multiple of ${CHUNK_SIDE} from ${CHUNK_SIDE} to ${MAX_HEIGHT}`;
const [LEAST_LAKE_SHARE, MOST_LAKE_SHARE] = [0.01, 0.2];
const lakeError = `must be a number from ${LEAST_LAKE_SHARE} to ${MOST_LAKE_SHARE}`;
const parsedFile = z
  .unknown()
  .refine((value) => typeof value !== 'string', `expected the parsed JSON of a file; ${NO_PATHS_HERE}`)
  .optional();

export const terrainOptionsSchema = z.strictObject({
  preset: z.enum(PRESET_NAMES, { error: `must be one of ${PRESET_NAMES.join(', ')}` }).optional(),
  /** Chunks a side, or along x and z. */
  size: z.union([chunks, z.tuple([chunks, chunks]).readonly()], { error: sizeError }).optional(),
  /** The height in blocks. A planet lower than its preset is squashed to fit. */
  height: z
    .int({ error: heightError })
    .refine((height) => height % CHUNK_SIDE === 0 && height > 0 && height <= MAX_HEIGHT, heightError)
    .optional(),
  /** The share of a `pocket` planet's columns that are lake. */
  lakeShare: z
    .number({ error: lakeError })
    .min(LEAST_LAKE_SHARE, { error: lakeError })
    .max(MOST_LAKE_SHARE, { error: lakeError })
    .optional(),
  /** The parsed JSON of a Minecraft surface rule, or of a noise settings file. */
  surfaceRule: parsedFile,
  /** The parsed JSON of noise files, by id. */
  noises: parsedFile,
  /** The parsed JSON of an ore table. */
  ores: parsedFile,
  oreHooks: oreHooksSchema.optional(),
  /** Told of blocks and noises that the files name and the planet lacks. The default is `console.warn`. */
  onWarning: z
    .custom<(message: string) => void>((value) => typeof value === 'function', 'must be a function')
    .optional(),
});

export type TerrainOptions = z.input<typeof terrainOptionsSchema>;

function withLakeShare(relief: Preset['relief'], share: number, preset: string): Preset['relief'] {
  if (relief.kind !== 'basins') throw new InputError(`options: lakeShare: only pocket takes it, and this is ${preset}`);
  // The two centres of a lake keep in proportion to its size, or a small one would fall apart.
  const lakeReach = Math.floor(relief.lakeReach * Math.sqrt(share / relief.lakeShare[1]));
  return { ...relief, lakeShare: [share, share], lakeReach };
}

/** The terrain has seed 0 until it is reseeded. `files` are what messages call the rule and the ore table. */
export function createTerrain(
  options: TerrainOptions = {},
  files: { surfaceRule?: string; ores?: string } = {},
): Terrain {
  const { preset: name = 'pocket', ...given } = parseInput(terrainOptionsSchema, options, 'options');
  const preset = PRESETS[name];
  const { size = preset.size, height = preset.height, surfaceRule, noises, ores, oreHooks, onWarning } = given;
  const [chunksX, chunksZ] = typeof size === 'number' ? [size, size] : size;
  if (Math.max(chunksX, chunksZ) > preset.maxSize) {
    throw new InputError(`options: size: the ${name} preset has at most ${preset.maxSize} chunks a side`);
  }
  if (noises !== undefined && surfaceRule === undefined) {
    throw new InputError('options: noises: these are the parameters of a surface rule; give the rule too');
  }
  const reshaped = {
    ...preset,
    relief: given.lakeShare === undefined ? preset.relief : withLakeShare(preset.relief, given.lakeShare, name),
    surfaceRule:
      surfaceRule === undefined
        ? preset.surfaceRule
        : compileSurfaceRule(surfaceRule, { noises, name: files.surfaceRule, onWarning }),
    ores: ores === undefined ? preset.ores : compileOres(ores, files.ores),
  };
  const newOres = reshaped.ores.materials.filter((block) => !isBuiltIn(block));
  if (newOres.length > 0) {
    (onWarning ?? warnOnce)(
      `${files.ores ?? 'ores'}: unknown blocks become new solid materials: ${newOres.join(', ')}`,
    );
  }
  return new Pipeline(reshaped, { chunksX, chunksZ, height }, oreHooks);
}
