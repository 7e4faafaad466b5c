/** What a body knows of itself, one row for each number of the `self` vector. */

import { CELSIUS, MAX_TEMPERATURE } from '../../sim/blocks/temperature.ts';
import { FULL_LEVEL } from '../../sim/blocks/word.ts';
import type { Scene } from '../tasks/task.ts';
import { BEST_PICKAXE, BODY_HEAT_RANGE, type Body, NORMAL_BODY_HEAT } from './body.ts';
import { FACINGS } from './geometry.ts';
import { ITEMS, MAX_STACK } from './items.ts';
import { namesOf, numbered } from './table.ts';
import { offset } from './torus.ts';

/** The size of a planet and the height of its sea, in blocks. */
export interface Extent {
  readonly width: number;
  readonly depth: number;
  readonly height: number;
  readonly seaLevel: number;
}

type Pair = readonly [number, number];

export interface SelfField {
  readonly name: string;
  /** The least and the most that it can be, if not 0 and 1. */
  readonly bounds?: Pair | ((planet: Extent) => Pair);
  /**
   * For the `flat` observation: the value that reads as 0, and the difference from it that reads as 1. By default they
   * are 0, and the size of the larger bound.
   */
  readonly scale?: Pair | ((planet: Extent) => Pair);
  /** Gives its value in natural units, without side effects. */
  read(scene: Scene, body: Body): number;
}

type Named<Name extends string> = SelfField & { readonly name: Name };

export const MAX_PLOTS = 2;
/** Each plot has this many fields: whether there is one, then its offset in x, y and z. */
export const PLOT_FIELDS = 4;

/** The count of an item, and the offset to a plot in blocks, that read as 1 in `flat`. */
const AMPLE_ITEMS = 8;
const FAR_PLOT = 16;

export function itemField<Name extends string>({ name }: { name: Name }, item: number): Named<Name> {
  return { name, bounds: [0, MAX_STACK], scale: [0, AMPLE_ITEMS], read: (_scene, body) => body.items[item] };
}

function plotFields<Number extends 1 | 2>(number: Number): Named<`plot${Number}${'' | '_dx' | '_dy' | '_dz'}`>[] {
  const i = number - 1;
  const scale: Pair = [0, FAR_PLOT];
  return [
    { name: `plot${number}`, read: ({ plots }) => +(i < plots.length) },
    {
      name: `plot${number}_dx`,
      bounds: ({ width }) => [-width / 2, width / 2],
      scale,
      read: ({ plots, planet }, { x }) => (i < plots.length ? offset(x, plots[i].x, planet.width) : 0),
    },
    {
      name: `plot${number}_dy`,
      bounds: ({ height }) => [-height, height],
      scale,
      read: ({ plots }, { y }) => (i < plots.length ? plots[i].y - y : 0),
    },
    {
      name: `plot${number}_dz`,
      bounds: ({ depth }) => [-depth / 2, depth / 2],
      scale,
      read: ({ plots, planet }, { z }) => (i < plots.length ? offset(z, plots[i].z, planet.depth) : 0),
    },
  ];
}

const facingField = <Name extends string>(way: Name, facing: number): Named<`facing_${Name}`> => ({
  name: `facing_${way}`,
  read: (_scene, body) => +(body.facing === facing),
});

/** Trained networks depend on the order. The count of an item that a task adds comes after these. */
export const SELF_FIELDS = [
  { name: 'health', read: (_scene, body) => body.health },
  { name: 'thirst', read: (_scene, body) => body.thirst },
  { name: 'hunger', read: (_scene, body) => body.hunger },
  { name: 'breath', read: (_scene, body) => body.breath },
  { name: 'body_heat', bounds: BODY_HEAT_RANGE, scale: [NORMAL_BODY_HEAT, 6], read: (_scene, body) => body.heat },
  ...FACINGS.map(facingField),
  {
    name: 'height',
    bounds: ({ height }) => [0, height],
    scale: ({ height, seaLevel }) => [seaLevel, height / 4],
    read: (_scene, body) => body.y,
  },
  { name: 'time_of_day', read: ({ planet }) => planet.dayPhase },
  { name: 'time_left', read: ({ steps, maxSteps }) => 1 - steps / maxSteps },
  ...ITEMS.map((item, number) => itemField(item, number)),
  { name: 'pickaxe', bounds: [0, BEST_PICKAXE], read: (_scene, body) => body.pickaxe },
  { name: 'bucket', read: (_scene, body) => body.bucket },
  { name: 'bucket_level', bounds: [0, FULL_LEVEL], read: (_scene, body) => body.bucketLevel },
  {
    name: 'bucket_celsius',
    bounds: [CELSIUS[0], CELSIUS[MAX_TEMPERATURE]],
    scale: [0, 100],
    read: (_scene, body) => (body.bucketLevel > 0 ? CELSIUS[body.bucketTemperature] : 0),
  },
  ...plotFields(1),
  ...plotFields(2),
] as const satisfies readonly SelfField[];

export const SELF = numbered(namesOf(SELF_FIELDS));
