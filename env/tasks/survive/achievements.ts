/** What there is to achieve, and how each is recognised. */

import { CELSIUS, temperatureStep } from '../../../sim/blocks/temperature.ts';
import type { Laws } from '../../../sim/laws.ts';
import { MATERIAL } from '../../../sim/materials.ts';
import type { Planet } from '../../../sim/planet.ts';
import { RESULT } from '../../rules/action-results.ts';
import { ACTION } from '../../rules/actions.ts';
import { type Body, NORMAL_BODY_HEAT } from '../../rules/body.ts';
import { ITEM, type ItemName } from '../../rules/items.ts';
import { DEEP_LEVEL } from '../../rules/movement.ts';
import { VITAL_RATES } from '../../rules/vitals.ts';
import { cellNumber, type Mark, type Marks, markOf } from './marks.ts';
import { FACES, SIDES, type Surroundings, UP } from './surroundings.ts';

const { campfire, cloud, dirt, grass_block, ice, lava, basalt, obsidian, water, wheat } = MATERIAL;

/** A step that has just been taken. */
export interface Step {
  readonly planet: Planet;
  readonly body: Body;
  /** The body's heat before the tick. */
  readonly heatBefore: number;
  readonly marks: Marks;
  readonly around: Surroundings;
}

interface Achievement {
  readonly name: string;
  /** The switch without which it cannot happen. No test below looks at a switch. */
  readonly law?: keyof Laws;
  readonly isMet: (step: Step) => boolean;
}
type Test = Achievement['isMet'];
type CellTest = (around: Surroundings, cell: number, planet: Planet) => boolean;

// biome-ignore format: one test a line
const did = (action: number): Test => ({ body }) => body.action === action && body.result === RESULT.ok;
// biome-ignore format: one test a line
const holds = (item: ItemName): Test => ({ body }) => body.items[ITEM[item]] > 0;
// biome-ignore format: one test a line
const hasPickaxe = (tier: number): Test => ({ body }) => body.pickaxe >= tier;

const dug = ({ body }: Step, material: number): boolean => body.target === material && markOf(body) === 'dug';
const targetWas = ({ planet, body, marks }: Step, mark: Mark): boolean =>
  marks[mark].includes(cellNumber(planet, body.targetX, body.targetY, body.targetZ));

/** The tick changed a cell in reach in this way. With a mark, a cell at one of these heights over it must have that. */
function saw(test: CellTest, mark?: Mark, heights: readonly number[] = [0]): Test {
  return ({ planet, marks, around }) => {
    for (const cell of around.changed) {
      if (!test(around, cell, planet)) continue;
      if (mark === undefined) return true;
      const [x, y, z] = around.place(cell);
      if (heights.some((height) => marks[mark].includes(cellNumber(planet, x, y + height, z)))) return true;
    }
    return false;
  };
}

// biome-ignore format: one test a line
const turns = (from: number, to: number): CellTest => ({ before, after }, cell) => before.material[cell] === from && after.material[cell] === to;

const fills: CellTest = ({ before, after }, cell) =>
  after.material[cell] === water && before.level[cell] < DEEP_LEVEL && after.level[cell] >= DEEP_LEVEL;

/** No water was beside or above the cell, so it came from below. */
const wellsUp: CellTest = (around, cell, planet) =>
  fills(around, cell, planet) &&
  around.before.material[cell] <= water &&
  around.before.material[cell - UP] === water &&
  [...SIDES, UP].every((face) => around.before.level[cell + face] + around.after.level[cell + face] === 0);

const soaks: CellTest = ({ before, after }, cell, { palette }) =>
  palette.materials[before.material[cell]]?.porous === true &&
  after.amount[cell] > before.amount[cell] &&
  after.level[cell + UP] < before.level[cell + UP];

const takesSand: CellTest = ({ before, after }, cell, { palette }) =>
  before.material[cell] !== after.material[cell] && palette.materials[after.material[cell]]?.loose === true;

const isByFire = ({ after }: Surroundings, cell: number): boolean =>
  FACES.some((face) => after.material[cell + face] === campfire);

const boils: CellTest = ({ before, after }, cell, { laws }) =>
  before.material[cell] === water &&
  before.temperature[cell] >= temperatureStep(laws.boilingPoint) &&
  after.material[cell] <= water &&
  after.amount[cell] > before.amount[cell];

const cloudsOver: CellTest = ({ before, after }, cell) =>
  before.material[cell] !== cloud && after.material[cell] === cloud;

const melts: CellTest = (around, cell, planet) => turns(ice, water)(around, cell, planet) && isByFire(around, cell);

const sets: CellTest = ({ before, after }, cell) =>
  before.material[cell] === lava && (after.material[cell] === obsidian || after.material[cell] === basalt);

/** A chilled body grows warmer in cold air. */
function warmsByFire({ planet, body, heatBefore }: Step): boolean {
  if (body.heat <= heatBefore || heatBefore > NORMAL_BODY_HEAT - 1) return false;
  return CELSIUS[planet.temperatureAt(body.x, body.y, body.z)] < VITAL_RATES.comfortLow;
}

/** The order is that of `info.achievements`. There is room for 31. */
// biome-ignore format: one achievement a line
export const ACHIEVEMENTS: readonly Achievement[] = [
  { name: 'collect_wood', isMet: holds('wood') },
  { name: 'collect_stone', isMet: holds('stone') },
  { name: 'collect_coal', isMet: holds('coal') },
  { name: 'collect_iron', isMet: holds('iron') },
  { name: 'collect_diamond', isMet: holds('diamond') },
  { name: 'drink_water', isMet: did(ACTION.drink) },
  { name: 'eat_food', isMet: did(ACTION.eat) },
  { name: 'place_table', isMet: did(ACTION.place_table) },
  { name: 'light_fire', isMet: did(ACTION.light_fire) },
  { name: 'make_bucket', isMet: did(ACTION.craft_bucket) },
  { name: 'make_wood_pickaxe', isMet: hasPickaxe(1) },
  { name: 'make_stone_pickaxe', isMet: hasPickaxe(2) },
  { name: 'make_iron_pickaxe', isMet: hasPickaxe(3) },

  { name: 'fill_channel', law: 'flow', isMet: saw(fills, 'dug') },
  { name: 'water_soil', law: 'flow', isMet: saw(soaks, 'poured', [1]) },
  { name: 'topple_sand', law: 'flow', isMet: saw(takesSand, 'dug') },
  { name: 'raise_water', law: 'pressure', isMet: saw(wellsUp, 'dug') },
  { name: 'grow_grass', law: 'sun', isMet: saw(turns(dirt, grass_block), 'placed') },
  { name: 'harvest_crop', law: 'sun', isMet: (step) => dug(step, wheat) && targetWas(step, 'planted') },
  { name: 'catch_rain', law: 'vapour', isMet: (step) => did(ACTION.scoop)(step) && targetWas(step, 'rainedOn') },
  { name: 'make_cloud', law: 'vapour', isMet: saw(cloudsOver, 'poured', [0, -1, -2]) },
  { name: 'boil_water', law: 'vapour', isMet: saw(boils, 'poured') },
  { name: 'warm_by_fire', law: 'heat', isMet: warmsByFire },
  { name: 'freeze_water', law: 'heat', isMet: saw(turns(water, ice), 'poured') },
  { name: 'melt_ice', law: 'heat', isMet: saw(melts) },
  { name: 'quench_lava', law: 'heat', isMet: saw(sets) },
  { name: 'collect_obsidian', law: 'heat', isMet: (step) => dug(step, obsidian) },
];
