/** Works out each cell's rule from its tiles, the events on it and the legend. */
import type { Palette } from '../palette.ts';
import { type Area, boundsOf, type CellClass, DEFAULT_RULES, type Legend, type Rule } from './legend.ts';
import { misspeltTags, ruleOfNote } from './notes.ts';
import { hasWater, type MapEvent, REGION_LAYER, type RpgMap, SHADOW_LAYER } from './rpg-map.ts';
import { kindOf, typeOf } from './tiles.ts';
import { ALL_SIDES, FLAG, type Tileset } from './tileset.ts';

export interface Cell {
  readonly rule: Rule;
  /** The sides by which a character can neither enter nor leave a cell that is otherwise open. */
  readonly closedSides: number;
  readonly ladder: boolean;
  /** Water runs on underneath. */
  readonly bridge: boolean;
}

export interface Drawing {
  readonly map: RpgMap;
  readonly tileset?: Tileset;
  readonly legend: Legend;
  readonly palette: Palette;
  /** What messages call the map. */
  readonly name: string;
}

const PRIORITY = { belowCharacters: 0, sameAsCharacters: 1 } as const;

/** The page that an event shows in a new game, where every switch is off and every variable is 0. */
function startingPage({ pages = [] }: MapEvent) {
  return pages.findLast(({ conditions = {} }) =>
    Object.entries(conditions).every(
      ([key, isSet]) => isSet !== true || (key === 'variableValid' && Number(conditions.variableValue) <= 0),
    ),
  );
}

interface Occupants {
  /** Tiles that events show on the floor. They come before the map's own. */
  tiles: number[];
  blocks: boolean;
  rule: Rule;
}

function readEvents({ map, palette, name }: Drawing, warnings: string[]): Map<number, Occupants> {
  const byCell = new Map<number, Occupants>();
  for (const [id, event] of map.events.entries()) {
    if (!event) continue;
    const rule = ruleOfNote(event.note ?? '', palette, `${name}: note of event ${id}`);
    warnings.push(...misspeltTags(event.note ?? '', 'event').map((fault) => `note of event ${id}: ${fault}`));
    const isMarker = Object.keys(rule).length > 0;
    if (!map.contains(event.x, event.y)) {
      if (isMarker) warnings.push(`event ${id} lies outside the map, so its note tags do nothing`);
      continue;
    }
    const cell = event.y * map.width + event.x;
    const occupants = byCell.get(cell) ?? { tiles: [], blocks: false, rule: {} };
    byCell.set(cell, occupants);
    Object.assign(occupants.rule, rule);
    const page = startingPage(event);
    if (!page || page.through) continue;
    if (page.priorityType === PRIORITY.belowCharacters && page.image?.tileId) occupants.tiles.push(page.image.tileId);
    // A character can wait for an event that moves to get out of the way.
    if (page.priorityType === PRIORITY.sameAsCharacters && !page.moveType && !isMarker) occupants.blocks = true;
  }
  return byCell;
}

/** Without a tileset nothing says what objects do, so the topmost autotile or plain ground decides. */
function passageByKind(tiles: readonly number[]): [top: number, closedSides: number] {
  const top = tiles.find((tile) => !['empty', 'object'].includes(typeOf(tile))) ?? Math.max(...tiles);
  return [top, ['ground', 'object'].includes(typeOf(top)) ? 0 : ALL_SIDES];
}

function classOf(tiles: readonly number[], top: number, closed: boolean, tileset?: Tileset): CellClass {
  const type = typeOf(top);
  const hot = tileset?.has(FLAG.damage, tiles);
  if (!closed && tileset?.has(FLAG.ladder, tiles)) return 'ladder';
  if (type === 'wall' || type === 'roof') return type;
  if (type === 'water' || (closed && type !== 'reef' && hasWater(tiles))) {
    return hot ? 'hotWater' : closed ? 'water' : 'shallows';
  }
  if (closed) return 'obstacle';
  return hot ? 'damage' : hasWater(tiles) ? 'bridge' : 'ground';
}

/** The kind that a cell counts as. Flowers on sand are sand, but a tree on sand is not, nor is a bridge water. */
function kindOfCell(cellClass: CellClass, tiles: readonly number[], top: number): number {
  if (cellClass === 'obstacle' || cellClass === 'bridge' || kindOf(top) >= 0) return kindOf(top);
  return tiles.map(kindOf).find((kind) => kind >= 0) ?? -1;
}

/** The legend's areas that cover each cell of the map. */
function areasByCell({ map, legend }: Drawing): (Area[] | undefined)[] {
  const cells = new Array<Area[] | undefined>(map.width * map.height);
  for (const area of legend.areas ?? []) {
    const { west, east, north, south } = boundsOf(area);
    for (let y = north; y <= Math.min(south, map.height - 1); y++) {
      for (let x = west; x <= Math.min(east, map.width - 1); x++) {
        const cell = y * map.width + x;
        cells[cell] ??= [];
        cells[cell].push(area);
      }
    }
  }
  return cells;
}

export function readCells(drawing: Drawing, warnings: string[]): Cell[] {
  const { map, tileset, legend } = drawing;
  const events = readEvents(drawing, warnings);
  const areas = areasByCell(drawing);
  return Array.from(map.cells(), ([x, y], index) => {
    const occupants = events.get(index);
    const tiles = map.tiles(x, y);
    const stack = occupants ? [...occupants.tiles, ...tiles] : tiles;
    const [top, sides] = tileset
      ? [tileset.decidingTile(stack) ?? 0, tileset.closedSides(stack)]
      : passageByKind(stack);
    const ownClass = classOf(tiles, top, sides === ALL_SIDES, tileset);
    const cellClass = occupants?.blocks && sides !== ALL_SIDES ? 'obstacle' : ownClass;
    const kind = cellClass === ownClass ? kindOfCell(cellClass, tiles, top) : -1;
    const region = map.get(x, y, REGION_LAYER);

    const rule: Rule = Object.assign({}, DEFAULT_RULES[cellClass]);
    if (legend.shadows !== false && map.get(x, y, SHADOW_LAYER) !== 0) rule.shade = true;
    if (legend.regionHeights && region > 0) rule.height = region;
    Object.assign(rule, legend.classes?.[cellClass], legend.kinds?.[kind]);
    for (const tile of tiles.toReversed()) Object.assign(rule, legend.tiles?.[tile]);
    Object.assign(rule, tileset && legend.tags?.[tileset.terrainTag(tiles)], legend.regions?.[region]);
    for (const area of areas[index] ?? []) if ((area.kind ?? kind) === kind) Object.assign(rule, area);
    Object.assign(rule, occupants?.rule);

    const waterIsReplaced = (tile: number): boolean =>
      typeOf(tile) === 'water' && (legend.kinds?.[kindOf(tile)]?.material ?? 'water') !== 'water';
    return {
      rule,
      closedSides: sides === ALL_SIDES || rule.solid === false ? 0 : sides,
      ladder: cellClass === 'ladder',
      bridge: cellClass === 'bridge' && !tiles.some(waterIsReplaced),
    };
  });
}
