/** The physics kernels. The rules are in docs/physics.md, and one cell at a time in test/reference. */
import { COARSE_SKY_ON, FLOW_ON, HEAT_ON, MELTING_ON, PRESSURE_ON, SUN_ON, VAPOUR_ON } from '../addresses';
import { CREEP_TICK, LEVELLING_PERIOD, ROUND, SKY_ROUNDS, SLOW_TICK } from '../tuning';
import { beginDraws } from './chance';
import { sweepColumns } from './columns';
import { conduct } from './conduction';
import { drift } from './drift';
import { fall } from './fall';
import { level } from './levelling';
import { melt } from './melt';
import { changeDuePhases } from './phase';
import { runOff } from './runoff';
import { seep } from './seepage';
import { setting } from './slots';
import { spread } from './spread';
import { setHour } from './sun';
import { updateWeather } from './weather';

export { fillNoise } from './chance';
export { wakeCell, wakeChunk } from './waking';
export { weatherAt } from './weather';
export { copyBox } from './window';
export { packChunk, unpackChunk } from './words';

function runSlowRules(time: u32): void {
  const round = time / ROUND;
  updateWeather(time);
  if (setting(COARSE_SKY_ON) && round % SKY_ROUNDS !== 0) changeDuePhases();
  else {
    setHour(time);
    sweepColumns(round);
  }
  if (setting(HEAT_ON)) conduct(round & 1);
  if (setting(HEAT_ON) && setting(MELTING_ON)) melt();
  if (setting(VAPOUR_ON)) drift(round & 1);
  if (setting(FLOW_ON)) {
    seep(round & 1);
    runOff(round);
  }
}

export function tick(time: u32): void {
  if (!(setting(FLOW_ON) | setting(VAPOUR_ON) | setting(HEAT_ON) | setting(PRESSURE_ON) | setting(SUN_ON))) return;
  beginDraws(time);
  fall(time);
  if (time % LEVELLING_PERIOD === 0 && setting(PRESSURE_ON)) level();
  if (time % ROUND === SLOW_TICK) runSlowRules(time);
  spread(time % ROUND === CREEP_TICK);
}
