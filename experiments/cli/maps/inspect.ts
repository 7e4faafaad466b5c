import { encode } from 'fast-png';
import { type LoadMapOptions, readMapFiles } from '../../../env/node/map-files.ts';
import { writeFile } from '../../../env/node/write-file.ts';
import { CHUNK_SIDE } from '../../../sim/blocks/word.ts';
import { InputError } from '../../../sim/input/errors.ts';
import { countMap, type MapCounts } from '../../../sim/rpg-maker/counts.ts';
import { Course } from '../../../sim/rpg-maker/course.ts';
import { drawPreview } from '../../../sim/rpg-maker/preview.ts';
import { raiseDrawing } from '../../../sim/rpg-maker/raised-map.ts';
import { checkOutputs, PICTURE_MARK } from '../../outputs.ts';

export interface Inspection extends MapCounts {
  /** The files that were read with it. */
  tilesets?: string;
  legend?: string;
  warnings: readonly string[];
  /** Why `Map-v1` would refuse the map. */
  unplayable?: string;
  /** The size of the map's planet, in blocks. */
  planet?: { width: number; depth: number; height: number };
  /** How many cells carry each marking. */
  marked?: { spawn: number; goal: number; basin: number; hazard: number };
}

const CUT_OFF =
  'no safe walk leads from the start to a goal: the body must swim, dig or build, and the shaped reward will not guide it';

/** A map that is well formed but cannot be played still has counts, so that is reported and not thrown. */
export function inspectMap(path: string, options: LoadMapOptions & { preview?: string; force?: boolean }): Inspection {
  const { preview, force, tilesets, legend } = options;
  checkOutputs([{ path: preview, format: 'png' }], { inputs: [path, tilesets, legend], force });
  const { source, names, drawing } = readMapFiles(path, options);
  const counts = {
    ...countMap(drawing.map, drawing.tileset),
    ...(source.tilesets && { tilesets: names.tilesets }),
    ...(source.legend && { legend: names.legend }),
  };
  const level = raiseDrawing(drawing);
  if (preview !== undefined) {
    writeFile(preview, encode({ ...drawPreview(level), channels: 3, text: { Comment: PICTURE_MARK } }));
  }
  const { warnings, columns } = level;
  try {
    const { shape, places } = new Course(level);
    const { spawns, goals, basins } = places;
    const hazard = columns.filter((column) => column.hazard).length;
    return {
      ...counts,
      warnings: places.goalIsCutOff() ? [...warnings, CUT_OFF] : warnings,
      planet: { width: shape.chunksX * CHUNK_SIDE, depth: shape.chunksZ * CHUNK_SIDE, height: shape.height },
      marked: { spawn: spawns.length, goal: goals.length, basin: basins.length, hazard },
    };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { ...counts, warnings, unplayable: error.message };
  }
}

const LOOPS = ['no edge loops', 'loops north to south', 'loops east to west', 'loops both ways'];

const listed = (counts: object): string =>
  Object.entries(counts)
    .map(([key, count]) => `${key}: ${count}`)
    .join(', ');

export function describeInspection(found: Inspection): string {
  const { planet, marked, unplayable } = found;
  const rows = [
    ['Map', `${found.width} x ${found.height} tiles, ${LOOPS[found.scrollType]}, tileset ${found.tilesetId}`],
    ['Tilesets', found.tilesets],
    ['Legend', found.legend],
    ['Data', `${found.dataLength} values`],
    ['Regions', listed(found.cellsByRegion)],
    ['Water', `${found.waterCells} cells, ${found.waterCellsLayer0} on the first layer`],
    ['Shadows', `${found.shadowCells} cells`],
    [
      'Impassable',
      found.impassableCells === undefined ? 'unknown without a tileset' : `${found.impassableCells} cells`,
    ],
    ['Events', String(found.events)],
    ['Planet', planet && `${planet.width} x ${planet.depth} blocks, ${planet.height} high`],
    ['Marked', marked && listed(marked)],
    ['Unplayable', unplayable],
    ...found.warnings.map((warning) => ['Warning', warning]),
  ];
  return rows.flatMap(([label = '', text]) => (text ? `${label.padEnd(12)}${text}` : [])).join('\n');
}
