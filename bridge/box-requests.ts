/** Checks a request about boxes of blocks, and gives each of its worlds its part. */
import { type Blocks, type BoxForm, countBlocks } from '../env/vector/boxes.ts';
import { InputError } from '../sim/input/errors.ts';
import { MAX_BATCH_BLOCKS, Refusal, type RequestOf } from './protocol.ts';

export function boxesOf({ origin, origins, size, packed }: RequestOf<'read' | 'write'>, worlds: number): BoxForm[] {
  const corners = origin ? new Array(worlds).fill(origin) : origins;
  if (corners?.length !== worlds || (origin && origins)) {
    throw new InputError(`give one origin for all, or a list of ${worlds} origins with one for each env`);
  }
  if (worlds * countBlocks(size) > MAX_BATCH_BLOCKS) {
    throw new Refusal('limit', `the boxes of one request hold at most ${MAX_BATCH_BLOCKS} blocks; ask for fewer envs`);
  }
  return corners.map((corner) => ({ origin: corner, size, packed }));
}

/** There is a frame for each world. */
export const blocksOf = (request: RequestOf<'write'>, frames: readonly Uint8Array[]): Blocks[] =>
  boxesOf(request, frames.length).map((box, i) => ({ ...box, bytes: frames[i] }));
