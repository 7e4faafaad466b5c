import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readMapFiles } from '../../../env/node/map-files.ts';
import { Random } from '../../../sim/random.ts';
import { bedOf, floorOf, isWalkable } from '../../../sim/rpg-maker/columns.ts';
import { Places } from '../../../sim/rpg-maker/places.ts';
import { type RaisedMap, raiseDrawing } from '../../../sim/rpg-maker/raised-map.ts';
import { SHADOW_LAYER } from '../../../sim/rpg-maker/rpg-map.ts';
import { sized } from '../sizes.ts';
import { draw, raise, SAMPLES, TILESETS } from './drawings.ts';

const level = (rows: string[], legend?: object, fields?: object): RaisedMap =>
  raise({ map: draw(rows, fields), tilesets: TILESETS, legend });
const materials = ({ columns, palette }: RaisedMap): string[] =>
  columns.map(({ material }) => palette.get(material).name);
const tops = ({ columns }: RaisedMap): number[] => columns.map(({ top }) => top - columns[0].top);
const event = (x: number, note: string, page: object = {}) => ({ x, y: 0, note, pages: [page] });

/** The steps that a body can take from open ground, without swimming, and that the engine would refuse. */
function forbiddenSteps({ grid, columns, map, tileset }: RaisedMap): string[] {
  const closed = (cell: number, side: number): boolean =>
    ((tileset?.closedSides(map.tiles(grid.x(cell), grid.y(cell))) ?? 0) & (1 << side)) !== 0;
  const steps: string[] = [];
  for (const cell of grid.cellsWhere((cell) => isWalkable(columns[cell]))) {
    for (let side = 0; side < 4; side++) {
      const next = grid.neighbour(cell, side);
      const column = columns[next];
      if (!column || !(column.solid || isWalkable(column)) || floorOf(column) > floorOf(columns[cell]) + 1) continue;
      if (column.solid || closed(cell, side) || closed(next, 3 - side)) steps.push(`${grid.describe(cell)} ${side}`);
    }
  }
  return steps;
}

describe('the default legend', () => {
  test('with a tileset, flags decide', () => {
    const raised = level(['.~w=T*!#H^ ']);
    expect(materials(raised).join(' ')).toBe(
      'grass_block water water oak_planks cobblestone grass_block magma_block stone gravel terracotta cobblestone',
    );
    expect(tops(raised)).toEqual([0, 0, 0, 0, 2, 0, 0, 2, 0, 2, 2]);
    expect(raised.columns.slice(1, 3).map((column) => column.top - bedOf(column))).toEqual([2, 1]);
    expect(raised.columns[3].pockets).toEqual([[raised.columns[3].top - 1, 64]]);
    expect(raised.warnings).toEqual([]);
  });

  test('without one, kinds decide, and a warning says so', () => {
    const raised = raise({ map: draw(['.wT#^ ']) });
    expect(materials(raised).join(' ')).toBe('grass_block water grass_block stone terracotta cobblestone');
    expect(raised.warnings.join()).toMatch('going by tile kind');
  });

  test('a shadow gets a canopy that leaves room to climb', () => {
    const map = draw(['.1']);
    (map.data as number[])[SHADOW_LAYER * 2] = 5;
    const [shaded, step] = raise({ map, legend: { regionHeights: true } }).columns;
    expect([shaded.canopy, step.canopy]).toEqual([step.top + 3, undefined]);
  });

  test('events block, bridge or do nothing, as on the page they start with', () => {
    const events = [
      event(0, '', { priorityType: 1 }),
      event(1, '', { priorityType: 1, through: true }),
      event(2, '', { priorityType: 1, conditions: { switch1Valid: true } }),
      event(3, '<goal>', { priorityType: 1 }),
      event(4, '', { priorityType: 0, image: { tileId: 3 } }),
    ];
    expect(materials(level(['....~'], {}, { events })).join(' ')).toBe(
      'cobblestone grass_block grass_block goal_marker oak_planks',
    );
  });
});

describe('what a character cannot cross', () => {
  test('a closed side becomes a wall where paths can get round it', () => {
    const raised = level(['T_T.', '....', '....']);
    expect(raised.grid.cellsWhere((cell) => raised.columns[cell].solid)).toEqual([0, 1, 2]);
    const corridor = level(['._.', 'T.T']);
    expect(corridor.columns.map(({ solid }) => solid)).toEqual([false, false, false, true, true, true]);
    expect(level(['._.', '...']).warnings).toEqual([]);
    expect(level(['._.', 'T..', 'T.T']).warnings.join()).toMatch('may cut a path');
  });

  test('stays uncrossable on any drawing, at any heights', () => {
    const row = fc.string({ unit: fc.constantFrom(...'....123~w=T*H#^_< '), minLength: 6, maxLength: 6 });
    const check = fc.property(fc.array(row, { minLength: 1, maxLength: 6 }), fc.nat(3), (rows, scrollType) => {
      const raised = level([...rows, '......'], { regionHeights: true }, { scrollType });
      expect(forbiddenSteps(raised)).toEqual([]);
    });
    fc.assert(check, { seed: 1, numRuns: sized(40, 300) });
  });

  test.each(SAMPLES)('stays uncrossable in $file', ({ path }) => {
    expect(forbiddenSteps(raiseDrawing(readMapFiles(path).drawing))).toEqual([]);
  });

  test('a ladder becomes steps, or a warning if it is too short', () => {
    expect(tops(level(['3', 'H', 'H', '.'], { regionHeights: true }))).toEqual([0, -1, -2, -3]);
    expect(level(['3', 'H', '.'], { regionHeights: true }).warnings.join()).toMatch('make it 2 tiles long');
  });
});

describe('legends', () => {
  test('later tables win: kinds, tiles, tags, regions, areas, events', () => {
    const legend = {
      kinds: { 16: { material: 'dirt' } },
      tiles: { 2: { material: 'mud' }, 6: { material: 'mud' } },
      tags: { 3: { material: 'sand' } },
      regions: { 1: { material: 'clay' } },
      areas: [{ from: [4, 0], to: [6, 0], kind: 16, material: 'granite' }],
    };
    expect(materials(level(['.*t111~'], legend, { events: [event(5, '<material: basalt>')] })).join(' ')).toBe(
      'dirt mud sand clay granite basalt water',
    );
  });

  test('note tags say what a file says, and the file wins', () => {
    const note = '<Sync>\r\n<region 1: height=3, material = sand goal=false>\n<legend: celsius=-10><tag\u00a03:hazard>';
    const file = { celsius: -10, regions: { 1: { height: 3, material: 'sand' } }, tags: { 3: { hazard: true } } };
    expect(level(['.1t'], {}, { note }).columns).toEqual(level(['.1t'], file).columns);
    const both = level(['.1t'], { regions: { 1: { height: 1 } } }, { note });
    expect([tops(both)[1], materials(both)[1], both.legend.celsius]).toEqual([1, 'sand', -10]);
  });

  test.each([
    [{ note: '<Region 1: spawn>' }, 'note: <Region 1: spawn> is not read; write it in the form <region 1: spawn>'],
    [{ note: '<region1: spawn>' }, 'in the form <region 1: spawn>'],
    [{ note: '<region 1 height=2>' }, 'in the form <region 1: height>'],
    [{ note: '<Legend: celsius=5>' }, 'write <legend: celsius=5>'],
    [{ events: [null, event(0, '<Goal>')] }, 'note of event 1: <Goal> is not read; write <goal>'],
    [{ note: '<region 2: goal>' }, 'marks a goal, but no tile has it'],
  ])('a marking that would do nothing is warned of: %j', (fields, warning) => {
    expect(level(['.1.'], {}, fields).warnings).toEqual([expect.stringContaining(warning)]);
  });

  test("plugins' tags, and ours, give no warning", () => {
    const note = '<Region 1 Battleback1: Cave><Tileset: 3><region 1: spawn><legend: celsius=5>';
    expect(level(['.1.'], {}, { note, events: [event(0, '<goal><Light: 3>')] }).warnings).toEqual([]);
  });

  test('a declared material becomes part of the planet', () => {
    expect(materials(level(['1'], { materials: ['jade'], regions: { 1: { material: 'jade' } } }))).toEqual(['jade']);
  });

  test.each([
    [{ regions: { 1: { material: 'jade' } } }, {}, /legend: regions\.1: unknown material "jade"/],
    [{}, { note: '<kind 16: below=jade>' }, /map: note: kinds\.16: unknown material "jade"/],
    [{}, { events: [null, event(0, '<material:jade>')] }, /note of event 1: unknown material "jade"/],
    [{ regions: { 1: { material: 'air' } } }, {}, /bears no weight/],
    [{ regions: { 256: {} } }, {}, /regions\.256: must be a number from 1 to 255/],
    [{}, { note: '<region 1: hieght=2>' }, /hieght/],
    [{ regions: { 1: { height: 255 } } }, {}, /\(1, 0\) reaches y = 259/],
    [{ areas: new Array(17).fill({ from: [255, 255], to: [0, 0] }) }, {}, /areas: .* more than 1048576 tiles/],
    [{ version: 2 }, {}, /version: this release reads 1/],
    [{}, { events: [event(2, '<goal>')] }, /goal at \(2, 0\) is inside a wall/],
  ])('a fault is named: %#', (legend, fields, message) => {
    expect(() => level(['.1T'], legend, fields)).toThrow(message);
  });
});

describe('places', () => {
  const draws = (places: Places) =>
    Array.from({ length: 60 }, (_, seed) => {
      const random = new Random(BigInt(seed), 'places');
      const goal = places.drawsGoal ? places.drawGoal(random) : undefined;
      return { goal, spawn: places.drawSpawn(random, goal) };
    });

  test('without markings, both come from the largest connected ground, apart', () => {
    const drawn = draws(new Places(level(['..~......!..T.'])));
    expect(new Set(drawn.map(({ goal }) => goal))).toEqual(new Set([3, 4, 5, 6, 7, 8]));
    for (const { goal = 0, spawn } of drawn) expect(spawn >= 3 && spawn <= 8 && Math.abs(spawn - goal) > 1).toBe(true);
  });

  test('a lone marking gets its partner from its own ground', () => {
    const rows = ['1..T......'];
    const goals = draws(new Places(level(rows, { regions: { 1: { spawn: true } } }))).map(({ goal }) => goal);
    const spawns = draws(new Places(level(rows, { regions: { 1: { goal: true } } }))).map(({ spawn }) => spawn);
    expect([new Set(goals), new Set(spawns)]).toEqual([new Set([1, 2]), new Set([1, 2])]);
  });

  test('a goal is cut off when no safe walk leads there from a spawn', () => {
    const regions = { 1: { spawn: true }, 2: { goal: true } };
    const cutOff = ['1.2', '1~.2', '.~.2', '1..'].map((row) => new Places(level([row], { regions })).goalIsCutOff());
    expect(cutOff).toEqual([false, true, false, false]);
  });

  test('a level that cannot be played is refused', () => {
    expect(() => new Places(level(['1.'], { regions: { 1: { spawn: true, height: 251 } } }))).toThrow('no room above');
    expect(() => new Places(level(['~~T']))).toThrow('no ground to stand on');
    expect(() => new Places(level(['.T.']))).toThrow('no ground is left for a goal');
    expect(() => new Places(level(['~..'], {}, { events: [event(0, '<spawn>')] }))).toThrow('is on water');
  });
});
