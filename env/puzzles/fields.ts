/** The goal as numbers, at the end of `self`. There is room for the most tests, so all puzzles share one space. */

import { MAX_TEMPERATURE, temperatureStep } from '../../sim/blocks/temperature.ts';
import { FULL_LEVEL, MAX_AMOUNT } from '../../sim/blocks/word.ts';
import { MAX_MATERIALS } from '../../sim/palette.ts';
import type { Body } from '../rules/body.ts';
import type { Rules } from '../rules/rules.ts';
import { SELF_FIELDS, type SelfField } from '../rules/self-fields.ts';
import { offset } from '../rules/torus.ts';
import type { Plot, Scene } from '../tasks/task.ts';
import { MOST_HEIGHT, shapeOf } from './board.ts';
import type { Gauge, Standing } from './goal.ts';
import type { PuzzleLand } from './land.ts';
import { LIMITS, MEASURES } from './puzzle.ts';

const LARGEST = { width: LIMITS.side, depth: LIMITS.side, height: MOST_HEIGHT, seaLevel: shapeOf(1, 1, 0).seaLevel };
/** The length in blocks, and the steps to hold, that read as 1 in `flat`. */
const FAR = 8;
const LONG_HOLD = 50;

/** Lengths in `self` have the bounds of the largest puzzle, whatever the size of this one. */
function onLargest({ bounds, scale, ...field }: SelfField): SelfField {
  const fixed = (pair: SelfField['bounds']) => (typeof pair === 'function' ? pair(LARGEST) : pair);
  return { ...field, bounds: fixed(bounds), scale: fixed(scale) };
}

export const middleOf = ({ from, to }: Gauge): Plot => ({
  x: (from[0] + to[0]) >> 1,
  y: (from[1] + to[1]) >> 1,
  z: (from[2] + to[2]) >> 1,
});

/** A measure as a share of the most that the region can have of it, so that all measures have one range. */
function shareOfMost({ test, cells }: Gauge, value: number): number {
  let share = value;
  if (test.measure === 'water') share = value / (FULL_LEVEL * cells);
  else if (test.measure === 'count') share = value / cells;
  else if (test.measure === 'moisture') share = value / MAX_AMOUNT;
  else if (test.measure === 'celsius') share = temperatureStep(value) / MAX_TEMPERATURE;
  return Math.max(0, Math.min(1, share));
}

type Reading = (gauge: Gauge, scene: Scene, body: Body, test: number) => number;
type Row = Omit<SelfField, 'read'> & { read: Reading };

const judgeOf = (scene: Scene) => (scene.terrain as PuzzleLand).board.judge;
const AXES = ['x', 'y', 'z'] as const;

/** The fields of one test, by what follows its name. */
const ROWS: Row[] = [
  { name: '', read: () => 1 },
  { name: '_never', read: ({ isNever }) => +isNever },
  { name: '_at_most', read: ({ isAtMost }) => +isAtMost },
  ...MEASURES.map((name): Row => ({ name: `_${name}`, read: ({ test }) => +(test.measure === name) })),
  { name: '_material', bounds: [0, MAX_MATERIALS], scale: [0, FULL_LEVEL], read: ({ material }) => material },
  ...AXES.map((name, axis): Row => {
    const most = name === 'y' ? LARGEST.height : LARGEST.width / 2;
    const read: Reading = ({ from, to }, { planet }, { x, y, z }) => {
      const middle = (from[axis] + to[axis]) >> 1;
      if (axis === 1) return middle - y;
      return axis === 0 ? offset(x, middle, planet.width) : offset(z, middle, planet.depth);
    };
    return { name: `_d${name}`, bounds: [-most, most], scale: [0, FAR], read };
  }),
  ...AXES.map(
    (name, axis): Row => ({
      name: `_size_${name}`,
      bounds: [0, LIMITS.side],
      scale: [0, FAR],
      read: ({ from, to }) => to[axis] - from[axis] + 1,
    }),
  ),
  { name: '_target', read: (gauge) => shareOfMost(gauge, gauge.target) },
  { name: '_value', read: (gauge, { state }, _body, test) => shareOfMost(gauge, (state as Standing).values[test]) },
  { name: '_share', read: (_gauge, scene, _body, test) => judgeOf(scene).share(test, scene.state as Standing) },
  {
    name: '_hold',
    bounds: [0, LIMITS.steps],
    scale: [0, LONG_HOLD],
    read: (_gauge, scene, _body, test) => judgeOf(scene).stepsToHold(test, scene.state as Standing),
  },
];

const fieldsOf = (test: number): SelfField[] =>
  ROWS.map(({ name, read, ...row }) => ({
    ...row,
    name: `goal${test + 1}${name}`,
    read(scene, body) {
      const { gauges } = judgeOf(scene);
      return test < gauges.length ? read(gauges[test], scene, body, test) : 0;
    },
  }));

export const GOAL_FIELDS = Array.from({ length: LIMITS.tests }, (_, test) => fieldsOf(test)).flat();

export const PUZZLE_RULES: Rules = { self: [...SELF_FIELDS.map(onLargest), ...GOAL_FIELDS] };
