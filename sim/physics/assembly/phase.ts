/** Heat sources, freezing, melting and boiling. Each books the heat that it adds or takes. */
import {
  BOILING_STEP,
  COARSE_SKY_ON,
  CONDUCTING,
  FREEZING_STEP,
  HEAT_ON,
  HEIGHT,
  LEVEL,
  MATERIAL,
  PHASE_ROWS,
  ROW,
  SOURCE,
  SOURCE_TABLE,
  TEMPERATURE,
  VAPOUR_ON,
} from '../addresses';
import { ICE_LEVELS } from '../tuning';
import { get, hangs, ICE, MAX_STEP, raiseSkyline, SNOW, setBookedTemperature, setMaterial, WATER } from './cells';
import { noiseOffset, PHASE_DRAW } from './chance';
import { any, both, either, equals, exceeds, row, rowHas, unless } from './lanes';
import { boil } from './quench';
import { vent } from './rising';
import { dueFlags, rowBit, stirFor, wake } from './sleep';
import { firstLayer, layerOf, setting, slotBytes, slotsEnd } from './slots';
import { rowsWith } from './survey';

function changePhase(cell: i32): void {
  const material = get(cell, MATERIAL);
  const temperature = get(cell, TEMPERATURE);
  if (material === WATER && temperature >= setting(BOILING_STEP)) {
    if (setting(VAPOUR_ON)) setBookedTemperature(cell, temperature - boil(cell));
    return;
  }
  if (!setting(HEAT_ON)) return;
  if (material !== WATER && material !== SNOW && material !== ICE) {
    setBookedTemperature(cell, max(temperature, get(material, SOURCE_TABLE)));
    return;
  }
  // The more there is, the longer it takes.
  const level = get(cell, LEVEL);
  if (get(cell, noiseOffset(layerOf(cell), PHASE_DRAW)) < 3 * level) return;
  setMaterial(cell, material !== WATER ? WATER : level < ICE_LEVELS || hangs(cell) ? SNOW : ICE);
  setBookedTemperature(cell, temperature + (material === WATER ? 1 : -1));
  if (get(cell, MATERIAL) === ICE) raiseSkyline(cell);
  wake(cell);
}

export function changePhases(cells: i32): void {
  const materials = row(cells, MATERIAL);
  const temperatures = row(cells, TEMPERATURE);
  const freezing = setting(FREEZING_STEP);
  const staysLiquid = unless(exceeds(temperatures, freezing - 1), exceeds(temperatures, setting(BOILING_STEP) - 1));
  const melts = both(either(equals(materials, SNOW), equals(materials, ICE)), exceeds(temperatures, freezing));
  const heats = unless(rowHas(cells, SOURCE), equals(temperatures, MAX_STEP));
  const changes = either(unless(equals(materials, WATER), staysLiquid), either(melts, heats));
  if (!any(changes)) return;
  for (let bits = i8x16.bitmask(changes); bits; bits &= bits - 1) changePhase(cells + ctz(bits));
  if (!setting(COARSE_SKY_ON)) return;
  if (setting(VAPOUR_ON)) vent(cells, both(equals(materials, WATER), exceeds(temperatures, setting(BOILING_STEP) - 1)));
  // A cell that missed its chance must be looked at again, though nothing has changed.
  stirFor(layerOf(cells), CONDUCTING, rowBit(cells));
}

/**
 * For the rounds in which a coarse sky has no sweep. Any row whose temperature or material has changed since the last
 * round is due to conduct at one parity or the other, so no other needs a look.
 */
export function changeDuePhases(): void {
  const stride = slotBytes();
  const end = slotsEnd();
  for (let y = setting(HEIGHT) - 1; y >= 0; y--) {
    if (load<u8>(dueFlags(y, CONDUCTING)) === 0) continue;
    for (let layer = firstLayer(y); layer < end; layer += stride) {
      const due: i32 = load<u16>(layer, CONDUCTING) | load<u16>(layer, CONDUCTING + 2);
      if (due === 0) continue;
      for (let rows = due & rowsWith(layer, PHASE_ROWS); rows; rows &= rows - 1) changePhases(layer + ctz(rows) * ROW);
    }
  }
}
