/** Checks a surface rule in Minecraft's JSON and compiles it. */
import type { ZodType } from 'zod';
import { formatPath, InputError, warnOnce } from '../../input/errors.ts';
import { checkNesting } from '../../input/json.ts';
import { isBuiltIn } from '../../materials.ts';
import { seedKey } from '../../random.ts';
import { GAME_NOISES } from './game-noises.ts';
import type { NoiseParameters } from './noise.ts';
import type { Step, SurfaceRule, Test } from './program.ts';
import { CONDITION_SCHEMAS, noisesSchema, RULE_SCHEMAS, settingsSchema, TOO_NEW, typeSchema } from './schema.ts';
import { BIOME_TAGS, DEFAULT_NOISE, IMPLIED_NOISES, plainId } from './vanilla.ts';

export type { SurfaceRule };

type Path = readonly PropertyKey[];

/** Keys by which a noise settings file is known even when its rule is missing. */
const SETTINGS_KEYS = ['surface_rule', 'default_block', 'noise_router', 'sea_level'];

/** Numbers names in order of first use. */
function numberOf(table: Map<string, number>, name: string): number {
  const number = table.get(name) ?? table.size;
  table.set(name, number);
  return number;
}

function refuse(name: string, path: Path, problem: string): InputError {
  return new InputError(`${name}: ${path.length > 0 ? `${formatPath(path)}: ` : ''}${problem}`);
}

function read<T>(schema: ZodType<T>, value: unknown, name: string, path: Path): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const found = issue.path.reduce((node, key) => (node as Record<PropertyKey, unknown> | undefined)?.[key], value);
  const isMissing = found === undefined && issue.path.length > 0;
  throw refuse(name, [...path, ...issue.path], isMissing ? 'this field is missing; add it' : issue.message);
}

class Compiler {
  readonly materials = new Map<string, number>();
  readonly noises = new Map([...IMPLIED_NOISES.keys()].map((id, number) => [id, number]));
  readonly biomeLists: Set<string>[] = [];
  readonly unknownTags = new Set<string>();
  usesCeilings = false;
  readonly #name: string;

  constructor(name: string) {
    this.#name = name;
  }

  rule(node: unknown, path: Path): Step[] {
    const fields = <T>(schema: ZodType<T>): T => read(schema, node, this.#name, path);
    switch (this.#typeOf(node, path, 'rule', RULE_SCHEMAS)) {
      case 'bandlands':
        return [{ kind: 'bandlands' }];
      case 'block':
        return [this.block(fields(RULE_SCHEMAS.block).result_state)];
      case 'sequence':
        return fields(RULE_SCHEMAS.sequence).sequence.flatMap((rule, i) => this.rule(rule, [...path, 'sequence', i]));
      case 'condition': {
        const { if_true, then_run } = fields(RULE_SCHEMAS.condition);
        const { test, inverted } = this.#condition(if_true, [...path, 'if_true']);
        return [{ kind: 'condition', test, inverted, steps: this.rule(then_run, [...path, 'then_run']) }];
      }
    }
  }

  block(material: string): Step {
    return { kind: 'block', material: numberOf(this.materials, material) };
  }

  #typeOf<Schemas extends object>(node: unknown, path: Path, what: string, schemas: Schemas): keyof Schemas {
    const { type } = read(typeSchema, node, this.#name, path);
    const id = plainId(type);
    if (Object.hasOwn(schemas, id)) return id as keyof Schemas;
    const origin = id.includes(':') ? ', which belongs to a mod' : '';
    const remedy = `use one of the game's own: ${Object.keys(schemas).join(', ')}`;
    throw refuse(this.#name, [...path, 'type'], `unknown ${what} type ${JSON.stringify(type)}${origin}; ${remedy}`);
  }

  #condition(node: unknown, path: Path): { test: Test; inverted: boolean } {
    const fields = <T>(schema: ZodType<T>): T => read(schema, node, this.#name, path);
    const kind = this.#typeOf(node, path, 'condition', CONDITION_SCHEMAS);
    if (kind !== 'not') return { test: this.#test(kind, fields), inverted: false };
    const { test, inverted } = this.#condition(fields(CONDITION_SCHEMAS.not).invert, [...path, 'invert']);
    return { test, inverted: !inverted };
  }

  #test(kind: Test['kind'], fields: <T>(schema: ZodType<T>) => T): Test {
    switch (kind) {
      case 'biome': {
        const biomes = fields(CONDITION_SCHEMAS.biome).biome_is.flatMap((id) => BIOME_TAGS.get(id) ?? id);
        for (const id of biomes) if (id.startsWith('#')) this.unknownTags.add(id);
        return { kind, list: this.biomeLists.push(new Set(biomes)) - 1 };
      }
      case 'noise_threshold': {
        const { noise, min_threshold, max_threshold, is_3d } = fields(CONDITION_SCHEMAS.noise_threshold);
        return { kind, noise: numberOf(this.noises, noise), min: min_threshold, max: max_threshold, is3d: is_3d };
      }
      case 'stone_depth': {
        const { offset, add_surface_depth, secondary_depth_range, surface_type } = fields(
          CONDITION_SCHEMAS.stone_depth,
        );
        const ceiling = surface_type === 'ceiling';
        this.usesCeilings ||= ceiling;
        return { kind, offset, multiplier: Number(add_surface_depth), secondaryRange: secondary_depth_range, ceiling };
      }
      case 'vertical_gradient': {
        const { random_name, true_at_and_below, false_at_and_above } = fields(CONDITION_SCHEMAS.vertical_gradient);
        const nameKey = seedKey(0n, `gradient ${random_name}`);
        return { kind, nameKey, trueTo: true_at_and_below, falseFrom: false_at_and_above };
      }
      case 'water': {
        const { offset, surface_depth_multiplier, add_stone_depth } = fields(CONDITION_SCHEMAS.water);
        return { kind, offset, multiplier: surface_depth_multiplier, addStoneDepth: add_stone_depth };
      }
      case 'y_above': {
        const { anchor, surface_depth_multiplier, add_stone_depth } = fields(CONDITION_SCHEMAS.y_above);
        return { kind, anchor, multiplier: surface_depth_multiplier, addStoneDepth: add_stone_depth };
      }
      default:
        return { kind };
    }
  }
}

function readSettings(source: unknown, name: string): ReturnType<typeof settingsSchema.parse> | undefined {
  if (typeof source !== 'object' || source === null || 'type' in source) return undefined;
  if ('material_rule' in source) throw refuse(name, ['material_rule'], TOO_NEW);
  return SETTINGS_KEYS.some((key) => key in source) ? read(settingsSchema, source, name, []) : undefined;
}

function datumOf(seaLevel: number | undefined, minY: number | undefined): SurfaceRule['datum'] {
  const hasSea = seaLevel !== undefined && (minY === undefined || seaLevel > minY);
  return hasSea ? { at: 'sea', y: seaLevel } : { at: 'floor', y: minY ?? 0 };
}

interface CompileOptions {
  /** The contents of noise files, by id. */
  readonly noises?: unknown;
  /** What messages call the source. */
  readonly name?: string;
  /** Called at most once, with everything that had to be made up. */
  readonly onWarning?: (message: string) => void;
}

function compileSteps(source: unknown, name: string) {
  checkNesting(source, name);
  const settings = readSettings(source, name);
  const compiler = new Compiler(name);
  const steps = settings ? compiler.rule(settings.surface_rule, ['surface_rule']) : compiler.rule(source, []);
  if (settings?.default_block) steps.push(compiler.block(settings.default_block));
  return { settings, compiler, steps };
}

export const checkSurfaceRule = (source: unknown, name: string): void => void compileSteps(source, name);

/** Looks for the parameters of these noises, whose ids are without `minecraft:`. */
export type NoiseFinder = (ids: readonly string[]) => ReadonlyMap<string, NoiseParameters>;

/**
 * The option `noises` for a rule: the given ones, and for each other noise that it uses, what `find` has or else the
 * game's own. They are written into the options and not applied by the compiler, since stored options that lack a
 * noise stand for a world made with the default one.
 */
export function completeNoises(
  source: unknown,
  { noises, name = 'surfaceRule', find }: Omit<CompileOptions, 'onWarning'> & { find?: NoiseFinder } = {},
): unknown {
  const given = new Set(Object.keys(read(noisesSchema, noises ?? {}, 'noises', [])).map(plainId));
  const lacking = [...compileSteps(source, name).compiler.noises.keys()].filter((id) => !given.has(id));
  const found = find?.(lacking);
  const added = lacking.flatMap((id) => {
    const parameters = found?.get(id) ?? GAME_NOISES.get(id);
    const isNews = parameters && JSON.stringify(parameters) !== JSON.stringify(IMPLIED_NOISES.get(id));
    return isNews ? [[id, structuredClone(parameters)]] : [];
  });
  return added.length === 0 ? (noises ?? undefined) : { ...Object.fromEntries(added), ...(noises as object) };
}

/** `source` is the parsed JSON of a bare rule or of a noise settings file. */
export function compileSurfaceRule(
  source: unknown,
  { noises = {}, name = 'surfaceRule', onWarning = warnOnce }: CompileOptions = {},
): SurfaceRule {
  const { settings, compiler, steps } = compileSteps(source, name);
  const given = Object.entries(read(noisesSchema, noises, 'noises', []));
  const known = new Map([...IMPLIED_NOISES, ...given.map(([id, parameters]) => [plainId(id), parameters] as const)]);

  const materials = [...compiler.materials.keys()];
  const noiseIds = [...compiler.noises.keys()];
  const lacking = noiseIds.filter((id) => !known.has(id));
  const gaps = Object.entries({
    'unknown blocks become new solid materials': materials.filter((id) => !isBuiltIn(id)),
    'noises without parameters get a default': lacking.filter((id) => !GAME_NOISES.has(id)),
    "the game's noises get a default, unless a data pack or a -v1 task is used": lacking.filter((id) =>
      GAME_NOISES.has(id),
    ),
    'unknown biome tags match nothing': [...compiler.unknownTags],
  }).flatMap(([heading, ids]) => (ids.length > 0 ? `${heading}: ${ids.toSorted().join(', ')}` : []));
  if (gaps.length > 0) onWarning(`${name}: ${gaps.join('; ')}`);
  return {
    steps,
    materials,
    noises: noiseIds.map((id) => ({ nameKey: seedKey(0n, `noise ${id}`), parameters: known.get(id) ?? DEFAULT_NOISE })),
    biomeLists: compiler.biomeLists,
    usesCeilings: compiler.usesCeilings,
    datum: datumOf(settings?.sea_level, settings?.noise?.min_y),
  };
}
