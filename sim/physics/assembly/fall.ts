/** Water, snow, lava and loose blocks drop by one cell. Layers go from the bottom up, so a column falls as one. */
import {
  CONDUCTING,
  FALL_LAYERS,
  FALL_ROWS,
  FLOW_ON,
  HEIGHT,
  LAYER,
  LEVEL,
  LOOSE,
  MATERIAL,
  PLANE,
  ROW,
  SINK,
  TEMPERATURE,
  TRAITS,
} from '../addresses';
import { ROUND, SLOW_TICK } from '../tuning';
import { AIR, CLOUD, carry, FULL, get, hangs, LAVA, pour, SNOW, set, setMaterial, WATER } from './cells';
import { all, any, atMost, both, either, equals, isGas, row, rowHas, unless } from './lanes';
import { quench } from './quench';
import { DROP_LEVELS, keepFalling, nextAwake, rowBit, stir, stirFor, wake, wakeFor } from './sleep';
import { firstLayer, layerOf, setting, slotBytes, slotsEnd } from './slots';

function sink(block: i32, below: i32): void {
  for (let plane = MATERIAL; plane <= TRAITS; plane += PLANE) {
    const upper = get(block, plane);
    set(block, plane, get(below, plane));
    set(below, plane, upper);
  }
  wake(block);
  wake(below);
}

/** The tick's place in its round. */
let beat = 0;

/**
 * Moves a drop into the air below it, which itself lies on air. That changes nothing for the water or lava around, so they
 * sleep on. The slow rules need to know only where the drop is on their tick, that it has left that cell, and where it
 * will leave the air at another temperature.
 */
function dropFreely(cell: i32): void {
  const below = cell - LAYER;
  const air = get(below, TEMPERATURE);
  set(below, TEMPERATURE, get(cell, TEMPERATURE));
  set(below, LEVEL, get(cell, LEVEL));
  set(below, MATERIAL, get(cell, MATERIAL));
  set(below, TRAITS, get(cell, TRAITS));
  set(cell, TEMPERATURE, air);
  set(cell, LEVEL, 0);
  setMaterial(cell, AIR);
  if (beat === SLOW_TICK) stir(below);
  else if (get(below - LAYER, TEMPERATURE) !== air) stirFor(layerOf(below), CONDUCTING, rowBit(below));
  if (beat === SLOW_TICK + 1) stir(cell);
}

/** Moves the drops of a row that fall freely, with no water on top of them. */
function dropRow(cells: i32): void {
  const isDrop = both(
    atMost(i8x16.sub(row(cells, LEVEL), all(1)), DROP_LEVELS - 2),
    atMost(row(cells, MATERIAL), SNOW),
  );
  const isClear = both(isGas(row(cells - LAYER, MATERIAL)), equals(row(cells + LAYER, LEVEL), 0));
  const drops = both(both(isDrop, isClear), isGas(row(cells - 2 * LAYER, MATERIAL)));
  if (!any(drops)) return;
  for (let bits = i8x16.bitmask(drops); bits; bits &= bits - 1) dropFreely(cells + ctz(bits));
  keepFalling(cells - LAYER);
}

function fallCell(cell: i32): void {
  const below = cell - LAYER;
  const material = get(cell, MATERIAL);
  const under = get(below, MATERIAL);
  if (material <= LAVA && under > CLOUD && (material === LAVA) !== (under === LAVA)) {
    if (material === LAVA) quench(cell, below);
    else quench(below, cell);
    return;
  }
  if (!setting(FLOW_ON)) return;
  const held = get(below, LEVEL);
  if (material > LAVA) {
    if (under !== SNOW || held < FULL) sink(cell, below);
    return;
  }
  const levels = min(get(cell, LEVEL), FULL - held);
  if (material !== LAVA && held + levels < DROP_LEVELS && hangs(below)) {
    // Any other drop in mid-air also lets the water and lava around it sleep.
    carry(cell, below, levels);
    stir(below);
    stir(cell);
    keepFalling(below);
    if (get(cell + LAYER, LEVEL) > 0) wakeFor(cell, FALL_ROWS, FALL_LAYERS);
  } else {
    pour(cell, below, levels);
  }
}

function fallRow(cells: i32): void {
  if (setting(FLOW_ON)) dropRow(cells);
  const materials = row(cells, MATERIAL);
  const under = row(cells - LAYER, MATERIAL);
  const fluid = both(atMost(i8x16.sub(materials, all(WATER)), LAVA - WATER), atMost(under, LAVA));
  const meetsOther = v128.xor(equals(materials, LAVA), equals(under, LAVA));
  const rests = unless(equals(row(cells - LAYER, LEVEL), FULL), meetsOther);
  const sinks = both(rowHas(cells, LOOSE), atMost(under, LAVA));
  for (let bits = i8x16.bitmask(either(unless(fluid, rests), sinks)); bits; bits &= bits - 1) {
    fallCell(cells + ctz(bits));
  }
}

function touch(cells: i32): i32 {
  return get(cells, MATERIAL) | get(cells, LEVEL) | get(cells, TEMPERATURE) | get(cells, TRAITS);
}

/** In a batch the rain has left the cache since the last tick. No branch waits on these reads, so they overlap. */
function prefetch(height: i32, stride: i32, end: i32): void {
  let bits = 0;
  for (let y = nextAwake(FALL_LAYERS, 0); y < height; y = nextAwake(FALL_LAYERS, y + 1)) {
    for (let layer = firstLayer(y); layer < end; layer += stride)
      bits |= get(layer, FALL_ROWS) | get(layer, CONDUCTING);
  }
  for (let y = nextAwake(FALL_LAYERS, 0); y < height; y = nextAwake(FALL_LAYERS, y + 1)) {
    for (let layer = firstLayer(y); layer < end; layer += stride) {
      for (let rows: i32 = load<u16>(layer, FALL_ROWS); rows; rows &= rows - 1) {
        const cells = layer + ctz(rows) * ROW;
        bits |= touch(cells) | touch(cells - LAYER);
      }
    }
  }
  store<i32>(SINK, bits);
}

export function fall(time: u32): void {
  beat = time % ROUND;
  const height = setting(HEIGHT);
  const stride = slotBytes();
  const end = slotsEnd();
  prefetch(height, stride, end);
  for (let y = nextAwake(FALL_LAYERS, 0); y < height; y = nextAwake(FALL_LAYERS, y + 1)) {
    store<u8>(y, 0, FALL_LAYERS);
    for (let layer = firstLayer(y); layer < end; layer += stride) {
      let rows: i32 = load<u16>(layer, FALL_ROWS);
      store<u16>(layer, 0, FALL_ROWS);
      for (; rows; rows &= rows - 1) fallRow(layer + ctz(rows) * ROW);
    }
  }
}
