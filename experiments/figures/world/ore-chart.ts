/** Ore by height: one panel for each ore, each scaled to its own peak. */

import { blend, LETTER_HEIGHT, LETTER_WIDTH } from '../../../env/render/canvas.ts';
import type { Palette } from '../../../sim/palette.ts';
import type { Census } from './census.ts';
import { Picture } from './picture.ts';

const LEFT = 6 * LETTER_WIDTH;
const TOP = 6 * LETTER_HEIGHT;
const PANEL_WIDTH = 17 * LETTER_WIDTH;
const GAP = 2 * LETTER_WIDTH;
const PLOT_HEIGHT = 512;
const Y_TICK = 16;
const GRID = 0xdcdcdc;

export function drawOreChart({ byHeight, blocks, chunks }: Census, ores: readonly string[], palette: Palette): Picture {
  const panels = [...byHeight].filter(([name]) => ores.includes(name));
  const highest = Math.max(0, ...panels.map(([, counts]) => counts.findLastIndex(Boolean)));
  const layers = (Math.floor(highest / Y_TICK) + 1) * Y_TICK;
  const bar = Math.floor(PLOT_HEIGHT / layers);
  const bottom = TOP + layers * bar;
  const picture = new Picture(LEFT + Math.max(panels.length, 3) * PANEL_WIDTH, bottom + 2 * LETTER_HEIGHT);
  picture.write(LEFT, LETTER_HEIGHT / 2, `ore by height in ${chunks} chunks${panels.length > 0 ? '' : ': none'}`);
  for (let y = 0; y <= layers; y += Y_TICK) {
    picture.fill(LEFT, bottom - y * bar, picture.width, 1, GRID);
    picture.write(0, bottom - y * bar - LETTER_HEIGHT / 2, `y ${y}`.padStart(5));
  }
  for (const [index, [name, counts]] of panels.entries()) {
    const left = LEFT + index * PANEL_WIDTH;
    const peak = Math.max(...counts);
    // Pale ores would vanish on white.
    const colour = blend(palette.get(palette.id(name)).colour, 0, 0.15);
    picture.write(left, 2.4 * LETTER_HEIGHT, name.slice(-(PANEL_WIDTH / LETTER_WIDTH - 1)));
    picture.write(left, 3.8 * LETTER_HEIGHT, `${(blocks[name] / chunks).toFixed(2)} a chunk`);
    for (const [y, count] of counts.entries()) {
      picture.fill(left, bottom - (y + 1) * bar, Math.ceil(((PANEL_WIDTH - GAP) * count) / peak), bar, colour);
    }
  }
  return picture;
}
