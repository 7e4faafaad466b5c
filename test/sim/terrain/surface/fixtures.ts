/** Short ways to write rules, build chunks and paint them. */
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseJson } from '../../../../sim/input/json.ts';
import { MATERIAL } from '../../../../sim/materials.ts';
import { Palette } from '../../../../sim/palette.ts';
import { SurfacePainter } from '../../../../sim/terrain/surface/painter.ts';
import { compileSurfaceRule } from '../../../../sim/terrain/surface/rule.ts';
import type { Shape } from '../../../../sim/terrain/terrain.ts';

export const EARTH: Shape = { chunksX: 256, chunksZ: 256, height: 256, seaLevel: 63, cloudTop: 200 };

export const block = (name: string) => ({ type: 'minecraft:block', result_state: { Name: `minecraft:${name}` } });
export const sequence = (...rules: object[]) => ({ type: 'minecraft:sequence', sequence: rules });
export const when = (test: object, rule: object) => ({ type: 'minecraft:condition', if_true: test, then_run: rule });
export const not = (invert: object) => ({ type: 'minecraft:not', invert });
export const stoneDepth = (offset: number, fields = {}) => ({
  type: 'minecraft:stone_depth',
  offset,
  add_surface_depth: false,
  secondary_depth_range: 0,
  surface_type: 'floor',
  ...fields,
});
export const yAbove = (anchor: object, fields = {}) => ({
  type: 'minecraft:y_above',
  anchor,
  surface_depth_multiplier: 0,
  add_stone_depth: false,
  ...fields,
});
export const water = (offset: number, fields = {}) => ({
  type: 'minecraft:water',
  offset,
  surface_depth_multiplier: 0,
  add_stone_depth: false,
  ...fields,
});
export const gradient = (trueTo: number, falseFrom: number, name = 'minecraft:test') => ({
  type: 'minecraft:vertical_gradient',
  random_name: name,
  true_at_and_below: { absolute: trueTo },
  false_at_and_above: { absolute: falseFrom },
});

export const range = (from: number, to: number) => Array.from({ length: to - from + 1 }, (_, i) => from + i);
export const COLUMNS = range(0, 255);

/** A column, from the floor up, as runs of a material. */
export type Runs = readonly (readonly [keyof typeof MATERIAL, number])[];

/** `runsAt` is given z * 16 + x. */
export function buildChunk(runsAt: (column: number) => Runs, height = EARTH.height): Uint8Array {
  const blocks = new Uint8Array(height * 256);
  for (const column of COLUMNS) {
    let y = 0;
    for (const [name, count] of runsAt(column)) {
      for (let i = 0; i < count; i++) blocks[y++ * 256 + column] = MATERIAL[name];
    }
  }
  return blocks;
}

/** The y of each column's top stone. */
export function groundOf(blocks: Uint8Array): Uint8Array {
  const ground = new Uint8Array(256);
  for (let cell = 0; cell < blocks.length; cell++) if (blocks[cell] === MATERIAL.stone) ground[cell % 256] = cell >> 8;
  return ground;
}

export interface Setting {
  readonly shape?: Shape;
  readonly noises?: unknown;
  readonly seed?: bigint;
  /** Columns take these in turn. */
  readonly biomes?: readonly string[];
}

/** Returns a function that paints a copy of a chunk. */
export function painterFor(source: unknown, { shape = EARTH, noises, seed = 1n, biomes = ['plains'] }: Setting = {}) {
  const rule = compileSurfaceRule(source, { noises });
  const palette = new Palette(rule.materials);
  const painter = new SurfacePainter(rule, { shape, palette, rock: MATERIAL.stone, biomes });
  painter.reseed(seed);
  const biomeNumbers = Uint8Array.from(COLUMNS, (column) => column % biomes.length);
  return (chunk: Uint8Array, chunkX = 0, chunkZ = 0) => {
    const blocks = chunk.slice();
    painter.paint(chunkX, chunkZ, blocks, biomeNumbers, groundOf(chunk));
    const at = (column: number, y: number) => palette.get(blocks[y * 256 + column]).name;
    const heightsOf = (name: string, column = 0) =>
      range(0, blocks.length / 256 - 1).filter((y) => at(column, y) === name);
    return { blocks, at, heightsOf };
  };
}

const SAMPLES = fileURLToPath(new URL('../../../../../shared/samples/surface-rules', import.meta.url));
export const hasSamples = existsSync(SAMPLES);

export const readSample = (path: string) => parseJson(readFileSync(join(SAMPLES, path)), path);

export function sampleRuleFiles(): string[] {
  if (!hasSamples) return [];
  const paths = readdirSync(SAMPLES, { recursive: true, encoding: 'utf8' }).map((path) => path.replaceAll('\\', '/'));
  return paths.filter((path) => path.endsWith('.json') && !path.includes('/noise/')).sort();
}

export function vanillaNoises(): Record<string, unknown> {
  const folder = 'vanilla-1.21.1/noise/minecraft';
  const files = readdirSync(join(SAMPLES, folder));
  return Object.fromEntries(
    files.map((file) => [`minecraft:${basename(file, '.json')}`, readSample(join(folder, file))]),
  );
}
