/** The `text` observation: the window and `self` in a few lines and one small map, for language models. */

import type { Config } from '../options.ts';
import type { Body } from '../rules/body.ts';
import type { Scene } from '../tasks/task.ts';
import type { Observer } from './observer.ts';
import { landMap } from './text/maps.ts';
import { Sighting } from './text/sighting.ts';
import { tellAction, tellBody, tellGoal, tellReach } from './text/status.ts';
import { tellContrasts, tellThings } from './text/things.ts';
import { View } from './view.ts';

const MAX_LENGTH = 8192;
/** A wider window is cut to this, so that the text always fits. */
const MAX_SIDE = 13;
/** The most things of note in a whole view, and the most new ones in a view that follows another. */
const MAX_THINGS = 12;
const MAX_NEW_THINGS = 5;

export const textWindow = ({ window }: Config): number[] => window.map((side) => Math.min(side, MAX_SIDE));

export const textView = (scene: Scene): View => new View(scene, textWindow(scene.config));

/** How the body stands, and how far it has come toward each part of its goal. */
export function tellStatus(sighting: Sighting): string[] {
  const goal = tellGoal(sighting).filter((line) => sighting.reader.isNews(line) || line.startsWith('Goal'));
  return [tellBody(sighting), ...tellReach(sighting), ...goal];
}

/** The things of note and the map, less what the sighting's reader already knows. */
export const tellLand = (sighting: Sighting): string[] => [
  ...tellThings(sighting, sighting.reader.isFresh ? MAX_THINGS : MAX_NEW_THINGS),
  ...tellContrasts(sighting).filter((line) => sighting.reader.isNews(line)),
  ...landMap(sighting),
];

/** It depends on the present state alone, so it is the same after a restore and in a batch. */
export function narrate(scene: Scene, body: Body, view = textView(scene)): string {
  const sighting = new Sighting(scene, body, view, [0, 0]);
  const last = scene.steps > 0 ? [`Last action: ${tellAction(scene, body)}.`] : [];
  return [...last, ...tellStatus(sighting), ...tellLand(sighting)].join('\n').slice(0, MAX_LENGTH);
}

export function textObserver(scene: Scene): Observer {
  const view = textView(scene);
  const encoder = new TextEncoder();
  return {
    parts: [{ name: 'text', space: { type: 'text', maxLength: MAX_LENGTH }, dtype: 'uint8', length: MAX_LENGTH }],
    write(body, arrays, row) {
      const out = arrays[0].subarray(row * MAX_LENGTH, (row + 1) * MAX_LENGTH);
      out.fill(0).set(encoder.encode(narrate(scene, body, view)));
    },
  };
}
