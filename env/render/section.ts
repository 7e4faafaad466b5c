/** A vertical slice from west to east, seen from the south. */
import { amountOf, FULL_LEVEL, hasLevels, isGas, levelOf, materialOf } from '../../sim/blocks/word.ts';
import { MATERIAL, type Material } from '../../sim/materials.ts';
import { offset } from '../rules/torus.ts';
import { FLAME, SHRUB, SOIL, SPROUT } from './addresses.ts';
import { blend, type Canvas } from './canvas.ts';
import { colourOn, DAMPENING, formOf, type Stage, skyOver } from './looks.ts';
import { drawMarks, type Lens, type Mark } from './marks.ts';
import { dotFor } from './panel.ts';
import { drawBody, heightAtScale } from './sprites.ts';
import type { Framing } from './third-person.ts';

const OUTLINE = 0x202020;
/** Ice has the colour of the sky, and would be lost without it. */
const ICE_EDGE = 0xffffff;
/** Fewer levels than this get no outline. */
const FILM_LEVELS = 8;
/** How much shows of a puzzle's body while it is outside the slice. */
const GHOST = 0.45;

/** The shares of a cell's width and height that its block fills. */
function sizeOf(word: number, material: Material, below: number): [number, number] {
  if (hasLevels(materialOf(word))) {
    const share = levelOf(word) / FULL_LEVEL;
    const hasRoom = isGas(materialOf(below)) || (materialOf(below) === materialOf(word) && levelOf(below) < FULL_LEVEL);
    const falls = hasRoom && materialOf(word) !== MATERIAL.ice;
    return falls ? [share, 1] : [1, share];
  }
  const form = formOf(material);
  if (form === SPROUT) return [0.4, 0.35];
  return form === SHRUB || form === FLAME ? [0.55, 0.65] : [1, 1];
}

/** Overlays are outlined where this changes. */
function phaseOf(word: number): string {
  const material = materialOf(word);
  if (isGas(material) || material === MATERIAL.barrier) return 'gas';
  if (hasLevels(material) && levelOf(word) < FILM_LEVELS) return 'gas';
  return material === MATERIAL.water || material === MATERIAL.lava ? 'liquid' : 'solid';
}

/** `bottom` is the y of the lowest row. Marks that the slice does not cross are drawn faintly. */
export function drawSection(
  canvas: Canvas,
  scene: Stage,
  { centre, span, overlay, works }: Framing,
  bottom: number,
  marks: readonly Mark[] = [],
): void {
  const { planet, bodies } = scene;
  const { width, height } = canvas;
  const scale = width / span;
  const rows = Math.ceil(height / scale);
  const west = centre[0] - (span >> 1);
  const z = centre[2];
  const sky = skyOver(scene);
  const leftOf = (x: number) => Math.round((x - west) * scale);
  const floorOf = (y: number) => height - Math.round((y - bottom) * scale);

  for (let y = bottom; y < bottom + rows; y++) {
    const air = blend(sky.horizon, sky.zenith, (y - bottom) / rows);
    for (let x = west; x < west + span; x++) {
      const word = planet.word(x, y, z);
      const [left, top] = [leftOf(x), floorOf(y + 1)];
      const [cellWidth, cellHeight] = [leftOf(x + 1) - left, floorOf(y) - top];
      const isInside = y >= 0 && y < planet.height;
      canvas.fill(left, top, cellWidth, cellHeight, overlay && isInside ? colourOn(overlay, overlay.read(word)) : air);
      if (overlay) {
        if (phaseOf(word) !== phaseOf(planet.word(x, y + 1, z))) canvas.fill(left, top, cellWidth, 1, OUTLINE);
        if (phaseOf(word) !== phaseOf(planet.word(x - 1, y, z))) canvas.fill(left, top, 1, cellHeight, OUTLINE);
      } else if (materialOf(word) !== MATERIAL.air && materialOf(word) !== MATERIAL.barrier) {
        const material = planet.palette.get(materialOf(word));
        const [across, up] = sizeOf(word, material, planet.word(x, y - 1, z));
        const [blockWidth, blockHeight] = [Math.ceil(across * cellWidth), Math.ceil(up * cellHeight)];
        const colour = blend(material.colour, 0, formOf(material) === SOIL ? DAMPENING * amountOf(word) : 0);
        const [blockLeft, blockTop] = [left + ((cellWidth - blockWidth) >> 1), top + cellHeight - blockHeight];
        canvas.fill(blockLeft, blockTop, blockWidth, blockHeight, material.name === 'ice' ? ICE_EDGE : colour);
        canvas.fill(blockLeft + 1, blockTop + 1, blockWidth - 1, blockHeight - 1, colour);
      }
    }
  }
  const lens: Lens = {
    turn: (point) => point,
    project: ([x, y]) => [leftOf(x), floorOf(y)],
    nearest: Number.NEGATIVE_INFINITY,
    isHidden: (_pixel, ahead) => Math.floor(ahead) !== z,
  };
  // A box that the slice crosses is flattened into it.
  const sliced = marks.map(
    ({ low, high, ...mark }): Mark =>
      low[2] <= z && z < high[2]
        ? { ...mark, low: [low[0], low[1], z], high: [high[0], high[1], z + 1] }
        : { ...mark, low, high },
  );
  drawMarks(canvas, lens, sliced, dotFor(width));
  for (const body of bodies) {
    const isInSlice = offset(z, body.z, planet.depth) === 0;
    if (!isInSlice && !works) continue;
    const x = centre[0] + offset(centre[0], body.x, planet.width);
    drawBody(canvas, body, {
      x: leftOf(x + 0.5),
      y: floorOf(body.y),
      height: heightAtScale(scale),
      cameraFacing: 0,
      opacityAt: () => (isInSlice ? 1 : GHOST),
    });
  }
}
