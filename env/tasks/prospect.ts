/** One block of diamond ore lies deep in a pocket planet. The rock round it carries its trace, as does that of other ores. */

import { CHUNK_SIDE, LAYER_CELLS } from '../../sim/blocks/word.ts';
import { MATERIAL } from '../../sim/materials.ts';
import type { Planet } from '../../sim/planet.ts';
import { createTerrain } from '../../sim/terrain/index.ts';
import type { OreRule } from '../../sim/terrain/ores/table.ts';
import { CHANNELS } from '../options.ts';
import { BEST_PICKAXE } from '../rules/body.ts';
import { ITEM } from '../rules/items.ts';
import { offset } from '../rules/torus.ts';
import { fillBox, restingWord, standOnDryGround } from './placing.ts';
import { defineTask, type Plot, type Scene } from './task.ts';
import { type Version, versioned } from './versions.ts';

/** The heights at which the lode may lie. A gallery above it is still well under any lake. */
const LOWEST = 3;
const LAYERS = 4;

const LODE: OreRule = {
  block: 'diamond_ore',
  size: 'single',
  count: 1,
  height: { type: 'uniform', min: LOWEST, max: LOWEST + LAYERS },
  trace: { impurity: 'diamond', radius: 8 },
};
const decoy = (metal: 'coal' | 'iron' | 'gold', min: number, max: number): OreRule => ({
  block: `${metal}_ore`,
  size: 8,
  count: 1,
  height: { type: 'uniform', min, max },
  trace: { impurity: metal, radius: 4 },
});
/** The lode comes first, so that no other vein takes its place. */
const ORES = { easy: [LODE], normal: [LODE, decoy('coal', 10, 20), decoy('iron', 6, 16), decoy('gold', 4, 10)] };

/** At `easy` the body starts in a gallery that reaches so far to each side, just too high for the window to show the lode. */
const GALLERY_REACH = 4;
const GALLERY_RISE = 4;

const fields = new Uint8Array(CHANNELS.length * LAYERS * LAYER_CELLS);

/** It is in the first chunk. */
function findLode(planet: Planet): Plot {
  planet.readFields(0, LOWEST, 0, CHUNK_SIDE, LAYERS, CHUNK_SIDE, fields);
  const cell = fields.indexOf(MATERIAL.diamond_ore);
  return { x: cell & 15, y: LOWEST + (cell >> 8), z: (cell >> 4) & 15 };
}

function startInGallery({ planet, layout, random, bodies: [body] }: Scene, lode: Plot): void {
  const y = lode.y + GALLERY_RISE;
  // The lode is under any part of the gallery, so that its walls give nothing away.
  const [x, z] = [lode.x, lode.z].map((at) => at + layout.between(1 - GALLERY_REACH, GALLERY_REACH - 1));
  const side = 2 * GALLERY_REACH + 1;
  const air = restingWord(planet, x, y, z, MATERIAL.air);
  fillBox(planet, x - GALLERY_REACH, y, z - GALLERY_REACH, side, 1, side, air);
  Object.assign(body, { x, y, z, facing: random.int(4) });
}

const stepsApart = ({ width, depth }: Planet, from: Plot, to: Plot): number =>
  Math.abs(offset(from.x, to.x, width)) + Math.abs(to.y - from.y) + Math.abs(offset(from.z, to.z, depth));

export const prospect = (version: Version) =>
  defineTask({
    ...versioned('Prospect', version),
    goal:
      `Mine the one block of diamond ore. It lies at a height of ${LOWEST} to ${LOWEST + LAYERS - 1}, and the rock ` +
      'carries more of a trace of diamond the nearer it is.',
    maxSteps: 150,

    terrain(config) {
      return createTerrain({
        preset: 'pocket',
        ores: { ores: ORES[config.difficulty] },
        oreHooks: { veto: ({ block, x, z }) => block === LODE.block && Math.max(x, z) >= CHUNK_SIDE },
      });
    },

    setup(scene) {
      const { planet, config, bodies } = scene;
      const lode = findLode(planet);
      if (config.difficulty === 'easy') startInGallery(scene, lode);
      else standOnDryGround(scene, bodies[0]);
      bodies[0].pickaxe = BEST_PICKAXE;
      return { lode, firstDistance: stepsApart(planet, bodies[0], lode) };
    },

    outcome: (_scene, _state, body) => (body.items[ITEM.diamond] > 0 ? 'success' : undefined),

    /** A half at the start, so that straying costs as much as closing in earns. */
    progress: ({ planet }, { lode, firstDistance }, body) => 1 - stepsApart(planet, body, lode) / (2 * firstDistance),
  });
