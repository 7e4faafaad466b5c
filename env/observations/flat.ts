/** The `flat` observation: the window and `self`, summed up as values from -1 to 1 for a small network. */
import { FULL_LEVEL, MAX_AMOUNT, MAX_PRESSURE } from '../../sim/blocks/word.ts';
import { KIND, KINDS, MATERIAL } from '../../sim/materials.ts';
import type { Body } from '../rules/body.ts';
import { AIMS, DX, DZ, FACINGS } from '../rules/geometry.ts';
import { BLOCKED, isOpen, landingY, SAFE_FALL, stepY } from '../rules/movement.ts';
import type { Rulebook } from '../rules/rules.ts';
import { SELF, SELF_FIELDS } from '../rules/self-fields.ts';
import { namesOf } from '../rules/table.ts';
import { boxPart } from '../spaces.ts';
import type { Scene } from '../tasks/task.ts';
import type { Observer } from './observer.ts';
import { scaleOf, writeSelf } from './self.ts';
import { MILD_STEP, SURVEY_FIELDS, Survey } from './survey.ts';
import { View } from './view.ts';
import { CHANNEL } from './window.ts';

const PLOT_OFFSETS = namesOf(SELF_FIELDS).filter((name) => /^plot\d_/.test(name));
const PLOT_OFFSET_INDICES = PLOT_OFFSETS.map((name) => SELF[name]);
/** Offsets to plots come a second time, in units of so many blocks, for the last steps. */
const CLOSE_PLOT = 3;

const CELL_KINDS = KIND.soil + 1;
const CELL_FIELDS = [...KINDS.slice(0, CELL_KINDS), 'solid', 'diggable', 'level', 'amount', 'pressure', 'temperature'];
const MOVE_FIELDS = ['blocked', 'rise', 'into_water', 'into_lava'];

export const flatFields = (rules: Rulebook): string[] => [
  ...namesOf(rules.self),
  ...PLOT_OFFSETS.map((name) => `${name}_close`),
  'table_near',
  'fire_near',
  ...AIMS.flatMap((aim) => CELL_FIELDS.map((field) => `${aim}.${field}`)),
  ...FACINGS.flatMap((facing) => MOVE_FIELDS.map((field) => `move_${facing}.${field}`)),
  ...SURVEY_FIELDS,
];

/** Faster than Math.min and Math.max, which must mind NaN and -0. */
function clip(value: number): number {
  if (value > 1) return 1;
  if (value < -1) return -1;
  return value;
}

function writeCell(view: View, body: Body, aim: number, out: Float32Array, start: number): number {
  const x = body.aimX(aim);
  const y = body.aimY(aim);
  const z = body.aimZ(aim);
  const { fields, cells } = view;
  const cell = view.indexOf(x - body.x, y - body.y, z - body.z);
  let at = start;
  const found = view.palette.kinds[fields[cell]];
  for (let kind = 0; kind < CELL_KINDS; kind++) out[at++] = kind === found ? 1 : 0;
  out[at++] = +!isOpen(view, x, y, z);
  out[at++] = +(view.palette.hardness[fields[cell]] <= body.pickaxe);
  out[at++] = fields[CHANNEL.level * cells + cell] / FULL_LEVEL;
  out[at++] = fields[CHANNEL.amount * cells + cell] / MAX_AMOUNT;
  out[at++] = fields[CHANNEL.pressure * cells + cell] / MAX_PRESSURE;
  const isSeen = fields[cell] !== view.palette.unseen;
  out[at++] = isSeen ? clip((fields[CHANNEL.temperature * cells + cell] - MILD_STEP) / 16) : 0;
  return at;
}

function writeMove(view: View, body: Body, facing: number, out: Float32Array, start: number): number {
  const x = body.x + DX[facing];
  const z = body.z + DZ[facing];
  const entry = stepY(view, body.x, body.y, body.z, facing);
  const y = entry === BLOCKED ? body.y : landingY(view, x, entry, z);
  const material = view.materialAt(x, y, z);
  out[start] = +(entry === BLOCKED);
  out[start + 1] = clip((y - body.y) / SAFE_FALL);
  out[start + 2] = +(material === MATERIAL.water);
  out[start + 3] = +(material === MATERIAL.lava);
  return start + MOVE_FIELDS.length;
}

export function flatObserver(scene: Scene): Observer {
  const view = new View(scene);
  const survey = new Survey(view, !scene.config.hide.includes('pressure'));
  const { length } = flatFields(scene.rules);
  const scales = scene.rules.self.map((field) => scaleOf(field, scene.planet.shape));
  const [zeros, units] = [0, 1].map((part) => Float64Array.from(scales, (scale) => scale[part]));
  const self = new Float32Array(scales.length);
  return {
    parts: [boxPart('flat', 'float32', [length], -1, 1)],
    write(body, arrays, row) {
      const out = arrays[0] as Float32Array;
      let at = row * length;
      view.look(body);
      writeSelf(scene, body, self, 0);
      for (let i = 0; i < self.length; i++) out[at++] = clip((self[i] - zeros[i]) / units[i]);
      for (let i = 0; i < PLOT_OFFSETS.length; i++) out[at++] = clip(self[PLOT_OFFSET_INDICES[i]] / CLOSE_PLOT);
      out[at++] = +view.isBeside(MATERIAL.crafting_table);
      out[at++] = +view.isBeside(MATERIAL.campfire);
      for (let aim = 0; aim < AIMS.length; aim++) at = writeCell(view, body, aim, out, at);
      for (let facing = 0; facing < 4; facing++) at = writeMove(view, body, facing, out, at);
      survey.write(body.y, out, at);
    },
  };
}
