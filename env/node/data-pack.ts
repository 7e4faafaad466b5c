/** Finds a surface rule and its noises in a Minecraft data pack, or in loose files. */
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { InputError, parseInput, warnOnce } from '../../sim/input/errors.ts';
import type { NoiseFinder } from '../../sim/terrain/surface/rule.ts';
import { noiseSchema, TOO_NEW } from '../../sim/terrain/surface/schema.ts';
import { plainId } from '../../sim/terrain/surface/vanilla.ts';
import { readJsonFile } from './json-file.ts';
import { kindOf, openFolder, openZip, type PackFiles, subfoldersOf } from './pack-files.ts';

const REGISTRIES = ['noise_settings', 'noise', 'material_rule'];
/** A pack's `data` may lie one folder down: in the folder that was zipped, or in an overlay. */
const PACK_FILE = /^(?<root>(?:[^/]+\/)?)data\/(?<namespace>[^/]+)\/worldgen\/(?<registry>\w+)\/(?<path>.+)\.json$/;
const SHOWN_RULES = 8;

interface Entry {
  readonly name: string;
  /** What comes before `data/` in its name. */
  readonly root: string;
  readonly id: string;
}

function entriesOf({ names }: PackFiles, wanted: string): Entry[] {
  return names.flatMap((name) => {
    const { root, namespace, registry, path } = PACK_FILE.exec(name)?.groups ?? {};
    return registry === wanted ? { name, root, id: plainId(`${namespace}:${path}`) } : [];
  });
}

const isZip = (path: string): boolean => /\.(zip|jar)$/i.test(path) && kindOf(path) === 'file';

function openPack(path: string, roots = ['', ...subfoldersOf(path)]): PackFiles {
  if (isZip(path)) return openZip(path);
  const namespaces = roots.flatMap((root) =>
    subfoldersOf(join(path, root, 'data')).map((namespace) => join(root, 'data', namespace)),
  );
  return openFolder(
    path,
    namespaces.flatMap((namespace) => REGISTRIES.map((registry) => join(namespace, 'worldgen', registry))),
  );
}

/** Where two entries have one id, the later counts. */
function finderOf(files: PackFiles, entries: readonly Omit<Entry, 'root'>[]): NoiseFinder {
  const names = new Map(entries.map(({ id, name }) => [id, name]));
  return (ids) => {
    const held = ids.filter((id) => names.has(id));
    const wanted = held.map((id) => names.get(id) as string);
    const documents = files.read(wanted);
    return new Map(held.map((id, i) => [id, parseInput(noiseSchema, documents[i], join(files.path, wanted[i]))]));
  };
}

/** The noises under the rule's own root come before those of the pack's top. */
function packNoises(pack: PackFiles, ruleRoot: string): NoiseFinder {
  const entries = entriesOf(pack, 'noise');
  return finderOf(
    pack,
    ['', ruleRoot].flatMap((wanted) => entries.filter(({ root }) => root === wanted)),
  );
}

/** In a loose folder, NAMESPACE/NAME.json is a noise of that namespace, and NAME.json one of the game's. */
function looseNoises(folder: string): NoiseFinder {
  const files = openFolder(folder, ['']);
  const idOf = (name: string): string => plainId(name.slice(0, -'.json'.length).replace('/', ':'));
  return finderOf(
    files,
    files.names.map((name) => ({ name, id: idOf(name) })),
  );
}

/** The folder that holds `data`, for a path under data/NAMESPACE/worldgen. */
function packAround(path: string): string | undefined {
  const parts = resolve(path).split(sep);
  const worldgen = parts.findLastIndex((part, i) => part === 'worldgen' && parts[i - 2] === 'data');
  return worldgen < 0 ? undefined : parts.slice(0, worldgen - 2).join(sep) + sep;
}

/** The zip that a path leads into, as in pack.zip/data/mod/worldgen/noise_settings/mars.json. */
function zipAround(path: string): string | undefined {
  const folder = dirname(path);
  if (folder === path) return undefined;
  return isZip(folder) ? folder : zipAround(folder);
}

/** The pack's only rule, or among several the one for the game's dimension that is most like the preset. */
function chooseRule(pack: PackFiles, preset: unknown): string {
  const all = entriesOf(pack, 'noise_settings');
  if (all.length === 0) {
    const cause =
      entriesOf(pack, 'material_rule').length > 0
        ? TOO_NEW
        : 'there is no rule here; a data pack keeps its rules in data/NAMESPACE/worldgen/noise_settings';
    throw new InputError(`${pack.path}: ${cause}`);
  }
  const rules = all.some(({ root }) => root === '') ? all.filter(({ root }) => root === '') : all;
  const dimension = preset === 'nether' ? 'nether' : 'overworld';
  const fitting = rules.length === 1 ? rules : rules.filter(({ id }) => id === dimension);
  if (fitting.length !== 1) {
    const paths = rules.slice(0, SHOWN_RULES).map(({ name }) => join(pack.path, name));
    if (rules.length > SHOWN_RULES) paths.push('...');
    throw new InputError(`${pack.path}: it has ${rules.length} rules; name one by its path: ${paths.join(', ')}`);
  }
  const [chosen] = fitting;
  const overlay = all.find((entry) => entry.id === chosen.id && entry !== chosen);
  if (overlay) warnOnce(`${pack.path}: overlays are not applied; to use one, name ${join(pack.path, overlay.name)}`);
  return chosen.name;
}

export interface FoundRule {
  readonly rule: unknown;
  /** What messages call it. */
  readonly name: string;
  readonly findNoises: NoiseFinder;
  /** Whether it was named as a file of its own, and not by a pack or a zip. */
  readonly isOneFile?: boolean;
}

function ruleIn(pack: PackFiles, name: string): FoundRule {
  if (!pack.names.includes(name)) throw new InputError(`${pack.path}: it holds no ${name}; check the path`);
  const root = /^[^/]+\/(?=data\/)/.exec(name)?.[0] ?? '';
  return { rule: pack.read([name])[0], name: join(pack.path, name), findNoises: packNoises(pack, root) };
}

/** `path` is a pack's folder or zip, or a rule's file, which may lie inside either. */
export function findRule(path: string, preset: unknown): FoundRule {
  if (basename(path) === 'pack.mcmeta') return findRule(dirname(path), preset);
  if (kindOf(path) === 'folder' || isZip(path)) {
    const pack = openPack(path);
    return ruleIn(pack, chooseRule(pack, preset));
  }
  const zip = zipAround(path);
  if (zip) return ruleIn(openZip(zip), relative(zip, path).replaceAll(sep, '/'));

  const rule = readJsonFile(path);
  const folder = dirname(resolve(path));
  const beside = ['noise_settings', 'surface_rule'].includes(basename(folder)) ? dirname(folder) : folder;
  return { rule, name: path, findNoises: noisesAround(join(beside, 'noise')), isOneFile: true };
}

/** A folder in a pack stands for the noises of all the pack's namespaces. */
function noisesAround(folder: string): NoiseFinder {
  const pack = packAround(folder);
  return pack === undefined ? looseNoises(folder) : packNoises(openPack(pack, ['']), '');
}

/** The noises of a pack or of a folder of noise files. Nothing, if `path` is neither a folder nor a zip. */
export function findNoisesIn(path: string): NoiseFinder | undefined {
  if (kindOf(path) !== 'folder' && !isZip(path)) return undefined;
  const pack = openPack(path);
  const roots = entriesOf(pack, 'noise').map(({ root }) => root);
  if (roots.length > 0) return packNoises(pack, roots.includes('') ? '' : roots[0]);
  if (pack.names.length === 0 && !isZip(path)) return noisesAround(path);
  throw new InputError(`${path}: there are no noises here; a data pack keeps them in data/NAMESPACE/worldgen/noise`);
}
