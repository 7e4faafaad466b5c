/** Small maps drawn as text, and the real ones that lie outside the repository. */
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { type MapSource, raiseDrawing, readDrawing } from '../../../sim/rpg-maker/raised-map.ts';
import { REGION_LAYER, RpgMap } from '../../../sim/rpg-maker/rpg-map.ts';

export const tileOfKind = (kind: number): number => 2048 + 48 * kind;
const [GRASS, SEA] = [tileOfKind(16), tileOfKind(0)];

/** Tiles from the bottom layer up. A digit is grass in that region. */
const TILES: Record<string, number[]> = {
  ' ': [],
  '.': [GRASS],
  '~': [SEA],
  w: [tileOfKind(1)],
  '#': [tileOfKind(80)],
  '^': [tileOfKind(48)],
  T: [GRASS, 0, 1],
  '*': [GRASS, 0, 2],
  '=': [SEA, 0, 3],
  H: [tileOfKind(88), 0, 4],
  '!': [GRASS, 0, 5],
  t: [GRASS, 0, 6],
  _: [GRASS, 0, 7],
  '<': [GRASS, 0, 8],
};

const flags = [0x10, 0xf, 0x1f, 0, 0x26, 0x100, 0x3000, 0x1, 0x2];
for (const kind of [0, 48, 88]) for (let shape = 0; shape < 48; shape++) flags[tileOfKind(kind) + shape] = 0xf;
/**
 * T blocks, * is a star, = bridges, H is a ladder, ! damages, t has tag 3, _ closes its south side and < its west,
 * w is water that can be waded, and # is a wall top that a character could walk on.
 */
export const TILESETS = [null, { id: 1, flags: Array.from(flags, (flag) => flag ?? null) }];

export function draw(rows: readonly string[], fields: object = {}): Record<string, unknown> {
  const map = new RpgMap({ width: rows[0].length, height: rows.length, data: [], ...fields });
  for (const [x, y] of map.cells()) {
    const letter = rows[y][x];
    for (const [layer, tile] of (TILES[letter] ?? [GRASS]).entries()) map.set(x, y, layer, tile);
    map.set(x, y, REGION_LAYER, Number(letter) || 0);
  }
  return map.toJSON();
}

export const raise = (source: MapSource) => raiseDrawing(readDrawing(source));

const SAMPLE_FOLDER = join(import.meta.dirname, '../../../../shared/samples/rpgmaker');
export const SAMPLES = existsSync(SAMPLE_FOLDER)
  ? readdirSync(SAMPLE_FOLDER, { recursive: true, encoding: 'utf8' })
      .filter((file) => /Map\d+\.json$/.test(file))
      .sort()
      .map((file) => ({ file, path: join(SAMPLE_FOLDER, file) }))
  : [];
if (SAMPLES.length === 0) console.warn(`No maps in ${SAMPLE_FOLDER}: skipping the tests on real maps.`);
