/**
 * deepslate as a second opinion, one block at a time. Its own scan and noise differ from the game's, so a plain
 * scan written here gives it the context, with the surface depth and the secondary noise held at known values.
 */
import { type SurfaceContext, SurfaceRule } from 'deepslate';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { MATERIAL } from '../../../../sim/materials.ts';
import { Random } from '../../../../sim/random.ts';
import { BLOCK_ALIASES, plainId } from '../../../../sim/terrain/surface/vanilla.ts';
import { sized } from '../../sizes.ts';
import {
  block,
  buildChunk,
  COLUMNS,
  EARTH,
  gradient,
  groundOf,
  hasSamples,
  not,
  painterFor,
  range,
  readSample,
  sampleRuleFiles,
  sequence,
  stoneDepth,
  water,
  when,
  yAbove,
} from './fixtures.ts';

const HEIGHT = 96;
const BIOMES = ['plains', 'desert', 'badlands', 'frozen_ocean', 'windswept_hills', 'soul_sand_valley', 'swamp'];
const shape = { ...EARTH, height: HEIGHT };
/** Silent, so that the secondary term is half its range. */
const noises = { surface_secondary: { firstOctave: 0, amplitudes: [0] } };

const random = new Random(1n, 'columns');
const MIX = ['stone', 'stone', 'stone', 'stone', 'air', 'air', 'water', 'lava', 'granite'] as const;
const chunk = buildChunk(() => range(1, 14).map(() => [random.pick(MIX), random.between(1, 11)]), HEIGHT);
const ground = groundOf(chunk);
const depthProbe = painterFor(when(stoneDepth(4, { add_surface_depth: true }), block('dirt')))(
  buildChunk(() => [['stone', 16]]),
);
const surfaceDepths = COLUMNS.map((column) => depthProbe.heightsOf('dirt', column).length - 5);

const isOpen = (material: number) => [MATERIAL.air, MATERIAL.water, MATERIAL.lava].includes(material);

/** What deepslate needs to know about each stone block. */
const contexts = COLUMNS.flatMap((column) => {
  const found = [];
  let above = 0;
  let waterHeight = Number.MIN_SAFE_INTEGER;
  for (let y = HEIGHT - 1; y >= 0; y--) {
    const material = chunk[y * 256 + column];
    if (material === MATERIAL.air) [above, waterHeight] = [0, Number.MIN_SAFE_INTEGER];
    else if (isOpen(material)) waterHeight = Math.max(waterHeight, y + 1);
    else above++;
    if (material !== MATERIAL.stone) continue;
    let below = 1;
    while (below <= y && !isOpen(chunk[(y - below) * 256 + column])) below++;
    found.push({
      column,
      blockY: y,
      stoneDepthAbove: above,
      stoneDepthBelow: below,
      waterHeight,
      surfaceDepth: surfaceDepths[column],
      context: { minY: 0, height: HEIGHT },
      biome: () => `minecraft:${BIOMES[column % BIOMES.length]}`,
      surfaceSecondary: () => 0,
      minSurfaceLevel: () => ground[column] + surfaceDepths[column] - 8,
    });
  }
  return found;
});

function expectAgreement(rule: object): void {
  // deepslate reads `add_stone_depth` under the wrong name.
  const theirs = SurfaceRule.fromJson(
    JSON.parse(JSON.stringify(rule).replaceAll('add_stone_depth', 'add_surface_depth')),
  );
  const { at } = painterFor(rule, { shape, noises, biomes: BIOMES })(chunk);
  const disagreement = contexts.find((context) => {
    const state = theirs(context as unknown as SurfaceContext)(0, context.blockY, 0);
    const name = plainId(state?.getName().toString() ?? 'stone');
    return at(context.column, context.blockY) !== (BLOCK_ALIASES.get(name) ?? name);
  });
  expect(disagreement).toBeUndefined();
}

const between = (min: number, max: number) => fc.integer({ min, max });
const anchors = fc
  .tuple(fc.constantFrom('absolute', 'above_bottom', 'below_top'), between(-5, 100))
  .map(([key, y]) => ({ [key]: y }));
const depthFields = fc.record({ surface_depth_multiplier: between(-20, 20), add_stone_depth: fc.boolean() });
const stoneFields = fc.record({
  add_surface_depth: fc.boolean(),
  secondary_depth_range: between(0, 9),
  surface_type: fc.constantFrom('floor', 'ceiling'),
});
const conditions = fc.oneof(
  fc.tuple(anchors, depthFields).map((fields) => yAbove(...fields)),
  fc.tuple(between(-12, 3), depthFields).map((fields) => water(...fields)),
  fc.tuple(between(-3, 6), stoneFields).map((fields) => stoneDepth(...fields)),
  fc.tuple(between(0, 95), between(-5, 1)).map(([y, width]) => gradient(y, y + width)),
  fc.subarray(BIOMES).map((biomes) => ({ type: 'biome', biome_is: biomes.map((id) => `minecraft:${id}`) })),
  fc.constant({ type: 'above_preliminary_surface' }),
);

function rules(levels: number): fc.Arbitrary<object> {
  if (levels === 0) return fc.constantFrom('dirt', 'sand', 'gravel', 'clay', 'air', 'water', 'stone').map(block);
  const branch = fc
    .tuple(conditions, fc.boolean(), rules(levels - 1))
    .map(([condition, inverted, rule]) => when(inverted ? not(condition) : condition, rule));
  return fc.array(branch, { minLength: 1, maxLength: 4 }).map((branches) => sequence(...branches));
}

test('random rules agree at every block', () => {
  expect(contexts.length).toBeGreaterThan(5000);
  fc.assert(fc.property(between(1, 3).chain(rules), expectAgreement), { seed: 3, numRuns: sized(30, 300) });
});

/** Swaps what deepslate lacks, or draws differently, for something that both do exactly. */
function faithfulPart(_key: string, node: { type?: string; [field: string]: unknown }): unknown {
  const type = typeof node?.type === 'string' ? plainId(node.type) : '';
  if (type === 'bandlands') return block('terracotta');
  if (type === 'vertical_gradient') return { ...node, false_at_and_above: node.true_at_and_below };
  if (type === 'biome')
    return { type, biome_is: [node.biome_is].flat().map((id) => `minecraft:${plainId(String(id))}`) };
  return ['noise_threshold', 'hole', 'steep', 'temperature'].includes(type) ? water(-2) : node;
}

test.skipIf(!hasSamples).each(sampleRuleFiles().filter((path) => path.includes('/noise_settings/')))(
  '%s agrees at every block',
  (path) => {
    vi.spyOn(console, 'warn').mockImplementation(() => {});
    const { surface_rule } = readSample(path) as { surface_rule: object };
    expectAgreement(JSON.parse(JSON.stringify(surface_rule), faithfulPart));
  },
);
