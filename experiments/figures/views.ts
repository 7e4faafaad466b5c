/** One moment of one world, in each view and under each overlay. */

import { sceneOf } from '../../env/internal.ts';
import { makeParallel } from '../../env/multi-agent.ts';
import { BACKGROUND, TEXT } from '../../env/render/panel.ts';
import { type RenderOptions, render } from '../../env/render/render.ts';
import { Picture } from './world/picture.ts';

const SHOTS: RenderOptions[] = [
  { view: 'third-person' },
  { view: 'above' },
  { view: 'first-person' },
  { view: 'section' },
  { view: 'third-person', overlay: 'temperature' },
  { view: 'above', overlay: 'humidity' },
  { view: 'first-person', overlay: 'humidity' },
  { view: 'section', overlay: 'pressure' },
];
const COLUMNS = 4;
const SIDE = 260;
const GAP = 6;
const HEADING = 24;

export function viewsPng(): Uint8Array {
  const env = makeParallel('Sandbox-v1');
  env.reset({ seed: 3n });
  env.planet.tick(300);
  sceneOf(env).bodies[0].facing = 3;
  const picture = new Picture(GAP + COLUMNS * (SIDE + GAP), (SHOTS.length / COLUMNS) * (HEADING + SIDE) + GAP);
  picture.fill(0, 0, picture.width, picture.height, BACKGROUND);
  for (const [i, shot] of SHOTS.entries()) {
    const [left, top] = [GAP + (i % COLUMNS) * (SIDE + GAP), Math.floor(i / COLUMNS) * (HEADING + SIDE)];
    picture.write(left, top + 8, `${shot.view}  ${shot.overlay ?? ''}`, TEXT);
    picture.paste(
      left,
      top + HEADING,
      render(sceneOf(env), { ...shot, width: SIDE, height: SIDE, panel: !shot.overlay }),
    );
  }
  return picture.png();
}
