/** The physics one cell at a time, in the order of docs/physics.md. The kernels must give the same words. */
import { IMPURITY } from '../../sim/blocks/word.ts';
import { LEVELLING_PERIOD, MELTING_STEP, ROUND, SLOW_TICK } from '../../sim/physics/tuning.ts';
import { sweepColumns } from './columns.ts';
import { conduct, drift, seep } from './exchange.ts';
import { fall, runOff, spread } from './flow.ts';
import { level } from './levelling.ts';
import { AIR, type World } from './world.ts';

function melt(world: World) {
  for (const layer of world.layers) {
    for (const cell of layer) {
      if (!world.kind(cell).melts || cell.amount > 0 || cell.temperature < MELTING_STEP) continue;
      cell.material = AIR;
      cell.impurity = IMPURITY.vapour;
    }
  }
}

export function tick(world: World) {
  const { laws, time } = world;
  const round = Math.floor(time / ROUND);
  fall(world);
  if (laws.pressure && time % LEVELLING_PERIOD === 0) level(world);
  if (time % ROUND === SLOW_TICK) {
    sweepColumns(world, round);
    if (laws.heat) {
      conduct(world, round);
      melt(world);
    }
    if (laws.vapour) drift(world, round);
    if (laws.flow) {
      seep(world, round);
      runOff(world, round);
    }
  }
  spread(world);
  world.time++;
}
