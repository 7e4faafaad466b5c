/**
 * A list of moves at the start of scratch space. A rule that looks further than a pair plans all its moves before it
 * makes any, so that the order in which it visits the chunks cannot matter.
 */
import { reserve, slotsEnd } from './slots';

export const MOVE_BYTES = 12;
export const MOVE_FROM = 0;
export const MOVE_TO = 4;
export const MOVE_LEVELS = 8;

let end = 0;

export function beginPlan(): void {
  end = slotsEnd();
}

export function planEnd(): i32 {
  return end;
}

export function planMove(from: i32, to: i32, levels: i32): void {
  reserve(end + MOVE_BYTES);
  store<i32>(end, from, MOVE_FROM);
  store<i32>(end, to, MOVE_TO);
  store<i32>(end, levels, MOVE_LEVELS);
  end += MOVE_BYTES;
}
