import type { NdArray } from 'ndarray';
import { type EnvOptions, make } from '../../../index.ts';

/** A bare floor where nothing moves, with the body at 16, 1, 16 facing north. */
export function floorWorld(options: EnvOptions = {}) {
  const laws = { flow: false, vapour: false, heat: false };
  const env = make('Sandbox-v1', { planet: 'void', laws, ...options, observation: 'pixels' });
  env.reset({ seed: 0 });
  Object.assign(env.engine.bodies[0], { x: 16, y: 1, z: 16, facing: 0 });
  return env;
}

export const colourAt = (picture: NdArray<Uint8Array>, row: number, column: number): number =>
  (picture.get(row, column, 0) << 16) | (picture.get(row, column, 1) << 8) | picture.get(row, column, 2);
