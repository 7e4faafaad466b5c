/** The `self` vector: the task's table of `self` fields, read out in natural units. */

import { CHUNK_SIDE } from '../../sim/blocks/word.ts';
import type { Shape } from '../../sim/terrain/terrain.ts';
import type { Body } from '../rules/body.ts';
import type { Rulebook } from '../rules/rules.ts';
import type { SelfField } from '../rules/self-fields.ts';
import { boxPart, type Part } from '../spaces.ts';
import type { Scene } from '../tasks/task.ts';
import { readEach } from './calls.generated.ts';

type Pair = readonly [number, number];

function pairOn(pair: NonNullable<SelfField['bounds']>, { chunksX, chunksZ, height, seaLevel }: Shape): Pair {
  if (typeof pair !== 'function') return pair;
  return pair({ width: chunksX * CHUNK_SIDE, depth: chunksZ * CHUNK_SIDE, height, seaLevel });
}

const boundsOf = ({ bounds = [0, 1] }: SelfField, shape: Shape): Pair => pairOn(bounds, shape);

/** The value of a field that reads as 0 in the `flat` observation, and the difference from it that reads as 1. */
export const scaleOf = (field: SelfField, shape: Shape): Pair =>
  pairOn(field.scale ?? [0, Math.max(...boundsOf(field, shape).map(Math.abs))], shape);

export function selfPart(rules: Rulebook, shape: Shape): Part {
  const bounds = rules.self.map((field) => boundsOf(field, shape));
  const [low, high] = [0, 1].map((end) => bounds.map((pair) => pair[end]));
  return boxPart('self', 'float32', [bounds.length], low, high);
}

/** Fills row `row` of `out`. */
export function writeSelf(scene: Scene, body: Body, out: Float32Array, row: number): void {
  const { readers } = scene.rules;
  readEach(readers, scene, body, out, row * readers.length);
}
