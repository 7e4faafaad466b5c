/** The broad kinds into which the summarising observations sort materials. */
import { isGas } from '../../sim/block.ts';
import { MATERIAL, MATERIALS } from '../../sim/materials.ts';
import { numbered } from '../body/actions.ts';

export const KINDS = ['water', 'hot', 'frozen', 'marker', 'ore', 'plant', 'body', 'soil', 'rock', 'air'] as const;
export const KIND = numbered(KINDS);

const MARKERS: readonly number[] = [
  MATERIAL.farmland,
  MATERIAL.plot_marker,
  MATERIAL.basin_marker,
  MATERIAL.goal_marker,
];

function kindOf(material: number): (typeof KINDS)[number] {
  if (isGas(material)) return 'air';
  if (material === MATERIAL.water) return 'water';
  if (material === MATERIAL.snow || material === MATERIAL.ice) return 'frozen';
  if (material === MATERIAL.body) return 'body';
  if (MARKERS.includes(material)) return 'marker';
  const { name, sourceCelsius, insulates, hardness, porous } = MATERIALS[material] ?? MATERIALS[MATERIAL.stone];
  if (material === MATERIAL.lava || material === MATERIAL.hazard_marker || sourceCelsius) return 'hot';
  if (name.endsWith('_ore')) return 'ore';
  if (insulates && hardness !== undefined && material !== MATERIAL.glass) return 'plant';
  return porous ? 'soil' : 'rock';
}

/** By material number. */
export const KIND_OF = Uint8Array.from({ length: 256 }, (_, material) => KIND[kindOf(material)]);
