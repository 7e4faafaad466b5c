/** The lines of the text that come from `self`: the body, its last action and its goal; and the cells within reach. */

import { CELSIUS } from '../../../sim/blocks/temperature.ts';
import { FULL_LEVEL } from '../../../sim/blocks/word.ts';
import { GOAL_FIELDS } from '../../puzzles/fields.ts';
import { type ActionResult, RESULT, RESULTS } from '../../rules/action-results.ts';
import { type Body, NORMAL_BODY_HEAT } from '../../rules/body.ts';
import { AIM, AIMS, FACINGS } from '../../rules/geometry.ts';
import { SELF } from '../../rules/self-fields.ts';
import { namesOf } from '../../rules/table.ts';
import { offset } from '../../rules/torus.ts';
import type { GoalPart, Scene } from '../../tasks/task.ts';
import { boxOf, type Cell, PICKAXE_NAMES, type Sighting } from './sighting.ts';

const TIMES_OF_DAY = ['morning', 'afternoon', 'evening', 'night'];
const GOAL_NAMES = new Set(namesOf(GOAL_FIELDS));
/** Thirst and hunger are told from this share on. */
const NOTICEABLE = 0.1;

const CAUSES: Record<ActionResult, string> = {
  ok: 'it worked',
  blocked: 'something is in the way, or the place does not suit it',
  no_target: 'there is nothing there that it works on',
  needs_tool: 'you lack the tool for it',
  needs_items: 'you lack what it uses up',
  needs_table: 'you are not beside what its recipe names',
  no_room: 'there is no room for the result',
};

export const percent = (share: number): string => `${Math.round(share * 100)}%`;
const rounded = (value: number): number => Number(value.toFixed(2));

/** How the last action went. */
export function tellAction({ rules }: Scene, { action, result }: Body): string {
  const { name } = rules.actions[action];
  return result === RESULT.ok ? `${name} (ok)` : `${name} failed (${RESULTS[result]}): ${CAUSES[RESULTS[result]]}`;
}

function holdings({ rules }: Scene, body: Body): string {
  const held = rules.items.flatMap(({ name }, i) => (body.items[i] > 0 ? [`${body.items[i]} ${name}`] : []));
  if (body.pickaxe > 0) held.push(PICKAXE_NAMES[body.pickaxe]);
  if (body.bucketLevel > 0) held.push(`bucket (${body.bucketLevel} water, ${CELSIUS[body.bucketTemperature]} C)`);
  else if (body.bucket === 1) held.push('empty bucket');
  return held.join(', ') || 'nothing';
}

/** The vitals that are not at rest, and the fields of `self` that a task adds, unless they are 0. */
function readings(scene: Scene, body: Body): string[] {
  const { self, item } = scene.rules;
  const isToldElsewhere = (name: string): boolean =>
    Object.hasOwn(SELF, name) || Object.hasOwn(item, name) || (scene.objective !== undefined && GOAL_NAMES.has(name));
  return [
    body.health < 1 && `health ${percent(body.health)}`,
    body.breath < 1 && `breath ${percent(body.breath)}`,
    body.thirst >= NOTICEABLE && `thirst ${percent(body.thirst)}`,
    body.hunger >= NOTICEABLE && `hunger ${percent(body.hunger)}`,
    Math.abs(body.heat - NORMAL_BODY_HEAT) >= 0.5 && `body heat ${body.heat.toFixed(1)} C`,
    ...self.map(({ name, read }) => {
      const value = isToldElsewhere(name) ? 0 : rounded(read(scene, body));
      return value !== 0 && `${name} ${value}`;
    }),
  ].filter((reading) => reading !== false);
}

export function tellBody(sighting: Sighting): string {
  const { scene, body, view, reader } = sighting;
  const { planet, steps, maxSteps } = scene;
  const ifNews = (facts: (string | false)[]) => facts.filter((fact) => fact !== false && reader.isNews(fact));
  const surroundings = ifNews([
    planet.laws.sun && TIMES_OF_DAY[Math.floor(planet.dayPhase * TIMES_OF_DAY.length)],
    sighting.shows('temperature') && `${sighting.celsius(view.cells >> 1)} C`,
  ]);
  const place = `${boxOf([sighting.named([0, 0, 0])])} facing ${FACINGS[body.facing]}`;
  const you = [place, ...ifNews([`holding ${holdings(scene, body)}`]), ...readings(scene, body)];
  return `${[`Step ${steps} of ${maxSteps}`, ...surroundings].join(', ')}. You: ${you.join(', ')}.`;
}

/** The body's own cell and the one above are told only if they are not air, and the one below if it is news. */
export function tellReach(sighting: Sighting): string[] {
  const { body, view } = sighting;
  if (!sighting.shows('material')) return [];
  const cells = AIMS.flatMap((name, aim) => {
    const cell = view.indexOf(body.aimX(aim) - body.x, body.aimY(aim) - body.y, body.aimZ(aim) - body.z);
    if (aim >= AIM.above && sighting.isAir(cell)) return [];
    const level = sighting.read('level', cell);
    const content = sighting.isUnseen(cell) ? 'out of sight' : sighting.nameOf(view.fields[cell]);
    const fact = `${name}: ${content}${level > 0 ? ` ${level}/${FULL_LEVEL}` : ''}`;
    return aim !== AIM.below || sighting.reader.isNews(fact) ? [fact] : [];
  });
  return [`${cells.join(', ')}.`];
}

/** A box of the planet, by the shorter way round to its middle, which is how `self` gives it. */
function placeOf(sighting: Sighting, from: Cell, to: Cell): string {
  const { body, scene } = sighting;
  const [middleX, middleZ] = [(from[0] + to[0]) >> 1, (from[2] + to[2]) >> 1];
  const dx = offset(body.x, middleX, scene.planet.width) - middleX;
  const dz = offset(body.z, middleZ, scene.planet.depth) - middleZ;
  return boxOf([from, to].map(([x, y, z]) => sighting.named([x + dx, y - body.y, z + dz])));
}

function tellPart(sighting: Sighting, { text, from, to, isNever, value, isMet, stepsToHold }: GoalPart): string {
  const standing = [`now ${rounded(value)}`];
  if (isMet) standing.push('met');
  if (stepsToHold > 0) standing.push(`${stepsToHold} steps still to hold`);
  return `${isNever ? 'Lost if' : 'Goal'}: ${text} ${placeOf(sighting, from, to)}: ${standing.join(', ')}.`;
}

/** Each test of a goal that is data, and the plots, less those that only mark the middle of a test's region. */
export function tellGoal(sighting: Sighting): string[] {
  const { objective, plots } = sighting.scene;
  const parts = objective?.parts ?? [];
  const middles = parts.map(({ from, to }) => String(from.map((low, axis) => (low + to[axis]) >> 1)));
  return [
    ...parts.map((part) => tellPart(sighting, part)),
    ...plots.flatMap(({ x, y, z }, i) =>
      middles.includes(String([x, y, z])) ? [] : [`Plot ${i + 1}: ${placeOf(sighting, [x, y, z], [x, y, z])}.`],
    ),
  ];
}
