import { hasWater, REGION_LAYER, type RpgMap, SHADOW_LAYER } from './rpg-map.ts';
import { ALL_SIDES, type Tileset } from './tileset.ts';

export interface MapCounts {
  width: number;
  height: number;
  dataLength: number;
  scrollType: number;
  tilesetId: number;
  cellsByRegion: Record<number, number>;
  shadowCells: number;
  waterCells: number;
  waterCellsLayer0: number;
  /** Those outside the map included. */
  events: number;
  /** Cells whose own tiles close all four sides. Known only from a tileset. */
  impassableCells?: number;
}

export function countMap(map: RpgMap, tileset?: Tileset): MapCounts {
  const cells = [...map.cells()];
  const count = (test: (x: number, y: number) => boolean): number => cells.filter(([x, y]) => test(x, y)).length;
  const cellsByRegion: Record<number, number> = {};
  for (const [x, y] of cells) {
    const region = map.get(x, y, REGION_LAYER);
    cellsByRegion[region] = (cellsByRegion[region] ?? 0) + 1;
  }
  return {
    width: map.width,
    height: map.height,
    dataLength: map.data.length,
    scrollType: map.scrollType,
    tilesetId: map.tilesetId,
    cellsByRegion,
    shadowCells: count((x, y) => map.get(x, y, SHADOW_LAYER) !== 0),
    waterCells: count((x, y) => hasWater(map.tiles(x, y))),
    waterCellsLayer0: count((x, y) => hasWater([map.get(x, y, 0)])),
    events: map.events.filter((event) => event !== null).length,
    ...(tileset && { impassableCells: count((x, y) => tileset.closedSides(map.tiles(x, y)) === ALL_SIDES) }),
  };
}
