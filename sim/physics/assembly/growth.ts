import { AMOUNT, CLEAR, GROWTH_CHANCE, GROWTH_TABLE, LAYER, MATERIAL, POROUS, TEMPERATURE, TRAITS } from '../addresses';
import { GROWTH_COLDEST, GROWTH_HOTTEST, GROWTH_MOISTURE } from '../tuning';
import { get, ICE, setMaterial } from './cells';
import { misses } from './chance';
import { all, atMost, either, row, unless } from './lanes';
import { wake } from './sleep';
import { setting } from './slots';

function growCell(cell: i32): void {
  const grown = get(get(cell, MATERIAL), GROWTH_TABLE);
  if (grown === 0) return;
  // A plant stands on its soil; bare soil grows grass on itself.
  const soil = get(cell, TRAITS) & CLEAR ? cell - LAYER : cell;
  const temperature = get(soil, TEMPERATURE);
  const isMoist = (get(soil, TRAITS) & POROUS) !== 0 && get(soil, AMOUNT) >= GROWTH_MOISTURE;
  if (!isMoist || temperature < GROWTH_COLDEST || temperature > GROWTH_HOTTEST) return;
  setMaterial(cell, grown);
  wake(cell);
}

export function grow(cells: i32, open: v128, noise: v128): void {
  const idle = either(atMost(row(cells, MATERIAL), ICE), misses(noise, all(setting(GROWTH_CHANCE))));
  for (let bits = i8x16.bitmask(unless(open, idle)); bits; bits &= bits - 1) growCell(cells + ctz(bits));
}
