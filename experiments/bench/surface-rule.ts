/** Surface rules: the game's overworld rule beside deepslate, and a small rule at the size of a pocket world. */
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { InputError } from '../../sim/input/errors.ts';
import { parseJson } from '../../sim/input/json.ts';
import { MATERIAL, MATERIALS } from '../../sim/materials.ts';
import { Palette } from '../../sim/palette.ts';
import { SurfacePainter } from '../../sim/terrain/surface/painter.ts';
import { compileSurfaceRule, type SurfaceRule } from '../../sim/terrain/surface/rule.ts';
import type { Shape } from '../../sim/terrain/terrain.ts';
import type { Benchmark } from './measure.ts';

/** The game's files are not ours to ship. Relative to the working directory. */
const VANILLA = '../shared/samples/surface-rules/vanilla-1.21.1';
const BIOMES = ['plains', 'desert', 'badlands', 'windswept_hills', 'snowy_plains', 'ocean', 'frozen_ocean', 'forest'];
const EARTH: Shape = { chunksX: 256, chunksZ: 256, height: 256, seaLevel: 63, cloudTop: 200 };
const POCKET: Shape = { chunksX: 2, chunksZ: 2, height: 64, seaLevel: 20, cloudTop: 56 };
const COLUMNS = 256;

interface Coast {
  readonly blocks: Uint8Array;
  readonly ground: Uint8Array;
}

/** A chunk that rises eastward out of the sea, over a cave. Every row is alike, as deepslate does only the first. */
function coast({ height, seaLevel }: Shape): Coast {
  const ground = Uint8Array.from({ length: COLUMNS }, (_, column) => seaLevel - 10 + 2 * (column % 16));
  const blocks = Uint8Array.from({ length: COLUMNS * height }, (_, cell) => {
    const y = Math.floor(cell / COLUMNS);
    if (y > ground[cell % COLUMNS]) return y < seaLevel ? MATERIAL.water : MATERIAL.air;
    return y >= 8 && y < 11 && cell % 16 > 8 ? MATERIAL.air : MATERIAL.stone;
  });
  return { blocks, ground };
}

/** Two biomes meet in every chunk. */
const biomeOf = (chunk: number, x: number): number => (chunk + (x % 2)) % BIOMES.length;

/** Returns a function that paints a fresh copy of the coast at each of the first `chunks` places of a new world. */
function worldPainter(rule: SurfaceRule, shape: Shape, chunks: number): () => void {
  const { blocks, ground } = coast(shape);
  const palette = new Palette(rule.materials);
  const painter = new SurfacePainter(rule, { shape, palette, rock: MATERIAL.stone, biomes: BIOMES });
  const biomes = Array.from({ length: chunks }, (_, chunk) => ground.map((_, column) => biomeOf(chunk, column)));
  const copy = blocks.slice();
  let seed = 0n;
  return () => {
    painter.reseed(seed++);
    for (let chunk = 0; chunk < chunks; chunk++) {
      copy.set(blocks);
      painter.paint(chunk % shape.chunksX, Math.floor(chunk / shape.chunksX), copy, biomes[chunk], ground);
    }
  };
}

/**
 * Returns a function that runs deepslate over one row of the coast for each biome. It is spared the writes and
 * the search for the preliminary surface, and it skips noise thresholds and bands, so the ratio errs in its favour.
 */
async function deepslatePainter(ruleJson: unknown): Promise<() => void> {
  const deepslate = await import('deepslate');
  const { BlockState, Chunk, NoiseSettings, SurfaceSystem } = deepslate;
  const { blocks } = coast(EARTH);
  const chunk = new Chunk(0, EARTH.height, [0, 0]);
  for (let y = 0; y < EARTH.height; y++) {
    for (let x = 0; x < 16; x++) {
      const { name } = MATERIALS[blocks[y * COLUMNS + x]];
      chunk.setBlockState([x, y, 0], name === 'water' ? BlockState.WATER : new BlockState(name));
    }
  }
  chunk.setBlockState = () => {};
  const system = new SurfaceSystem(deepslate.SurfaceRule.fromJson(ruleJson), BlockState.STONE, 1n);
  const noiseChunk = { getPreliminarySurfaceLevel: () => EARTH.seaLevel + 5 } as never;
  const settings = NoiseSettings.create({ minY: 0, height: EARTH.height });
  const ids = BIOMES.map((biome) => `minecraft:${biome}`);
  return () => {
    for (const first of ids.keys()) system.buildSurface(chunk, noiseChunk, settings, ([x]) => ids[biomeOf(first, x)]);
  };
}

const readVanilla = (path: string): unknown => parseJson(readFileSync(join(VANILLA, path)), path);

export const vanillaSurfaceRule: Benchmark = async () => {
  if (!existsSync(VANILLA)) {
    throw new InputError(
      `put Minecraft 1.21.1's noise_settings/overworld.json and noise/minecraft/*.json in ${VANILLA}`,
    );
  }
  const settings = readVanilla('noise_settings/overworld.json') as { surface_rule: unknown };
  const files = readdirSync(join(VANILLA, 'noise/minecraft'));
  const noises = Object.fromEntries(
    files.map((file) => [basename(file, '.json'), readVanilla(`noise/minecraft/${file}`)]),
  );
  const chunks = 8 * BIOMES.length;
  const ours = worldPainter(compileSurfaceRule(settings, { noises }), EARTH, chunks);
  const theirs = await deepslatePainter(settings.surface_rule);
  return (stopwatch) => [
    {
      key: 'surface-deepslate',
      label: 'vanilla overworld surface rule, deepslate 0.23.6',
      unit: 'columns/s',
      value: stopwatch.rate(() => {
        theirs();
        return 16 * BIOMES.length;
      }),
    },
    {
      key: 'surface-vanilla',
      label: 'vanilla overworld surface rule',
      unit: 'columns/s',
      value: stopwatch.rate(() => {
        ours();
        return COLUMNS * chunks;
      }),
      per: 'surface-deepslate',
      atLeast: 40,
    },
  ];
};

const block = (Name: string) => ({ type: 'block', result_state: { Name } });
const when = (if_true: object, ...sequence: object[]) => ({
  type: 'condition',
  if_true,
  then_run: { type: 'sequence', sequence },
});
const floor = (add_surface_depth: boolean) => ({
  type: 'stone_depth',
  offset: 0,
  add_surface_depth,
  secondary_depth_range: 0,
  surface_type: 'floor',
});

/** Bedrock, then a layer of soil as thick as the surface depth: sand in deserts, and turf where it is dry. */
const SIMPLE_RULE = {
  type: 'sequence',
  sequence: [
    when(
      {
        type: 'vertical_gradient',
        random_name: 'floor',
        true_at_and_below: { above_bottom: 0 },
        false_at_and_above: { above_bottom: 3 },
      },
      block('bedrock'),
    ),
    when(
      floor(true),
      when({ type: 'biome', biome_is: ['desert'] }, block('sand')),
      when(
        floor(false),
        when({ type: 'water', offset: 0, surface_depth_multiplier: 0, add_stone_depth: false }, block('grass_block')),
      ),
      block('dirt'),
    ),
  ],
};

export const simpleSurfaceRule: Benchmark = () => {
  const paintWorld = worldPainter(compileSurfaceRule(SIMPLE_RULE), POCKET, POCKET.chunksX * POCKET.chunksZ);
  const worlds = 100;
  return (stopwatch) => {
    const rate = stopwatch.rate(() => {
      for (let i = 0; i < worlds; i++) paintWorld();
      return worlds;
    });
    return [
      { key: 'surface-pocket', label: 'a simple surface rule on a `pocket` world', unit: 'µs', value: 1e6 / rate },
    ];
  };
};
