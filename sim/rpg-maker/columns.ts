/** Raises each cell of a map into a column of blocks. */
import { FULL_LEVEL, hasLevels, MAX_HEIGHT } from '../blocks/word.ts';
import { InputError } from '../input/errors.ts';
import { MATERIAL } from '../materials.ts';
import type { Palette } from '../palette.ts';
import type { Cell, Drawing } from './cells.ts';
import { placeFences } from './fences.ts';
import { type Grid, NO_CELL } from './grid.ts';
import { DEFAULT_RULES, isLiquid } from './legend.ts';

type Pockets = readonly (readonly [number, number])[];
const NO_POCKETS: Pockets = [];

export interface Column {
  material: number;
  below: number;
  /** The y of the highest block of `material`. */
  top: number;
  /** How much of `material` there is, in levels. */
  levels: number;
  /** Water in the ground: the y of its lowest cell, and its levels. */
  pockets: Pockets;
  plant?: number;
  /** The y of the block that shades it. */
  canopy?: number;
  celsius?: number;
  solid: boolean;
  spawn: boolean;
  goal: boolean;
  basin: boolean;
  hazard: boolean;
}

/** One more than a body can climb. */
const WALL_RISE = 2;
/** Leaves a body room to climb beneath, and is out of its reach. */
const CANOPY_RISE = 3;
const USUAL_GROUND_LEVEL = 4;
const [SOUTH, NORTH] = [0, 3];

const levelsOf = (depth: number): number => Math.round(depth * FULL_LEVEL);
const blocksOf = (levels: number): number => Math.ceil(levels / FULL_LEVEL);

/** The y of the highest block of `below`. */
export const bedOf = ({ top, levels }: Column): number => top - blocksOf(levels);
/** The y of the block that a body stands on. It sinks through liquid, and through less than half a block of snow. */
export function floorOf(column: Column): number {
  if (isLiquid(column.material)) return bedOf(column);
  return (column.levels - 1) % FULL_LEVEL < FULL_LEVEL / 2 - 1 ? column.top - 1 : column.top;
}
/** A body gets through without swimming or digging. */
export const isWalkable = ({ solid, material, levels }: Column): boolean =>
  !solid && material !== MATERIAL.lava && (material !== MATERIAL.water || levels <= FULL_LEVEL);

/** Converts each list once, so that the columns of one rule share their pockets, however many those are. */
function converter(convert: (pocket: Pockets[number]) => Pockets[number]): (pockets: Pockets) => Pockets {
  const converted = new WeakMap<Pockets, Pockets>();
  return (pockets) => {
    if (!converted.has(pockets)) converted.set(pockets, pockets.map(convert));
    return converted.get(pockets) as Pockets;
  };
}

/** Heights are still counted from plain ground. */
function columnOf({ rule, bridge }: Cell, palette: Palette, inLevels: (pockets: Pockets) => Pockets): Column {
  const named = palette.id(rule.material ?? DEFAULT_RULES.ground.material);
  const isPlant = palette.get(named).passable;
  const material = isPlant ? MATERIAL.grass_block : named;
  const solid = rule.solid === true && !isLiquid(material);
  const top = rule.height ?? 0;
  const { depth } = DEFAULT_RULES.water;
  const pockets: Pockets = rule.pockets ?? (bridge ? [[top - depth + 1, depth - 1]] : NO_POCKETS);
  const column: Column = {
    material,
    below: rule.below ? palette.id(rule.below) : solid ? material : MATERIAL.stone,
    top,
    levels: hasLevels(material) && !solid ? levelsOf(rule.depth ?? 1) : FULL_LEVEL,
    pockets: inLevels(pockets),
    plant: isPlant ? named : undefined,
    canopy: undefined,
    celsius: rule.celsius,
    solid,
    spawn: rule.spawn === true && !solid,
    goal: rule.goal === true && !solid,
    basin: rule.basin === true && !solid,
    hazard: rule.hazard === true && !solid,
  };
  // An agent must be able to see what the task rewards and punishes.
  const floor = isLiquid(material) ? 'below' : 'material';
  if (column.hazard && material !== MATERIAL.lava && material !== MATERIAL.magma_block) {
    column[floor] = MATERIAL.hazard_marker;
  }
  if (column.basin) column[floor] = MATERIAL.basin_marker;
  if (column.goal) column[floor] = MATERIAL.goal_marker;
  if (!hasLevels(column.material)) column.levels = FULL_LEVEL;
  return column;
}

/** A body climbs no ladders, so each becomes a flight of steps between the ground at its two ends. */
function slopeLadders(grid: Grid, cells: readonly Cell[], columns: Column[], warnings: string[]): void {
  const isRung = (cell: number): boolean => cells[cell]?.ladder;
  for (const first of grid.cellsWhere((cell) => isRung(cell) && !isRung(grid.neighbour(cell, NORTH)))) {
    const rungs: number[] = [];
    let foot = first;
    for (; isRung(foot); foot = grid.neighbour(foot, SOUTH)) rungs.push(foot);
    const head = grid.neighbour(first, NORTH);
    if ([head, foot].some((end) => end === NO_CELL || columns[end].solid)) continue;
    const drop = columns[head].top - columns[foot].top;
    for (const [index, rung] of rungs.entries()) {
      columns[rung].top = columns[head].top - Math.round((drop * (index + 1)) / (rungs.length + 1));
    }
    if (Math.abs(drop) > rungs.length + 1) {
      warnings.push(
        `the ladder at ${grid.describe(first)} is too steep to climb; make it ${Math.abs(drop) - 1} tiles long`,
      );
    }
  }
}

function raiseWalls(grid: Grid, cells: readonly Cell[], columns: Column[]): void {
  for (const [cell, column] of columns.entries()) {
    if (!column.solid && !cells[cell].rule.shade) continue;
    const open = grid.neighbours(cell).filter((next) => !columns[next].solid);
    const highest = Math.max(column.top, ...open.map((next) => columns[next].top));
    if (column.solid) column.top = highest + WALL_RISE;
    else column.canopy = highest + CANOPY_RISE;
  }
}

/** Turns heights above plain ground into y. Unless the legend fixes it, the ground lies high enough for every pit. */
function lift({ legend, name }: Drawing, grid: Grid, columns: Column[]): void {
  const lowest = columns.reduce((y, column) => Math.min(y, bedOf(column), ...column.pockets.map(([at]) => at - 1)), 0);
  const groundLevel = legend.groundLevel ?? Math.max(USUAL_GROUND_LEVEL, 1 - lowest);
  const lifted = converter(([y, levels]) => [y + groundLevel, levels]);
  for (const [cell, column] of columns.entries()) {
    column.top += groundLevel;
    if (column.canopy !== undefined) column.canopy += groundLevel;
    column.pockets = lifted(column.pockets);
    const highest = column.canopy ?? column.top;
    if (column.top < 0 || highest >= MAX_HEIGHT) {
      throw new InputError(
        `${name}: the tile at ${grid.describe(cell)} reaches y = ${column.top < 0 ? column.top : highest}, outside 0 to ${MAX_HEIGHT - 1}; change its height or the legend's groundLevel`,
      );
    }
  }
}

export function raiseColumns(drawing: Drawing, grid: Grid, cells: readonly Cell[], warnings: string[]): Column[] {
  const inLevels = converter(([y, blocks]) => [y, levelsOf(blocks)]);
  const { legend, palette } = drawing;
  const columns = cells.map((cell) => columnOf(cell, palette, inLevels));
  slopeLadders(grid, cells, columns, warnings);

  const floors = columns.map((column) => (isWalkable(column) ? floorOf(column) : undefined));
  const fences = placeFences(grid, cells, floors);
  for (const cell of fences.cells) {
    const rule = { ...DEFAULT_RULES.obstacle, ...legend.classes?.obstacle, height: columns[cell].top, solid: true };
    columns[cell] = columnOf({ ...cells[cell], rule }, palette, inLevels);
  }
  if (fences.inTheWay.length > 0) {
    warnings.push(
      `tiles that close only some sides became walls, and ${fences.inTheWay.length} may cut a path, the first at ${grid.describe(fences.inTheWay[0])}; widen the path there`,
    );
  }

  raiseWalls(grid, cells, columns);
  lift(drawing, grid, columns);
  return columns;
}
