/** The rules of an episode in words, made from the task's own tables. It says nothing of how to win. */

import { PICKAXE_NAMES, plainName } from '../../env/observations/text/sighting.ts';
import { textWindow } from '../../env/observations/text.ts';
import { DEEP_LEVEL, SAFE_FALL } from '../../env/rules/movement.ts';
import type { Recipe } from '../../env/rules/recipes.ts';
import type { Rulebook } from '../../env/rules/rules.ts';
import { VITAL_RATES } from '../../env/rules/vitals.ts';
import type { Scene } from '../../env/tasks/task.ts';
import { FULL_LEVEL, MAX_AMOUNT } from '../../sim/blocks/word.ts';
import type { Laws } from '../../sim/laws.ts';

const counted = (counts: Readonly<Record<string, number>>): string =>
  Object.entries(counts)
    .map(([item, count]) => `${count} ${item}`)
    .join(' + ');

function wordRecipe({ cost, near, builds, onSoil, gives = {}, upgrades }: Recipe): string {
  const tool = upgrades && (upgrades.tool === 'pickaxe' ? PICKAXE_NAMES[upgrades.to] : upgrades.tool);
  const product = builds ? `${plainName(builds)} ahead${onSoil ? ' on soil' : ''}` : (tool ?? counted(gives));
  return `${counted(cost)} -> ${product}${near ? ` beside ${near.map(plainName).join(' and ')}` : ''}`;
}

function wordActions({ actions, recipes, buildingBlocks, items }: Rulebook): string[] {
  const byWords = new Map<string, string[]>();
  for (const { name, about } of actions) {
    const own = recipes.filter(({ action }) => action === name);
    const words = about ?? own.map(wordRecipe).join('; ');
    byWords.set(words, [...(byWords.get(words) ?? []), name]);
  }
  return [
    ...[...byWords].map(([words, names]) => `- ${names.join(', ')}${words && `: ${words}`}`),
    `You place the first that you hold of: ${buildingBlocks.map(({ item }) => items[item].name).join(', ')}.`,
  ];
}

/** What each switch among the laws does while it is on. */
const PHYSICS = {
  flow: () =>
    `Water falls, then spreads sideways until level. Soil soaks it up, to moisture ${MAX_AMOUNT}; rock and clay do not. Sand and gravel fall; other blocks and fires stay in mid-air.`,
  pressure: () =>
    'Connected water finds one level, also up through pipes. Its pressure is the blocks from its floor up to that level.',
  heat: ({ freezingPoint }: Laws) =>
    `Heat spreads slowly from fire and lava to the cells that they touch. Ice melts above ${freezingPoint} C. Water sets lava to rock.`,
  vapour: ({ boilingPoint }: Laws) =>
    `Water evaporates, and boils at ${boilingPoint} C. Vapour rises until a block stops it, and where thick turns to cloud.`,
  sun: ({ dayLength }: Laws) => `Days warm and nights cool open ground, in a cycle of ${dayLength} steps.`,
  weather: () => 'Cloud rains where the air pressure is low.',
};

function wordPhysics(laws: Laws): string[] {
  const names = Object.keys(PHYSICS) as (keyof typeof PHYSICS)[];
  const off = names.filter((name) => !laws[name]);
  return [
    ...names.filter((name) => laws[name]).map((name) => `- ${PHYSICS[name](laws)}`),
    ...(off.length > 0 ? [`- Switched off here: ${off.join(', ')}.`] : []),
  ];
}

export function promptFor({ planet, rules, config, maxSteps }: Scene, goal: string): string {
  const { comfortLow, comfortHigh, breathLoss } = VITAL_RATES;
  const [reachX, reachY, reachZ] = textWindow(config).map((side) => side >> 1);
  return [
    `You control a body in a world of blocks, through tools. You have ${maxSteps} steps. Each action takes one, even if it fails; time passes only in steps.`,
    `Goal: ${goal}`,
    '',
    `Cells are (x,y,z): east is +x, up is +y, south is +z, and a..b is a range. You start at x=0, z=0. The world wraps: x+${planet.width} is x, and z+${planet.depth} is z. You see ${Math.min(reachX, reachZ)} cells sideways and ${reachY} up and down, ${config.occlusion ? 'but not' : 'even'} through rock.`,
    'You fill one cell, on top of a floor block. You reach the cell ahead (at your y), ahead_below (y-1), below and above. go_to with an aim brings a cell into reach.',
    'A map shows each column\'s floor, and no roofs: @ is you, and a symbol names the floor or what lies on it. +, --, -3 and so on give its height from the stated floor; alone, they are of the material ".".',
    'Replies leave out what is as in the last one, and readings of 0; look shows more.',
    '',
    'Actions:',
    ...wordActions(rules),
    '',
    'Physics:',
    `- Depth is in levels: ${FULL_LEVEL} fill a cell. Water is never made or lost. You float from ${DEEP_LEVEL} levels.`,
    ...wordPhysics(planet.laws),
    `- You are hurt by lava, standing on fire, falls of over ${SAFE_FALL} blocks, ${Math.round(1 / breathLoss)} steps under water, long spells outside ${comfortLow} to ${comfortHigh} C, and thirst or hunger at 100%.`,
  ].join('\n');
}
