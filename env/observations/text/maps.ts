/** Maps of a window from above: the land, which the text always has, and the layers that tools give on request. */

import { InputError } from '../../../sim/input/errors.ts';
import { MATERIAL } from '../../../sim/materials.ts';
import { type Channel, range, type Sighting } from './sighting.ts';
import { moistureOf, traceOf } from './things.ts';

const ALPHABET = 'abcdefghijklmnopqrstuvwxyz';

/** Like rows share a line. Entries are not padded into line, since each run of spaces would cost a model a token. */
function grid(sighting: Sighting, entries: readonly (string | number)[]): string[] {
  const { sizeX, sizeZ } = sighting.view;
  const xs = Array.from({ length: sizeX }, (_, column) => sighting.placeOf(column)[0]);
  const lines: { zs: number[]; text: string }[] = [];
  for (let row = 0; row < sizeZ; row++) {
    const text = entries.slice(row * sizeX, (row + 1) * sizeX).join(' ');
    if (lines.at(-1)?.text !== text) lines.push({ zs: [], text });
    lines[lines.length - 1].zs.push(sighting.placeOf(row * sizeX)[2]);
  }
  return [`z\\x ${xs.join(' ')}`, ...lines.map(({ zs, text }) => `${range(zs)}: ${text}`)];
}

function commonest(values: readonly number[]): number | undefined {
  const counts = new Map<number, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1] || a[0] - b[0])[0]?.[0];
}

/** A symbol for each material: `.` for the first `plain`, and otherwise the first letter of its name that is free. */
function keyOf(sighting: Sighting, materials: readonly number[], plain: number | undefined) {
  const { symbols } = sighting.reader;
  const { unseen } = sighting.view.palette;
  if (plain !== undefined && symbols.size === 0) symbols.set(plain, '.');
  const present = [...new Set(materials)].filter((material) => material !== unseen).sort((a, b) => a - b);
  for (const material of present.filter((each) => !symbols.has(each))) {
    const taken = [...symbols.values()];
    const letters = [...sighting.nameOf(material), ...ALPHABET];
    const free = letters.find((letter) => ALPHABET.includes(letter) && !taken.includes(letter));
    symbols.set(material, material === MATERIAL.water ? '~' : (free ?? '*'));
  }
  const legend = present.map((material) => `${symbols.get(material)} ${sighting.labelOf(material)}`);
  if (materials.includes(unseen)) legend.push('? out of sight');
  return { legend, symbolOf: (material: number): string => symbols.get(material) ?? '?' };
}

/** `+` and `--` take a model one token each, and a number takes two. */
function markOf(rise: number): string {
  const [sign, blocks] = [rise < 0 ? '-' : '+', Math.abs(rise)];
  return blocks > 2 ? `${sign}${blocks}` : sign.repeat(blocks);
}

/** Each column shows its floor, or the water, plant or body on that, and then how far the floor is from the median one. */
export function landMap(sighting: Sighting): string[] {
  if (!sighting.shows('material')) return [];
  const { floors, view } = sighting;
  const tops = floors.map((floor, column) => {
    const cover = sighting.cellAt(column, floor + 1);
    const isBare = sighting.isAir(cover) || !sighting.isOpen(cover);
    return view.fields[isBare ? sighting.cellAt(column, floor) : cover];
  });
  const isKnown = (_: number, column: number): boolean => floors[column] >= 0 && tops[column] !== view.palette.unseen;
  const known = floors.filter(isKnown).sort((a, b) => a - b);
  const usual = known[known.length >> 1] ?? 0;
  const plain = commonest(tops.filter(isKnown).filter((material) => material !== MATERIAL.water));
  const isEmpty = (column: number): boolean => floors[column] < 0 && sighting.isAir(column);
  const you = view.columns >> 1;
  const shown = tops.filter((_, column) => !isEmpty(column) && column !== you);
  const { legend, symbolOf } = keyOf(sighting, shown, plain);
  if (floors.includes(-1)) legend.push('O no floor in sight');
  const highest = view.sizeY - 1;
  if (floors.includes(highest)) legend.push('# no top in sight');
  const entries = floors.map((floor, column) => {
    if (isEmpty(column)) return 'O';
    const symbol = column === you ? '@' : symbolOf(tops[column]);
    if (symbol === '?') return symbol;
    const height = floor < 0 ? 'O' : floor === highest ? '#' : markOf(floor - usual);
    return symbol === '.' && height !== '' ? height : symbol + height;
  });
  const [, y] = sighting.placeOf(sighting.cellAt(0, usual));
  const { reader } = sighting;
  const rows = grid(sighting, entries);
  const news = legend.filter((entry) => reader.isNews(entry));
  if (!reader.isNews([y, ...rows].join()) && news.length === 0) return [];
  return [`Map, floor y=${y}${news.length > 0 ? `: ${news.join(', ')}` : ''}`, ...rows];
}

interface Layer {
  readonly title: string;
  readonly needs: readonly Channel[];
  /** What stands for a column when no height is named. */
  readonly over: 'on the floor' | 'above the floor' | 'summed over each column' | 'at its most in each column';
  read(sighting: Sighting, cell: number): number | undefined;
}

const MEASURES = {
  water: {
    title: 'Levels of water',
    needs: ['material', 'level'],
    over: 'summed over each column',
    read: (sighting, cell) => (sighting.read('material', cell) === MATERIAL.water ? sighting.read('level', cell) : 0),
  },
  moisture: { title: 'Soil moisture', needs: ['impurity', 'amount'], over: 'on the floor', read: moistureOf },
  vapour: {
    title: 'Vapour',
    needs: ['material', 'amount'],
    over: 'above the floor',
    read: (sighting, cell) => (sighting.isAir(cell) ? sighting.read('amount', cell) : undefined),
  },
  trace: { title: 'Trace of ore', needs: ['impurity', 'amount'], over: 'at its most in each column', read: traceOf },
  temperature: {
    title: 'Degrees C',
    needs: ['temperature'],
    over: 'on the floor',
    read: (sighting, cell) => sighting.celsius(cell),
  },
  pressure: {
    title: 'Pressure',
    needs: ['pressure'],
    over: 'above the floor',
    read: (sighting, cell) => sighting.read('pressure', cell),
  },
} satisfies Record<string, Layer>;

export const LAYERS = ['material', ...(Object.keys(MEASURES) as (keyof typeof MEASURES)[])] as const;

/** What the map of a measure shows in place of a number. */
const NO_NUMBER = { '.': 'a material that holds none', '?': 'out of sight' };

function measureColumn(sighting: Sighting, { over, read }: Layer, column: number, layer?: number): string | number {
  const floor = sighting.floors[column];
  const one = layer ?? { 'on the floor': floor, 'above the floor': floor + 1 }[over as string];
  const layers = one === undefined ? Array.from({ length: sighting.view.sizeY }, (_, each) => each) : [one];
  const cells = layers.map((each) => sighting.cellAt(column, each)).filter((cell) => !sighting.isUnseen(cell));
  if (cells.length === 0) return '?';
  const values = cells.flatMap((cell) => read(sighting, cell) ?? []);
  if (values.length === 0) return '.';
  return values.reduce((a, b) => (over === 'summed over each column' ? a + b : Math.max(a, b)));
}

/** A map of one layer, in the slice at height `y` if that is given. */
export function layerMap(sighting: Sighting, name: (typeof LAYERS)[number], y?: number): string[] {
  const { view, floors } = sighting;
  const needs: readonly Channel[] = name === 'material' ? [name] : MEASURES[name].needs;
  if (!sighting.shows(...needs)) throw new InputError(`the layer ${name} is hidden in this episode; choose another`);
  const [, lowest] = sighting.placeOf(0);
  const layer = y === undefined ? undefined : y - lowest;
  if (layer !== undefined && (layer < 0 || layer >= view.sizeY)) {
    throw new InputError(`y: from here you see y=${lowest} to ${lowest + view.sizeY - 1}`);
  }
  if (name !== 'material') {
    const measure: Layer = MEASURES[name];
    const entries = floors.map((_, column) => measureColumn(sighting, measure, column, layer));
    const key = Object.entries(NO_NUMBER).flatMap(([mark, words]) =>
      entries.includes(mark) ? ` ${mark} ${words}` : [],
    );
    return [`${measure.title} ${y === undefined ? measure.over : `at y=${y}`}:${key}`, ...grid(sighting, entries)];
  }
  if (layer === undefined) return landMap(sighting);
  const materials = floors.map((_, column) => view.fields[sighting.cellAt(column, layer)]);
  const { legend, symbolOf } = keyOf(sighting, materials, MATERIAL.air);
  return [`Blocks at y=${y}: ${legend.join(', ')}`, ...grid(sighting, materials.map(symbolOf))];
}
