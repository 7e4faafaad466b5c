/** A planet from above, and cut through. */

import { blend } from '../../../env/render/canvas.ts';
import { wrap } from '../../../sim/blocks/focus.ts';
import { CHUNK_SIDE, cellIndex, LAYER_CELLS, materialOf } from '../../../sim/blocks/word.ts';
import { MATERIAL } from '../../../sim/materials.ts';
import { clamp } from '../../../sim/terrain/curves.ts';
import type { Terrain } from '../../../sim/terrain/terrain.ts';
import { Picture } from './picture.ts';

/** A rectangle of chunks. It may cross the seam. */
export interface Area {
  readonly west: number;
  readonly north: number;
  readonly chunksX: number;
  readonly chunksZ: number;
}

/** The longest side of a map, in pixels. */
const MAP_SIDE = 1024;
const DEEP_WATER = 0x12336e;
/** Blocks of water through which the bed still shows, and at which the blue is darkest. */
const SHALLOWS = 5;
const ABYSS = 24;
const CAVE = 0x14141c;

/** The square of up to `side` chunks a side that is centred on a block. */
export function areaAround({ shape }: Terrain, x: number, z: number, side: number): Area {
  const chunksX = Math.min(side, shape.chunksX);
  const chunksZ = Math.min(side, shape.chunksZ);
  const west = Math.round(x / CHUNK_SIDE - chunksX / 2);
  return { west, north: Math.round(z / CHUNK_SIDE - chunksZ / 2), chunksX, chunksZ };
}

function generateAt(terrain: Terrain, chunkX: number, chunkZ: number, words: Uint32Array): void {
  terrain.generate(wrap(chunkX, terrain.shape.chunksX), wrap(chunkZ, terrain.shape.chunksZ), words);
}

/** The colour of a column from above, and the height of what is seen. */
function lookDown({ palette }: Terrain, words: Uint32Array, column: number): { colour: number; y: number } {
  let cell = words.length - LAYER_CELLS + column;
  while (cell >= LAYER_CELLS && materialOf(words[cell]) === MATERIAL.air) cell -= LAYER_CELLS;
  const y = Math.floor(cell / LAYER_CELLS);
  let depth = 0;
  for (; cell >= LAYER_CELLS && materialOf(words[cell]) === MATERIAL.water; cell -= LAYER_CELLS) depth++;
  const { colour } = palette.get(materialOf(words[cell]));
  if (depth === 0) return { colour, y };
  const water = blend(palette.get(MATERIAL.water).colour, DEEP_WATER, Math.min(depth / ABYSS, 1));
  return { colour: blend(colour, water, Math.min(0.7 + (0.3 * depth) / SHALLOWS, 1)), y };
}

/** North is up, and the light comes from the north-west. */
export function drawAbove(terrain: Terrain, area: Area, onChunk: () => void): Picture {
  const blocks = Math.max(area.chunksX, area.chunksZ) * CHUNK_SIDE;
  const zoom = Math.max(1, Math.floor(MAP_SIDE / blocks));
  const stride = 2 ** Math.max(0, Math.ceil(Math.log2(blocks / MAP_SIDE)));
  const width = (area.chunksX * CHUNK_SIDE) / stride;
  const depth = (area.chunksZ * CHUNK_SIDE) / stride;
  const picture = new Picture(width * zoom, depth * zoom);
  const heights = new Uint8Array(width * depth);
  const words = new Uint32Array(terrain.shape.height * LAYER_CELLS);
  for (let chunk = 0; chunk < area.chunksX * area.chunksZ; chunk++) {
    const chunkX = chunk % area.chunksX;
    const chunkZ = Math.floor(chunk / area.chunksX);
    generateAt(terrain, area.west + chunkX, area.north + chunkZ, words);
    for (let z = 0; z < CHUNK_SIDE; z += stride) {
      for (let x = 0; x < CHUNK_SIDE; x += stride) {
        const { colour, y } = lookDown(terrain, words, cellIndex(x, 0, z));
        const left = (chunkX * CHUNK_SIDE + x) / stride;
        const top = (chunkZ * CHUNK_SIDE + z) / stride;
        const at = top * width + left;
        heights[at] = y;
        const rise = (left > 0 ? y - heights[at - 1] : 0) + (top > 0 ? y - heights[at - width] : 0);
        const light = clamp((0.09 * rise) / Math.sqrt(stride), -0.45, 0.3);
        picture.fill(left * zoom, top * zoom, zoom, zoom, blend(colour, light > 0 ? 0xffffff : 0, Math.abs(light)));
      }
    }
    onChunk();
  }
  return picture;
}

/** The slice from west to east at one z, seen from the south. Air under a roof is dark. */
export function drawSection(terrain: Terrain, { west, chunksX }: Area, z: number): Picture {
  const { height, chunksZ } = terrain.shape;
  const zoom = Math.max(1, Math.floor(MAP_SIDE / Math.max(chunksX * CHUNK_SIDE, height)));
  const picture = new Picture(chunksX * CHUNK_SIDE * zoom, height * zoom);
  const words = new Uint32Array(height * LAYER_CELLS);
  const row = wrap(z, chunksZ * CHUNK_SIDE);
  for (let chunkX = 0; chunkX < chunksX; chunkX++) {
    generateAt(terrain, west + chunkX, Math.floor(row / CHUNK_SIDE), words);
    for (let x = 0; x < CHUNK_SIDE; x++) {
      let isRoofed = false;
      for (let y = height - 1; y >= 0; y--) {
        const material = materialOf(words[cellIndex(x, y, row % CHUNK_SIDE)]);
        const { colour, insulates } = terrain.palette.get(material);
        isRoofed ||= material > MATERIAL.ice && !insulates;
        const shown = isRoofed && material === MATERIAL.air ? CAVE : colour;
        picture.fill((chunkX * CHUNK_SIDE + x) * zoom, (height - 1 - y) * zoom, zoom, zoom, shown);
      }
    }
  }
  return picture;
}
