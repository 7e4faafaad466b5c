/** The things of note in a window, with their places: what a map from above cannot show, or shows without its measure. */

import { FULL_LEVEL, IMPURITIES, IMPURITY } from '../../../sim/blocks/word.ts';
import { KIND, MATERIAL } from '../../../sim/materials.ts';
import { boxOf, range, type Sighting } from './sighting.ts';

/** Soil or soft rock with more cells than this in the window is the ground itself, which the map shows. */
const MOST_CELLS_OF_A_THING = 16;
/** The least differences that are told: in degrees Celsius, and in steps of soil moisture. */
const NOTABLE_CELSIUS = 8;
const NOTABLE_MOISTURE = 2;

/** Markers that meet at an edge or a corner, as round a basin, are one thing. Other cells must share a face. */
const AROUND = [-1, 0, 1].flatMap((dx) => [-1, 0, 1].flatMap((dy) => [-1, 0, 1].map((dz) => [dx, dy, dz])));
const FACES = AROUND.filter((side) => side.filter((blocks) => blocks !== 0).length === 1);

/** What to call each cell, or undefined if it is of no note. Cells that touch and have one label are one thing. */
function labelsOf(sighting: Sighting): (string | undefined)[] {
  const { fields, cells, columns, palette } = sighting.view;
  const counts = new Uint16Array(palette.kinds.length);
  for (let cell = 0; cell < cells; cell++) counts[fields[cell]]++;
  const lidOf = (cell: number): string => {
    let lid = cell;
    while (sighting.isOpen(lid)) lid += columns;
    return sighting.nameOf(fields[lid]);
  };
  return Array.from({ length: cells }, (_, cell) => {
    const material = fields[cell];
    const kind = palette.kinds[material];
    if (material === MATERIAL.air || material === MATERIAL.water) {
      const isCovered = sighting.layerOf(cell) < sighting.floors[cell % columns];
      if (isCovered) return `${sighting.nameOf(material)} under ${lidOf(cell)}`;
      if (material === MATERIAL.air) return undefined;
    }
    const isGround = palette.hardness[material] > 0 || counts[material] > MOST_CELLS_OF_A_THING;
    if ((kind === KIND.soil || kind === KIND.rock) && isGround) return undefined;
    if (kind === KIND.plant && palette.get(material).yields === undefined) return undefined;
    return sighting.labelOf(material);
  });
}

interface Thing {
  readonly label: string;
  /** The nearest first. */
  readonly cells: number[];
  /** How many nearer things have the same label. */
  readonly rank: number;
}

/** The nearest of each label come first, and then the second nearest, so that a short list has every sort. */
function findThings(sighting: Sighting): Thing[] {
  const { view } = sighting;
  const labels = labelsOf(sighting);
  const starts = labels.flatMap((label, cell) => (label ? [{ cell, away: sighting.distanceTo(cell) }] : []));
  const found = new Map<string, number>();
  const things: Thing[] = [];
  for (const { cell: start } of starts.sort((a, b) => a.away - b.away)) {
    const label = labels[start];
    if (label === undefined) continue;
    labels[start] = undefined;
    const cells = [start];
    const sides = view.palette.kinds[view.fields[start]] === KIND.marker ? AROUND : FACES;
    for (const cell of cells) {
      const [x, y, z] = sighting.offsetOf(cell);
      for (const [dx, dy, dz] of sides) {
        const next = view.indexOf(x + dx, y + dy, z + dz);
        if (next < 0 || labels[next] !== label) continue;
        labels[next] = undefined;
        cells.push(next);
      }
    }
    const rank = found.get(label) ?? 0;
    found.set(label, rank + 1);
    things.push({ label, cells, rank });
  }
  const kindOf = ({ cells }: Thing): number => view.palette.kinds[view.fields[cells[0]]];
  return things.sort((a, b) => a.rank - b.rank || kindOf(a) - kindOf(b));
}

function tellThing(sighting: Sighting, { label, cells }: Thing): string {
  const { view } = sighting;
  const [first] = cells;
  const material = view.fields[first];
  const places = cells.map((cell) => sighting.placeOf(cell));
  const facts = [boxOf(places)];
  const room = [0, 1, 2].reduce((product, axis) => product * new Set(places.map((place) => place[axis])).size, 1);
  if (cells.length < room) facts.push(`${cells.length} cells`);
  if (material === MATERIAL.air && cells.some((cell) => cell < view.columns)) facts.push('no floor in sight');
  if (sighting.read('level', first) > 0) {
    const depths = new Map<number, number>();
    for (const cell of cells) {
      depths.set(cell % view.columns, (depths.get(cell % view.columns) ?? 0) + sighting.read('level', cell));
    }
    facts.push(`depth ${range([...depths.values()])}`);
  }
  // Water that is thin, or was just poured in mid-air, may still have the pressure of the air, on another scale.
  const full = cells
    .filter((cell) => sighting.read('level', cell) === FULL_LEVEL || !sighting.shows('level'))
    .filter((cell) => cell < view.columns || !sighting.isAir(cell - view.columns));
  if (material === MATERIAL.water && label !== 'water' && full.length > 0 && sighting.shows('pressure')) {
    facts.push(`pressure ${range(full.map((cell) => sighting.read('pressure', cell)))}`);
  }
  const moistures = cells.map((cell) => moistureOf(sighting, cell) ?? 0);
  if (moistures.some((moisture) => moisture > 0)) facts.push(`moisture ${range(moistures)}`);
  const heats = cells.map((cell) => sighting.celsius(cell));
  const standsOut = heats.some((celsius) => Math.abs(celsius - sighting.celsius(view.cells >> 1)) >= NOTABLE_CELSIUS);
  if (standsOut && view.palette.kinds[material] !== KIND.hot) facts.push(`${range(heats)} C`);
  return facts.join(' ');
}

/** A line for each sort of thing, with at most `most` things that the reader does not know. The rest wait their turn. */
export function tellThings(sighting: Sighting, most: number): string[] {
  if (!sighting.shows('material')) return [];
  const { reader } = sighting;
  const byLabel = new Map<string, string[]>();
  let news = 0;
  for (const thing of findThings(sighting)) {
    const told = tellThing(sighting, thing);
    const fact = thing.label + told;
    if (!reader.knows(fact) && ++news > most) continue;
    if (reader.isNews(fact)) byLabel.set(thing.label, [...(byLabel.get(thing.label) ?? []), told]);
  }
  const lines = [...byLabel].map(([label, told]) => `${label}: ${told.join('; ')}`);
  return news > most ? [...lines, `Things left out: ${news - most}`] : lines;
}

export const moistureOf = (sighting: Sighting, cell: number): number | undefined =>
  sighting.read('impurity', cell) === IMPURITY.water ? sighting.read('amount', cell) : undefined;

export const traceOf = (sighting: Sighting, cell: number): number =>
  sighting.read('impurity', cell) > IMPURITY.water ? sighting.read('amount', cell) : 0;

interface Contrast {
  readonly cells: readonly number[];
  /** The least difference between the cells that is told. */
  readonly notable: number;
  read(cell: number): number;
}

/** The span of a measure, and the nearest cell at the end that matters, if the cells differ enough. */
function tellContrast(sighting: Sighting, name: string, end: 'highest' | 'lowest', contrast: Contrast): string[] {
  const { cells, notable, read } = contrast;
  const values = cells.map(read);
  const [least, most] = [Math.min(...values), Math.max(...values)];
  if (!(most - least >= notable)) return [];
  const [nearest] = cells
    .filter((_, i) => values[i] === (end === 'highest' ? most : least))
    .sort((a, b) => sighting.distanceTo(a) - sighting.distanceTo(b));
  return [`${name} ${least}..${most}, ${end} at ${boxOf([sighting.placeOf(nearest)])}`];
}

/** Where moisture, heat, the pressure of the air and the traces of ores differ across the window. */
export function tellContrasts(sighting: Sighting): string[] {
  const { cells, sizeY } = sighting.view;
  const isSeen = (cell: number): boolean => !sighting.isUnseen(cell);
  const floors = sighting.floors.map((layer, column) => sighting.cellAt(column, layer)).filter(isSeen);
  const sky = sighting.floors.map((_, column) => sighting.cellAt(column, sizeY - 1));
  const all = Array.from({ length: cells }, (_, cell) => cell);
  const traces = new Set(all.map((cell) => sighting.read('impurity', cell)).filter((kind) => kind > IMPURITY.water));
  return [
    ...tellContrast(sighting, 'soil moisture', 'highest', {
      cells: floors.filter((cell) => moistureOf(sighting, cell) !== undefined),
      notable: NOTABLE_MOISTURE,
      read: (cell) => sighting.read('amount', cell),
    }),
    ...tellContrast(sighting, 'ground C', 'highest', {
      cells: floors,
      notable: NOTABLE_CELSIUS,
      read: (cell) => sighting.celsius(cell),
    }),
    ...tellContrast(sighting, 'air pressure', 'lowest', {
      cells: sighting.shows('material') ? sky.filter((cell) => sighting.isAir(cell)) : [],
      notable: 1,
      read: (cell) => sighting.read('pressure', cell),
    }),
    ...[...traces]
      .sort((a, b) => a - b)
      .flatMap((kind) =>
        tellContrast(sighting, `trace of ${IMPURITIES[kind]}`, 'highest', {
          cells: all,
          notable: 1,
          read: (cell) => (sighting.read('impurity', cell) === kind ? traceOf(sighting, cell) : 0),
        }),
      ),
  ];
}
