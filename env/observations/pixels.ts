/** The `pixels` observation: a first-person picture, and `self`. */
import { InputError } from '../../sim/input/errors.ts';
import { SIGHT, seeFirstPerson } from '../render/first-person.ts';
import { boxPart } from '../spaces.ts';
import type { Scene } from '../tasks/task.ts';
import type { Observer } from './observer.ts';
import { selfPart, writeSelf } from './self.ts';

const DEFAULT_SIDE = 64;

export function pixelsObserver(scene: Scene): Observer {
  const { hide, pixels: { width = DEFAULT_SIDE, height = DEFAULT_SIDE, depth = false } = {} } = scene.config;
  const needed = hide.find((channel) => channel === 'material' || channel === 'level');
  if (needed) throw new InputError(`options: hide: a picture cannot hide "${needed}"; choose another observation`);
  const parts = [boxPart('pixels', 'uint8', [height, width, 3], 0, 255), selfPart(scene.rules, scene.planet.shape)];
  if (depth) parts.push(boxPart('depth', 'float32', [height, width], 0, SIGHT));
  return {
    parts,
    blind: true,
    write(body, arrays, row) {
      const { pixels, depths } = seeFirstPerson(scene, body, width, height);
      arrays[0].set(pixels, row * pixels.length);
      writeSelf(scene, body, arrays[1] as Float32Array, row);
      if (depth) arrays[2].set(depths, row * depths.length);
    },
  };
}
