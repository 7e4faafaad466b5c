/** The changes that a click makes in the sandbox. */
import { wrap } from '../../../env/rules/torus.ts';
import type { Scene } from '../../../env/tasks/task.ts';
import { isGas } from '../../../sim/blocks/word.ts';
import { InputError } from '../../../sim/input/errors.ts';
import type { Point, Tool } from '../messages.ts';

const POURED_CELSIUS = 20;

export interface Edit {
  /** The step after which it was made. */
  readonly step: number;
  readonly tool: Tool;
  readonly cell: Point;
}

export function checkEdit({ planet }: Scene, { tool, cell: [x, y, z] }: Edit): void {
  if (y >= planet.height || !isGas(planet.materialAt(x, y, z))) {
    throw new InputError('There is no room there. Click a face that is open to the air.');
  }
  const chunk = (wrap(z, planet.depth) >> 4) * planet.shape.chunksX + (wrap(x, planet.width) >> 4);
  if (tool !== 'body' && !planet.liveChunks.includes(chunk)) {
    throw new InputError('Only the chunks round the body are simulated. Move the body there, then pour.');
  }
}

export function applyEdit({ planet, bodies }: Scene, { tool, cell: [x, y, z] }: Edit): void {
  if (tool === 'body') {
    const [east, south] = [wrap(x, planet.width), wrap(z, planet.depth)];
    Object.assign(bodies[0], { x: east, y, z: south });
    planet.focus([[east, south]]);
  } else {
    planet.set(x, y, z, { material: tool, celsius: tool === 'water' ? POURED_CELSIUS : undefined });
  }
}
