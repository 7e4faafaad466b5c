/** A scene of the physics at each of its moments: the blocks above, and one field below. */
import { Canvas } from '../../env/render/canvas.ts';
import { OVERLAYS } from '../../env/render/looks.ts';
import { BACKGROUND, drawLegend, STRIP_DOTS, TEXT } from '../../env/render/panel.ts';
import { drawSection } from '../../env/render/section.ts';
import { type PhysicsScene, runUntil } from './scenes/scene.ts';
import { Picture } from './world/picture.ts';

const PIXELS_PER_BLOCK = 8;
const GAP = 6;
const HEADING = 24;
const DOT = 2;

export function scenePng(scene: PhysicsScene): Uint8Array {
  const { moments, field } = scene;
  const { z, top, bottom = 0 } = scene.cut;
  const planet = scene.build();
  const stage = { planet, bodies: [], config: { planet: { preset: 'void' } } };
  const overlay = OVERLAYS[field === 'amount' ? 'humidity' : field];
  const cut = new Canvas(planet.width * PIXELS_PER_BLOCK, (top + 1 - bottom) * PIXELS_PER_BLOCK);
  const legendTop = HEADING + 2 * (cut.height + GAP);
  const picture = new Picture(GAP + moments.length * (cut.width + GAP), legendTop + STRIP_DOTS * DOT + GAP);
  picture.fill(0, 0, picture.width, picture.height, BACKGROUND);
  for (const [i, moment] of moments.entries()) {
    runUntil(scene, planet, moment);
    const left = GAP + i * (cut.width + GAP);
    picture.write(left, 8, `tick ${moment}`, TEXT, DOT);
    for (const [row, shown] of [undefined, overlay].entries()) {
      drawSection(cut, stage, { centre: [planet.width / 2, 0, z], span: planet.width, overlay: shown }, bottom);
      picture.paste(left, HEADING + row * (cut.height + GAP), cut);
    }
  }
  drawLegend(picture, legendTop, overlay, DOT);
  return picture.png();
}
