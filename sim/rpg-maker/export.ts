/** Writes an area of a planet as an RPG Maker map, with the legend that raises it again. */
import { z } from 'zod';
import { CELSIUS } from '../blocks/temperature.ts';
import { FULL_LEVEL, hasLevels, isGas } from '../blocks/word.ts';
import { parseInput } from '../input/errors.ts';
import { MATERIAL } from '../materials.ts';
import type { Palette } from '../palette.ts';
import type { Planet } from '../planet.ts';
import { isLiquid, LEGEND_VERSION, type Legend, type Rule } from './legend.ts';
import { MAX_MAP_SIDE, REGION_LAYER, RpgMap, SHADOW_LAYER } from './rpg-map.ts';
import { autotile } from './tiles.ts';

const sideError = `must be a whole number from 1 to ${MAX_MAP_SIDE}, the longest side of a map`;
const side = z.int(sideError).min(1, sideError).max(MAX_MAP_SIDE, sideError);

const areaSchema = z.strictObject({
  /** The north-west corner. */
  x: z.int().default(0),
  z: z.int().default(0),
  /** By default the whole planet, as far as a map can hold it. */
  width: side.optional(),
  depth: side.optional(),
  /** The map's number and name in the editor. */
  id: z.int().min(1).max(9999).default(1),
  name: z.string().default('Microplanet'),
  /** 2 is "Outside" in a new project. */
  tilesetId: z.int().min(1).default(2),
});
export type ExportOptions = z.input<typeof areaSchema>;

export interface ExportedMap {
  /** The contents of MapNNN.json. */
  readonly map: Record<string, unknown>;
  readonly legend: Legend;
  /** The entry for MapInfos.json, which belongs at index `id`. */
  readonly info: { id: number; name: string } & Record<string, unknown>;
}

/** Autotile kinds that look the part in the stock tilesets. */
const LOOKALIKES: Readonly<Record<string, number>> = {
  water: 0,
  lava: 4,
  grass_block: 16,
  stone: 19,
  dirt: 24,
  gravel: 27,
  sand: 32,
  sandstone: 35,
  snow: 40,
  ice: 43,
};
/** The other ground kinds that fill their whole tile. */
const SPARE_KINDS = [17, 25, 18, 26, 33, 34, 41, 42];
/** The left half of a tile, which is where the editor puts a wall's shadow. */
const WALL_SHADOW = 5;

/** One column as a rule. What is not ground or water (cloud, plants, the air of caves) is left out. */
function survey(planet: Planet, x: number, z: number): Required<Pick<Rule, 'material' | 'height'>> & Rule {
  const { palette } = planet;
  const materialAt = (y: number): number => planet.materialAt(x, y, z);
  const isEmpty = (material: number): boolean =>
    isGas(material) || material === MATERIAL.barrier || palette.get(material).passable === true;
  let y = planet.height - 1;
  while (y > 0 && isEmpty(materialAt(y))) y--;
  const material = isEmpty(materialAt(y)) ? MATERIAL.bedrock : materialAt(y);
  const rule: ReturnType<typeof survey> = { material: palette.get(material).name, height: y };

  if (hasLevels(material)) {
    // Whatever is still falling is counted as if it had landed.
    let levels = 0;
    for (; y > 0 && (materialAt(y) === material || isEmpty(materialAt(y))); y--) {
      if (materialAt(y) === material) levels += planet.levelAt(x, y, z);
    }
    rule.depth = Math.max(1, levels) / FULL_LEVEL;
    rule.height = y + Math.ceil(rule.depth);
  }
  for (let held = 0; y >= 0; y--) {
    if (y > 0 && materialAt(y) === MATERIAL.water) held += planet.levelAt(x, y, z);
    else if (held > 0) {
      rule.pockets = [...(rule.pockets ?? []), [y + 1, held / FULL_LEVEL]];
      held = 0;
    }
  }
  return rule;
}

/** The commonest materials get a kind of their own, and the rest share the last. */
function chooseKinds(materials: readonly string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const material of materials) counts.set(material, (counts.get(material) ?? 0) + 1);
  const byCount = [...counts].sort(([, a], [, b]) => b - a).map(([material]) => material);
  let spare = 0;
  return new Map(
    byCount.map((material) => [
      material,
      Object.hasOwn(LOOKALIKES, material)
        ? LOOKALIKES[material]
        : SPARE_KINDS[Math.min(spare++, SPARE_KINDS.length - 1)],
    ]),
  );
}

/** What tiles and regions cannot say goes into areas: one for each run of like cells in a row. */
function legendFor(columns: ReturnType<typeof survey>[], width: number, kinds: Map<string, number>, palette: Palette) {
  const kindRules: Record<number, Rule> = {};
  for (const [material, kind] of kinds) {
    kindRules[kind] ??= { material, solid: false, ...(isLiquid(palette.id(material)) && { below: 'stone' }) };
  }
  const areas: NonNullable<Legend['areas']> = [];
  let previous = '';
  for (const [cell, { material, depth, pockets }] of columns.entries()) {
    const kind = kinds.get(material) as number;
    const rest = {
      ...(kindRules[kind].material !== material && { material }),
      ...(depth && { depth }),
      ...(pockets && { pockets }),
    };
    const at: [number, number] = [cell % width, Math.floor(cell / width)];
    const key = JSON.stringify([at[1], kind, rest]);
    if (Object.keys(rest).length > 0) {
      if (key === previous) areas[areas.length - 1].to = at;
      else areas.push({ from: at, kind, ...rest });
    }
    previous = key;
  }
  return {
    ...(palette.added.length > 0 && { materials: palette.added.map(({ name }) => name) }),
    kinds: kindRules,
    areas,
  };
}

/** Each tile shows the top of its column, and its region id is the y of that block. */
export function exportMap(planet: Planet, options: ExportOptions = {}): ExportedMap {
  const area = parseInput(areaSchema, options, 'export');
  const { id, name, tilesetId } = area;
  const width = area.width ?? Math.min(planet.width, MAX_MAP_SIDE);
  const height = area.depth ?? Math.min(planet.depth, MAX_MAP_SIDE);
  const columns = Array.from({ length: width * height }, (_, cell) =>
    survey(planet, area.x + (cell % width), area.z + Math.floor(cell / width)),
  );
  const kinds = chooseKinds(columns.map(({ material }) => material));

  const map = new RpgMap({
    width,
    height,
    tilesetId,
    scrollType: (height % planet.depth === 0 ? 1 : 0) + (width % planet.width === 0 ? 2 : 0),
    // With this the map keeps its heights even when it is parted from its legend.
    note: '<legend: regionHeights groundLevel=0 shadows=false byKind>',
    data: [],
    events: [null],
  });
  for (const [x, y] of map.cells()) {
    const cell = y * width + x;
    map.set(
      x,
      y,
      0,
      autotile(kinds.get(columns[cell].material) as number, () => false),
    );
    map.set(x, y, REGION_LAYER, columns[cell].height);
    if (x > 0 && columns[cell - 1].height > columns[cell].height) map.set(x, y, SHADOW_LAYER, WALL_SHADOW);
  }
  map.shapeAutotiles();

  return {
    map: map.toJSON(),
    legend: {
      version: LEGEND_VERSION,
      celsius: CELSIUS[planet.climateAt(area.x + (width >> 1), area.z + (height >> 1))],
      ...legendFor(columns, width, kinds, planet.palette),
    },
    info: { id, expanded: false, name, order: id, parentId: 0, scrollX: 0, scrollY: 0 },
  };
}
