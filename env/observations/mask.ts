/** The action mask: which actions may do something, as far as the observation shows. */

import { MATERIAL } from '../../sim/materials.ts';
import type { Body } from '../rules/body.ts';
import type { Scene } from '../tasks/task.ts';
import { testEach } from './calls.generated.ts';
import { View } from './view.ts';

/** An action's condition may look at the cells beside the body, and no further. */
const SURROUNDINGS = [3, 3, 3];

export type MaskWriter = (body: Body, out: Uint8Array, at: number) => void;

/** Under `occlusion`, an action goes by the body alone whenever a cell that it would look at is unseen. */
function occludedMask(scene: Scene): MaskWriter {
  const view = new View(scene, SURROUNDINGS);
  const { conditions, actions } = scene.rules;
  const aimsOf = actions.map(({ aims }) => aims);
  const isAnyUnseen = (body: Body, aims: readonly number[]): boolean => {
    for (const aim of aims) {
      if (view.materialAt(body.aimX(aim), body.aimY(aim), body.aimZ(aim)) === MATERIAL.unknown) return true;
    }
    return false;
  };
  return (body, out, at) => {
    view.look(body);
    const isHemmedIn = view.isBeside(MATERIAL.unknown);
    for (let action = 0; action < conditions.length; action++) {
      const allowed = conditions[action];
      const aims = aimsOf[action];
      const blind = isHemmedIn && (aims === undefined || isAnyUnseen(body, aims));
      out[at + action] = allowed === undefined || allowed(scene, body, blind) ? 1 : 0;
    }
  };
}

/** `isBlind` says that the kind of observation does not show the cells within reach. */
export function maskWriter(scene: Scene, isBlind = false): MaskWriter {
  const { hide, occlusion } = scene.config;
  const blind = isBlind || hide.includes('material') || hide.includes('level');
  if (occlusion && !blind) return occludedMask(scene);
  const { conditions } = scene.rules;
  return (body, out, at) => testEach(conditions, scene, body, blind, out, at);
}
