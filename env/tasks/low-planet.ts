/** For tasks that need no sky to speak of. A planet half as high is quicker to make and to run. */

import { CHUNK_SIDE } from '../../sim/blocks/word.ts';
import type { Rules } from '../rules/rules.ts';
import { type Extent, SELF_FIELDS, type SelfField } from '../rules/self-fields.ts';
import { USUAL_SHAPE } from './landscape.ts';

export const LOW_HEIGHT = 32;

function withUsualBounds(field: SelfField): SelfField {
  const { bounds } = field;
  if (typeof bounds !== 'function') return field;
  return {
    ...field,
    bounds: (planet: Extent) =>
      bounds({
        ...planet,
        depth: Math.max(planet.depth, USUAL_SHAPE.chunksZ * CHUNK_SIDE),
        height: Math.max(planet.height, USUAL_SHAPE.height),
      }),
  };
}

/** Lengths in `self` keep the bounds that they have on the usual planet, so the task can share a batch with the others. */
export const LOW_PLANET_RULES: Rules = { self: SELF_FIELDS.map(withUsualBounds) };
