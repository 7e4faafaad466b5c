/** The binary form of `step`: one frame of float64s, which are 0, the id, the env, n, then n members, then the actions. */
import { InputError } from '../sim/input/errors.ts';
import type { RequestOf } from './protocol.ts';

const BYTES = Float64Array.BYTES_PER_ELEMENT;
const [ID, ENV, MEMBERS, LISTS] = [1, 2, 3, 4];

/** No JSON text begins with a zero byte. */
export const isShortStep = (frame: Buffer): boolean =>
  frame.length >= LISTS * BYTES && frame[0] === 0 && frame.readDoubleLE(0) === 0;

export const idOfShortStep = (frame: Buffer): number => frame.readDoubleLE(ID * BYTES);

/** The members and the actions are checked by the env that they are for. */
export function readShortStep(frame: Buffer): RequestOf<'step'> {
  if (frame.length % BYTES !== 0)
    throw new InputError(`header: a binary step is a list of float64s, ${BYTES} bytes each`);
  const view = new DataView(frame.buffer, frame.byteOffset, frame.length);
  const list = (start: number, end: number): number[] => {
    const numbers = new Array<number>(end - start);
    for (let i = start; i < end; i++) numbers[i - start] = view.getFloat64(i * BYTES, true);
    return numbers;
  };
  const head = list(0, LISTS);
  const [id, env, members, length] = [head[ID], head[ENV], head[MEMBERS], frame.length / BYTES];
  if (!head.every((number) => Number.isSafeInteger(number) && number >= 0) || LISTS + members > length) {
    throw new InputError('header: a binary step begins with 0, its id, its env and how many members it lists');
  }
  const actions = list(LISTS + members, length);
  return members === 0
    ? { type: 'step', id, env, actions }
    : { type: 'step', id, env, actions, envs: list(LISTS, LISTS + members) };
}
