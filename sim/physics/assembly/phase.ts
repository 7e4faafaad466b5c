/** Heat sources, freezing, melting and boiling. Each books the heat that it adds or takes. */
import {
  BOILING_STEP,
  FREEZING_STEP,
  HEAT_ON,
  LEVEL,
  MATERIAL,
  SOURCE,
  SOURCE_TABLE,
  TEMPERATURE,
  VAPOUR_ON,
} from '../layout';
import { ICE_LEVELS } from '../tuning';
import { get, hangs, ICE, MAX_STEP, SNOW, setBookedTemperature, setMaterial, WATER } from './cells';
import { noiseOffset, PHASE_DRAW } from './chance';
import { both, either, equals, exceeds, row, rowHas, unless } from './lanes';
import { boil } from './quench';
import { wake } from './sleep';
import { layerOf, setting } from './slots';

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
  for (let bits = i8x16.bitmask(changes); bits; bits &= bits - 1) changePhase(cells + ctz(bits));
}
