import type { Module } from '../generator/module.ts';
import { basin } from './basin.ts';
import { bath } from './bath.ts';
import { bucket } from './bucket.ts';
import { cellar } from './cellar.ts';
import { chimney } from './chimney.ts';
import { crack } from './crack.ts';
import { drain } from './drain.ts';
import { field } from './field.ts';
import { fork } from './fork.ts';
import { glacier } from './glacier.ts';
import { grotto } from './grotto.ts';
import { hopper } from './hopper.ts';
import { iceDam } from './ice-dam.ts';
import { kettle } from './kettle.ts';
import { landslide } from './landslide.ts';
import { lava } from './lava.ts';
import { plug } from './plug.ts';
import { pond } from './pond.ts';
import { trench } from './trench.ts';
import { uTube } from './u-tube.ts';
import { well } from './well.ts';

/** Every seed's puzzle depends on this list and on its order. */
// biome-ignore format: one role a line
export const MODULES: readonly Module[] = [
  pond, well, glacier, bucket,
  plug, trench, landslide, crack, fork, hopper, iceDam, uTube,
  basin, field, lava, kettle, bath, chimney, grotto,
  drain, cellar,
];
