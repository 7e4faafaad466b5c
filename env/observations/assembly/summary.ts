/** Turns the tallies of a window into values from -1 to 1, in the order of `SURVEY_FIELDS`. */
import {
  CONTRASTS,
  EMPTY_ZONE,
  FAR,
  KIND_COUNTS,
  MEASURES,
  SCALES,
  SHOWN_KINDS,
  SUMMARY,
  TALLIES,
  ZONES,
} from '../addresses';
import { ALL_COLUMNS } from './tally';

function write(at: i32, value: f64): void {
  store<f32>(
    at,
    f32x4.extract_lane(f32x4.pmin(f32x4.pmax(f32x4.splat(value as f32), f32x4.splat(-1)), f32x4.splat(1)), 0),
  );
}

function tallyOf(zone: i32, measure: i32): i64 {
  return load<i64>(8 * (zone * MEASURES + measure), TALLIES);
}

/** The tally must be of at least one column. */
function meanOf(tally: i64): f64 {
  return ((tally >> 32) as i32 as f64) / (tally as i32 as f64);
}

/** Sectors are numbered from 0 in the northwest to 8 in the southeast. */
function far(sector: i32): f64 {
  return load<f64>(8 * (FAR + sector), CONTRASTS);
}

/** Writes the mean, the two slopes and each zone's contrast from `start` on, and returns where they end. */
function writeMeasure(measure: i32, start: i32): i32 {
  const scale = 1.0 / load<f64>(24 * measure, SCALES);
  const middle = load<f64>(24 * measure, SCALES + 8);
  let total: i64 = 0;
  for (let zone = 0; zone < ZONES; zone++) total += tallyOf(zone, measure);
  const mean = total === 0 ? middle : meanOf(total);
  write(start, (mean - middle) / load<f64>(24 * measure, SCALES + 16));

  // The first measure is height. It is given from the body's feet, which is what a step depends on.
  const origin: f64 = measure === 0 ? 0 : mean;
  let at = start + 12;
  for (let zone = 0; zone < ZONES; zone++) {
    if (zone === EMPTY_ZONE) continue;
    const tally = tallyOf(zone, measure);
    const contrast: f64 = tally === 0 ? 0 : (meanOf(tally) - origin) * scale;
    store<f64>(8 * zone, contrast, CONTRASTS);
    write(at, contrast);
    at += 4;
  }
  const toSoutheast = far(8) - far(0);
  const toNortheast = far(2) - far(6);
  write(start + 4, (far(5) - far(3) + toSoutheast + toNortheast) / 3);
  write(start + 8, (far(7) - far(1) + toSoutheast - toNortheast) / 3);
  return at;
}

export function summarise(): void {
  let at = SUMMARY;
  for (let measure = 0; measure < MEASURES; measure++) at = writeMeasure(measure, at);
  for (let zone = 0; zone < ZONES; zone++) {
    if (zone === EMPTY_ZONE) continue;
    const columns = load<u16>(32 * zone + 2 * ALL_COLUMNS, KIND_COUNTS) as f64;
    for (let kind = 0; kind < SHOWN_KINDS; kind++, at += 4) {
      const found = load<u16>(32 * zone + 2 * kind, KIND_COUNTS);
      // One column of a kind already reads as a half, so that a first glimpse stands out.
      if (found === 0) store<f32>(at, 0);
      else write(at, 0.5 + (found as f64) / (2 * columns));
    }
  }
}
