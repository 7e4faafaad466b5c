/** What `microplanet generate` does, once its options are checked. */

import { join } from 'node:path';
import { readPlanetFiles } from '../../../env/node/option-files.ts';
import { CHUNK_SIDE } from '../../../sim/blocks/word.ts';
import { parseSeed } from '../../../sim/random.ts';
import { createTerrain, type TerrainOptions } from '../../../sim/terrain/index.ts';
import { compileOres } from '../../../sim/terrain/ores/table.ts';
import type { Terrain } from '../../../sim/terrain/terrain.ts';
import { progressBar } from '../../cli/shared.ts';
import { checkOutputFolder, writeOutputFolder } from '../../outputs.ts';
import { rasterise } from '../rasterise.ts';
import { type Census, spreadChunks, takeCensus } from './census.ts';
import { areaAround, drawAbove, drawSection } from './maps.ts';
import { drawOreChart } from './ore-chart.ts';

export interface Request extends Pick<TerrainOptions, 'preset' | 'size' | 'height'> {
  readonly seed: string;
  readonly chunks: number;
  // Paths.
  readonly surfaceRule?: string;
  readonly noises?: string;
  readonly ores?: string;
  readonly out?: string;
  readonly force?: boolean;
  /** The block at the centre of the maps, and their width in chunks. */
  readonly at?: readonly [number, number];
  readonly span?: number;
}

export interface Report extends Omit<Census, 'byHeight'> {
  readonly pictures: readonly string[];
}

const PICTURES = ['above.png', 'section.png', 'ores.png'] as const;

/** A longer section would be too thin to read. */
const LONGEST_SECTION = 64;

function withProgress<T>(total: number, label: string, work: (onChunk: () => void) => T): T {
  const bar = progressBar(total, label);
  try {
    return work(() => bar.increment());
  } finally {
    bar.stop();
  }
}

function drawPictures(terrain: Terrain, census: Census, ores: readonly string[], request: Request) {
  const { chunksX, chunksZ } = terrain.shape;
  const { at = [(chunksX * CHUNK_SIDE) / 2, (chunksZ * CHUNK_SIDE) / 2], span = Math.max(chunksX, chunksZ) } = request;
  const area = areaAround(terrain, ...at, span);
  return {
    'above.png': withProgress(area.chunksX * area.chunksZ, 'map', (onChunk) => drawAbove(terrain, area, onChunk)).png(),
    'section.png': drawSection(terrain, areaAround(terrain, ...at, Math.min(span, LONGEST_SECTION)), at[1]).png(),
    'ores.png': rasterise(drawOreChart(census, ores, terrain.palette)),
  } satisfies Record<(typeof PICTURES)[number], Uint8Array>;
}

export function generate(request: Request): Report {
  const { preset, size, height, out, force } = request;
  if (out !== undefined) checkOutputFolder(out, PICTURES, force);
  const seed = parseSeed(request.seed);
  const paths = { surfaceRule: request.surfaceRule, noises: request.noises, ores: request.ores };
  const { surfaceRule, noises, ores } = readPlanetFiles<TerrainOptions>({ preset, ...paths });
  const terrain = createTerrain({ preset, size, height, surfaceRule, noises, ores }, paths);
  terrain.reseed(seed);

  const places = spreadChunks(terrain.shape, request.chunks);
  const census = withProgress(places.length, 'chunks', (onChunk) => takeCensus(terrain, places, onChunk));
  const pictures = out === undefined ? [] : PICTURES.map((name) => join(out, name));
  if (out !== undefined) {
    const charted = ores ? compileOres(ores).materials : Object.keys(census.blocks).filter((id) => id.endsWith('_ore'));
    const drawn = drawPictures(terrain, census, charted, request);
    writeOutputFolder(out, new Map(PICTURES.map((name) => [name, drawn[name]])), force);
  }
  return { chunks: census.chunks, blocks: census.blocks, biomes: census.biomes, hash: census.hash, pictures };
}

export function describeReport({ chunks, blocks, biomes, hash, pictures }: Report): string {
  const width = Math.max(...Object.keys(blocks).map((name) => name.length));
  const row = (name: string, count: string, each: string): string =>
    `${name.padEnd(width)} ${count.padStart(14)} ${each.padStart(10)}`;
  return [
    row('block', 'count', 'per chunk'),
    ...Object.entries(blocks).map(([name, count]) =>
      row(name, count.toLocaleString('en'), (count / chunks).toFixed(2)),
    ),
    '',
    `chunks  ${chunks}: ${Object.entries(biomes)
      .map(([name, count]) => `${count} ${name}`)
      .join(', ')}`,
    `hash    ${hash}`,
    pictures.length > 0 ? `wrote   ${pictures.join(', ')}` : 'Add --out FOLDER for a map, a section and ore by height.',
  ].join('\n');
}
