/** The requests that read and fill a box of a planet's blocks. */
import { STRIP_WIDTH } from '../sim/blocks/access.ts';
import { InputError } from '../sim/input/errors.ts';
import { FIELDS } from '../sim/physics/live-region.ts';
import type { Planet } from '../sim/planet.ts';
import type { Reply, RequestOf } from './protocol.ts';

export function readBox(planet: Planet, { origin, size, packed }: RequestOf<'read'>): Reply {
  const blocks = size[0] * size[1] * size[2];
  const out = packed ? new Uint32Array(blocks) : new Uint8Array(FIELDS * blocks);
  if (out instanceof Uint32Array) planet.readWords(...origin, ...size, out);
  else planet.readFields(...origin, ...size, out);
  return { frames: [new Uint8Array(out.buffer)] };
}

export function fillBox(
  planet: Planet,
  { origin: [x0, y0, z0], size: [sizeX, sizeY, sizeZ], block }: RequestOf<'set'>,
): Reply {
  if (y0 < 0 || y0 + sizeY > planet.height) {
    throw new InputError(`y runs from 0 to ${planet.height - 1}, but the box spans ${y0} to ${y0 + sizeY - 1}`);
  }
  // The planet checks the block, so a bad one is refused at the first cell.
  for (let west = x0; west < x0 + sizeX; west += STRIP_WIDTH) {
    const east = Math.min(west + STRIP_WIDTH, x0 + sizeX);
    for (let z = z0; z < z0 + sizeZ; z++) {
      for (let y = y0; y < y0 + sizeY; y++) {
        for (let x = west; x < east; x++) planet.set(x, y, z, block as Parameters<Planet['set']>[3]);
      }
    }
  }
  return {};
}
