import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { deflateSync, strToU8, zipSync } from 'fflate';
import { describe, expect, test, vi } from 'vitest';
import { readJsonFile } from '../../../env/node/json-file.ts';
import { readPlanetFiles } from '../../../env/node/option-files.ts';
import { MAX_DEFLATED_BYTES, MAX_ZIP_ENTRIES } from '../../../env/node/pack-files.ts';
import { make, Planet } from '../../../index.ts';
import { GAME_NOISES } from '../../../sim/terrain/surface/game-noises.ts';
import { IMPLIED_NOISES } from '../../../sim/terrain/surface/vanilla.ts';
import { block, hasSamples, sequence, stoneDepth, when } from '../../sim/terrain/surface/fixtures.ts';
import { spotted, userFiles } from './files.ts';

const { home, save } = userFiles();
const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});

const RULES = 'data/minecraft/worldgen/noise_settings';
const OVERWORLD = `${RULES}/overworld.json`;
const settings = { surface_rule: sequence(spotted('mod:deep/spots'), spotted('minecraft:gravel', 'sand')) };
const spots = { firstOctave: -2, amplitudes: [1] };
const PACK = {
  'pack.mcmeta': {},
  [OVERWORLD]: settings,
  'data/mod/worldgen/noise/deep/spots.json': spots,
  'data/mod/worldgen/noise/unused.json': 'not even JSON',
};
type Pack = Record<string, string | object>;

function folder(name: string, files: Pack): string {
  for (const [file, contents] of Object.entries(files)) save(join(name, file), contents);
  return join(home, name);
}

function zipped(files: Pack, rename = (file: string) => file, level: 0 | 6 = 6): Buffer {
  const bytesOf = (contents: string | object) =>
    strToU8(typeof contents === 'string' ? contents : JSON.stringify(contents));
  const entries = Object.entries(files).map(([file, contents]) => [rename(file), bytesOf(contents)]);
  return Buffer.from(zipSync(Object.fromEntries(entries), { level }));
}

const read = (surfaceRule: string, more = {}) => readPlanetFiles<Record<string, unknown>>({ surfaceRule, ...more });

test.each<[string, () => string]>([
  ['folder', () => folder('pack', PACK)],
  ['folder under ~', () => folder('pack', PACK).replace(home, '~')],
  ['pack.mcmeta', () => join(folder('pack', PACK), 'pack.mcmeta')],
  ["rule's file", () => join(folder('pack', PACK), OVERWORLD)],
  ['folder inside another', () => join(folder('download/pack-main', PACK), '..')],
  ['zip', () => save('pack.zip', zipped(PACK))],
  [
    'zip of its folder',
    () =>
      save(
        'PACK.ZIP',
        zipped(PACK, (file) => `pack/${file}`),
      ),
  ],
  [
    'zip with backslashes',
    () =>
      save(
        'pack.zip',
        zipped(PACK, (file) => file.replaceAll('/', '\\')),
      ),
  ],
  ['zip from macOS', () => save('pack.zip', zipped({ ...PACK, [`__MACOSX/${RULES}/._overworld.json`]: '\0' }))],
  ["rule's path in its zip", () => join(save('pack.zip', zipped(PACK)), OVERWORLD)],
])("a pack given as its %s yields its rule, its noises and the game's", (_, pathOf) => {
  expect(read(pathOf())).toEqual({
    surfaceRule: settings,
    noises: { 'mod:deep/spots': spots, gravel: { firstOctave: -8, amplitudes: [1, 1, 1, 1] } },
  });
});

test("given noises come before the pack's, and those before the game's", () => {
  const mine = { firstOctave: -1, amplitudes: [2] };
  const pack = folder('layers', { ...PACK, 'data/minecraft/worldgen/noise/gravel.json': spots });
  expect(read(pack).noises).toEqual({ 'mod:deep/spots': spots, gravel: spots });
  const other = save('other.zip', zipped({ 'data/minecraft/worldgen/noise/gravel.json': mine }));
  for (const noises of [{ gravel: mine }, save('noises.json', { gravel: mine }), other]) {
    expect(read(pack, { noises }).noises).toEqual({ 'mod:deep/spots': spots, gravel: mine });
  }
});

test("among several rules the preset's dimension is taken, and otherwise the user is asked", () => {
  const nether = { surface_rule: block('sand') };
  const both = folder('both', { ...PACK, [`${RULES}/nether.json`]: nether });
  expect([read(both).surfaceRule, read(both, { preset: 'nether' }).surfaceRule]).toEqual([settings, nether]);
  const planets = folder('planets', { [`${RULES}/mars.json`]: nether, [`${RULES}/venus.json`]: nether });
  expect(() => read(planets)).toThrow(`it has 2 rules; name one by its path: ${join(planets, RULES, 'mars.json')}`);
});

test('an overlay is not applied, and a warning says so', () => {
  const pack = folder('overlaid', { ...PACK, [`later/${OVERWORLD}`]: { surface_rule: block('sand') } });
  expect(read(pack).surfaceRule).toEqual(settings);
  expect(warn).toHaveBeenLastCalledWith(expect.stringContaining('overlays are not applied'));
});

test("a noise's id cannot lead out of its folder", () => {
  save('outside.json', spots);
  save('loose/noise/mod/other.json', spots);
  expect(read(save('loose/rule.json', spotted('mod:../../../outside'))).noises).toBeUndefined();
});

const NEW = /this is the format of Minecraft 26\.3/;
test.each<[string, Pack, RegExp]>([
  ['no rule', { 'pack.mcmeta': {} }, /there is no rule here/],
  ['a broken noise', { ...PACK, 'data/mod/worldgen/noise/deep/spots.json': {} }, /spots\.json: firstOctave/],
  ['only rules of 26.3', { 'data/minecraft/worldgen/material_rule/overworld.json': {} }, NEW],
  ['a rule by id', { [OVERWORLD]: sequence('minecraft:bedrock_floor' as never) }, NEW],
  ['a condition by id', { [OVERWORLD]: when('minecraft:on_floor' as never, block('sand')) }, NEW],
  ['a block by id', { [OVERWORLD]: { type: 'block', result_state: 'minecraft:sand' } }, NEW],
  ['a block state of 26.3', { [OVERWORLD]: { type: 'block', result_state: { id: 'minecraft:sand' } } }, NEW],
  ['a noise of 26.3', { ...PACK, 'data/mod/worldgen/noise/deep/spots.json': { base_octave: -2 } }, NEW],
  [
    'a rule of 1.18.1',
    {
      [OVERWORLD]: when(
        stoneDepth(0, { secondary_depth_range: undefined, add_surface_secondary_depth: false }),
        block('sand'),
      ),
    },
    /format of Minecraft 1\.18\.1/,
  ],
])('a pack with %s is refused for that', (_, files, cause) => {
  expect(() => read(save('bad.zip', zipped(files)))).toThrow(cause);
});

describe('a zip is refused', () => {
  /** Offsets into an entry of a zip's directory. */
  const [METHOD, UNPACKED_SIZE] = [10, 24];

  /** A zip of one rule whose directory says that `packed` is deflated, and unpacks to `size` bytes. */
  function claiming(packed: Uint8Array, size: number): string {
    const zip = Buffer.from(zipSync({ [OVERWORLD]: packed }, { level: 0 }));
    const entry = zip.lastIndexOf('PK\x01\x02');
    zip.writeUInt16LE(8, entry + METHOD);
    zip.writeUInt32LE(size, entry + UNPACKED_SIZE);
    return save('bomb.zip', zip);
  }

  test('if it is cut short', () => {
    expect(() => read(save('cut.zip', zipped(PACK).subarray(0, 200)))).toThrow('cut.zip: cannot be unzipped');
  });

  test('if it would unpack to more than 64 MiB', () => {
    expect(() => read(claiming(new Uint8Array(100_000), 64 * 2 ** 20 + 1))).toThrow('unpack to more than 64 MiB');
  });

  test('if it understates a size, without being unpacked past it', () => {
    expect(() => read(claiming(deflateSync(strToU8(`[${'0,'.repeat(1e5)}0]`)), 9))).toThrow('column 10: not valid');
    expect(() => read(claiming(new Uint8Array(MAX_DEFLATED_BYTES + 1), 9))).toThrow('more than 512 KiB deflated');
  });

  test('if it has too many entries', () => {
    const one = zipped({ a: '' }, undefined, 0);
    const [start, end] = [one.indexOf('PK\x01\x02'), one.indexOf('PK\x05\x06')];
    const directory = Buffer.alloc((end - start) * (MAX_ZIP_ENTRIES + 1), one.subarray(start, end));
    // Only the 64-bit record at a zip's end, and the locator that points to it, can count past 65,535.
    const ending = Buffer.alloc(76);
    ending.write('PK\x06\x06');
    ending.writeUInt32LE(MAX_ZIP_ENTRIES + 1, 32);
    ending.writeUInt32LE(start, 48);
    ending.write('PK\x06\x07', 56);
    ending.writeUInt32LE(start + directory.length, 64);
    const zip = Buffer.concat([one.subarray(0, start), directory, ending, one.subarray(end)]);
    expect(() => read(save('many.zip', zip))).toThrow('more than 100000 entries');
  });
});

test("a rule has the game's noises, but keeps its stored world in a -v0 env", () => {
  const surfaceRule = spotted('minecraft:ice');
  const withIce = (firstOctave: number, amplitudes: number[]) => ({
    surfaceRule,
    noises: { ice: { firstOctave, amplitudes } },
  });
  const [games, stored] = [withIce(-4, [1, 1, 1, 1]), withIce(-6, [1, 1, 1])];
  expect(new Planet({ surfaceRule }).hash()).toBe(new Planet(games).hash());
  const worldOf = (task: string, planet: object): string => {
    const env = make(task, { planet: { preset: 'pocket', ...planet } });
    env.reset({ seed: 1 });
    return env.planet.hash();
  };
  for (const given of [{ surfaceRule }, { surfaceRule: save('ice.json', surfaceRule) }]) {
    expect(worldOf('Sandbox-v0', given)).toBe(worldOf('Sandbox-v0', stored));
    expect(worldOf('Sandbox-v1', given)).toBe(worldOf('Sandbox-v1', games));
  }
  expect(worldOf('Sandbox-v0', stored)).not.toBe(worldOf('Sandbox-v0', games));
});

test.skipIf(!hasSamples)("the built-in noises are those of the game's files", () => {
  const folders = ['vanilla-1.21.1', 'vinterra'].map(
    (name) => `../shared/samples/surface-rules/${name}/noise/minecraft`,
  );
  const files = folders.flatMap((path) =>
    readdirSync(path).map((file) => [file.replace('.json', ''), join(path, file)]),
  );
  expect(files.length).toBeGreaterThan(15);
  for (const [id, path] of files) expect(GAME_NOISES.get(id) ?? IMPLIED_NOISES.get(id), id).toEqual(readJsonFile(path));
});
