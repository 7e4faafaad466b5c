/** What the sweep down the columns saw at each y, so that the passes after it can skip layers with nothing to do. */
import { HEIGHT, SURVEY } from '../layout';
import { MAX_STEP } from './cells';
import { all } from './lanes';
import { reserve, setting, slotsEnd } from './slots';

export const FLUID = 1;
export const SOIL = 2;
export const VAPOUR = 4;
export const FILM = 8;

/** In scratch space each y has two rows: the coldest and the hottest temperature seen in each lane. */
const RANGE_BYTES = 32;

let ranges = 0;

export function beginSurvey(): void {
  const height = setting(HEIGHT);
  ranges = slotsEnd();
  reserve(ranges + height * RANGE_BYTES);
  memory.fill(SURVEY, 0, height + 1);
  for (let y = 0; y < height; y++) {
    v128.store(ranges + y * RANGE_BYTES, all(MAX_STEP));
    v128.store(ranges + y * RANGE_BYTES, all(0), 16);
  }
}

export function note(y: i32, findings: i32): void {
  store<u8>(y, load<u8>(y, SURVEY) | findings, SURVEY);
}

export function found(y: i32, finding: i32): bool {
  return (load<u8>(y, SURVEY) & finding) !== 0;
}

export function noteTemperatures(y: i32, coldest: v128, hottest: v128): void {
  const range = ranges + y * RANGE_BYTES;
  v128.store(range, i8x16.min_u(v128.load(range), coldest));
  v128.store(range, i8x16.max_u(v128.load(range, 16), hottest), 16);
}

function greatest(values: v128): i32 {
  let folded = i8x16.max_u(values, i32x4.shuffle(values, values, 2, 3, 0, 1));
  folded = i8x16.max_u(folded, i64x2.shr_u(folded, 32));
  folded = i8x16.max_u(folded, i64x2.shr_u(folded, 16));
  return i8x16.extract_lane_u(i8x16.max_u(folded, i64x2.shr_u(folded, 8)), 0);
}

/** The most that two cells of these layers can differ by. */
export function temperatureRange(y: i32, otherY: i32): i32 {
  const a = ranges + y * RANGE_BYTES;
  const b = ranges + otherY * RANGE_BYTES;
  const coldest = 255 - greatest(v128.not(i8x16.min_u(v128.load(a), v128.load(b))));
  return greatest(i8x16.max_u(v128.load(a, 16), v128.load(b, 16))) - coldest;
}
