import { afterEach, describe, expect, test, vi } from 'vitest';
import { InputError } from '../../../../sim/input/errors.ts';
import { parseJson } from '../../../../sim/input/json.ts';
import { MATERIAL } from '../../../../sim/materials.ts';
import { makeBands } from '../../../../sim/terrain/surface/bands.ts';
import { compileSurfaceRule } from '../../../../sim/terrain/surface/rule.ts';
import {
  block,
  buildChunk,
  COLUMNS,
  EARTH,
  gradient,
  not,
  painterFor,
  range,
  sequence,
  stoneDepth,
  when,
  yAbove,
} from './fixtures.ts';

const TURF = sequence(when(stoneDepth(0), block('grass_block')), when(stoneDepth(2), block('dirt')));
const topOf = (column: number) => 40 + (column % 23);
const hills = buildChunk((column) => [
  ['stone', topOf(column) + 1],
  ['water', 50 - topOf(column)],
]);
const flat = buildChunk(() => [['stone', 60]], 64);

afterEach(() => vi.restoreAllMocks());

describe('rules', () => {
  test('a lone block replaces all rock and nothing else', () => {
    const expected = hills.map((material) => (material === MATERIAL.stone ? MATERIAL.dirt : material));
    expect(Buffer.compare(painterFor(block('dirt'))(hills).blocks, expected)).toBe(0);
  });
  test('the first result wins: one grass over two dirt', () => {
    const { heightsOf } = painterFor(TURF)(hills);
    for (const column of COLUMNS) {
      expect(heightsOf('grass_block', column)).toEqual([topOf(column)]);
      expect(heightsOf('dirt', column)).toEqual([topOf(column) - 2, topOf(column) - 1]);
    }
  });
  test('a sequence goes on when a passed condition gives nothing', () => {
    const { heightsOf } = painterFor(
      sequence(when(stoneDepth(5), sequence()), when(stoneDepth(5), TURF), block('sand')),
    )(flat);
    expect(heightsOf('sand')).toEqual(range(0, 56));
  });
  test('stone and air are results too, and written air makes no new surface', () => {
    const rule = sequence(when(stoneDepth(0), block('air')), when(stoneDepth(1), block('stone')), TURF);
    const { at } = painterFor(rule)(flat);
    expect([59, 58, 57, 56].map((y) => at(0, y))).toEqual(['air', 'stone', 'dirt', 'stone']);
  });
  test('conditions nest as deep as a file may', () => {
    const wrap = (levels: number) =>
      range(1, levels).reduce<object>((rule) => when(stoneDepth(0), rule), block('dirt'));
    expect(painterFor(parseJson(JSON.stringify(wrap(254)), 'deep.json'))(flat).heightsOf('dirt')).toEqual([59]);
    expect(() => compileSurfaceRule(wrap(255))).toThrow(/then_run.*nested more than 256/);
  });
  test('a chunk depends on its seed and place, not on what was painted before', () => {
    const rule = sequence(
      when(gradient(0, 60), { type: 'bandlands' }),
      when(stoneDepth(0, { add_surface_depth: true }), block('sand')),
    );
    const paint = painterFor(rule);
    const first = paint(flat, 3, 4).blocks;
    expect(paint(flat, 4, 3).blocks).not.toEqual(first);
    expect(painterFor(rule, { seed: 2n })(flat, 3, 4).blocks).not.toEqual(first);
    painterFor(TURF)(hills);
    expect(paint(flat, 3, 4).blocks).toEqual(first);
  });
});

describe('bandlands', () => {
  test('has all seven colours, with white bands 4 to 19 apart from the first', () => {
    for (const seed of range(1, 50)) {
      const bands = makeBands(BigInt(seed));
      const whites = range(0, 191).filter((band) => bands[band] === MATERIAL.white_terracotta);
      const gaps = whites.slice(1).map((band, i) => band - whites[i]);
      expect(new Set(bands).size).toBe(7);
      expect(whites[0]).toBe(0);
      expect(gaps.filter((gap) => gap < 4 || gap > 19)).toEqual([]);
      expect(range(9, 15)).toContain(whites.length);
    }
  });
  test('repeats every 192 layers, shifted by a noise', () => {
    const bands = makeBands(1n);
    const solid = buildChunk(() => [['stone', 256]]);
    const paint = painterFor({ type: 'bandlands' });
    const shifts = range(0, 29).map((i) => {
      const { blocks } = paint(solid, i * 8);
      return range(-5, 5).find((shift) =>
        range(0, 255).every((y) => blocks[y * 256] === bands[(y + shift + 192) % 192]),
      );
    });
    expect(shifts).not.toContain(undefined);
    expect(shifts).toEqual(expect.arrayContaining([-1, 0, 1]));
  });
});

describe('noise settings files', () => {
  const shape = { ...EARTH, height: 64, seaLevel: 20 };
  const lowestDirt = (settings: object, anchor: object) =>
    painterFor(
      { ...settings, surface_rule: when(yAbove(anchor), block('dirt')) },
      { shape },
    )(flat).heightsOf('dirt')[0];
  test("the file's sea level meets the planet's", () => {
    const overworld = { sea_level: 63, noise: { min_y: -64, height: 384 } };
    expect(lowestDirt(overworld, { absolute: 65 })).toBe(22);
    expect(lowestDirt(overworld, { above_bottom: 5 })).toBe(5);
    expect(lowestDirt(overworld, { below_top: 5 })).toBe(58);
  });
  test('with no sea, the floors meet', () => {
    expect(lowestDirt({ sea_level: -64, noise: { min_y: -32 } }, { absolute: 0 })).toBe(32);
  });
  test('default_block takes the rock that no rule claims', () => {
    const { heightsOf } = painterFor({ default_block: { Name: 'minecraft:basalt' }, surface_rule: TURF })(flat);
    expect(heightsOf('basalt')).toEqual(range(0, 56));
  });
});

describe('what a file leaves open', () => {
  test('unknown blocks, noises and tags are listed in one warning, shown once', () => {
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
    const noise = { type: 'noise_threshold', noise: 'mod:dunes', min_threshold: -9, max_threshold: 9 };
    const rule = sequence(
      when({ type: 'biome', biome_is: '#mod:dry' }, block('tuff')),
      when(noise, { type: 'block', result_state: { Name: 'mod:dust', Properties: { age: '1' } }, note: 'ignored' }),
    );
    compileSurfaceRule(rule);
    expect(painterFor(rule)(flat).at(0, 0)).toBe('mod:dust');
    expect(warn.mock.calls).toEqual([
      [expect.stringMatching(/materials: mod:dust, tuff; .*: mod:dunes; .*: #mod:dry$/)],
    ]);
  });
  test('a listener takes the warning in place of the console, every time', () => {
    const warn = vi.spyOn(console, 'warn');
    const onWarning = vi.fn();
    for (const rule of [block('tuff'), block('tuff'), TURF]) compileSurfaceRule(rule, { onWarning });
    expect(onWarning).toHaveBeenCalledTimes(2);
    expect(warn).not.toHaveBeenCalled();
  });
});

describe('refusals name the place', () => {
  test.each([
    [
      sequence(TURF, { type: 'lithostitched:bandlands' }),
      'sequence[1].type: unknown rule type "lithostitched:bandlands"',
    ],
    [
      { surface_rule: when(not({ type: 'slope' }), TURF) },
      'surface_rule.if_true.invert.type: unknown condition type "slope"',
    ],
    [{ type: 'constructor' }, 'type: unknown rule type "constructor"'],
    [when(stoneDepth(0, { offset: undefined }), TURF), 'if_true.offset: this field is missing'],
    [{ type: 'condition', if_true: stoneDepth(0) }, 'then_run: this field is missing'],
    [when({ type: 'biome' }, TURF), 'if_true.biome_is: this field is missing'],
    [when(stoneDepth(0, { surface_type: undefined }), TURF), 'if_true.surface_type: this field is missing'],
    [{ type: 'block', result_state: {} }, 'result_state.Name: this field is missing'],
    [{ sea_level: 63 }, 'surface_rule: this field is missing'],
    [{}, 'type: this field is missing'],
    [when(stoneDepth(0.5), TURF), 'if_true.offset: Invalid input: expected int'],
    [when(yAbove({ absolute: 1, below_top: 1 }), TURF), 'if_true.anchor: an anchor has exactly one'],
    [
      when(yAbove({ absolute: 1 }, { surface_depth_multiplier: 21 }), TURF),
      'if_true.surface_depth_multiplier: Too big',
    ],
    [block('Red Sand'), 'result_state.Name: expected an id'],
    [{ material_rule: 'minecraft:overworld' }, 'material_rule: this is the format of Minecraft 26.3'],
    [[], 'Invalid input: expected object'],
  ])('%#', (source, message) => {
    const compile = () => compileSurfaceRule(source, { name: 'a.json' });
    expect(compile).toThrow(InputError);
    expect(compile).toThrow(`a.json: ${message}`);
  });
  test('in noise parameters too', () => {
    const noises = { surface: { amplitudes: [1] } };
    expect(() => compileSurfaceRule(TURF, { noises })).toThrow('noises: surface.firstOctave: this field is missing');
  });
});
