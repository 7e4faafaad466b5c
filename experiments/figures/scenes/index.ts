import { hotSpring, quench } from './lava.ts';
import type { PhysicsScene } from './scene.ts';
import { dayAndNight, waterCycle, weather, winter } from './sky.ts';
import { artesianWell, channel, damBreak, depth, soil, uTube, waterfall } from './water.ts';

export const SCENES: readonly PhysicsScene[] = [
  waterfall,
  damBreak,
  channel,
  uTube,
  depth,
  artesianWell,
  waterCycle,
  weather,
  dayAndNight,
  winter,
  hotSpring,
  quench,
  soil,
];
