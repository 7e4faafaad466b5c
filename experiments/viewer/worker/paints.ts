/**
 * How each block is drawn, as a number: its paint (material and tint) in bits 0-13, its height in 64ths in bits
 * 14-20, and its kind from bit 21. Cells with equal numbers look alike, and 0 is not drawn.
 */

import { FLAME, GLASS, GLOWING, SHRUB, SOIL, SPROUT } from '../../../env/render/addresses.ts';
import { blend } from '../../../env/render/canvas.ts';
import { colourOn, DAMPENING, formOf, type Overlay, sideColourOf } from '../../../env/render/looks.ts';
import { amountOf, FULL_LEVEL, hasLevels, isGas, levelOf, materialOf } from '../../../sim/blocks/word.ts';
import { MATERIAL } from '../../../sim/materials.ts';
import type { Palette } from '../../../sim/palette.ts';

export const OPAQUE = 1;
export const CLEAR = 2;
/** Smaller than its cell: a plant, a fire, a raindrop. */
export const PROP = 3;

const TINTS = 64;
const PAINTS = 256 * TINTS;
/** Soil is drawn in fewer steps of dampness than it has, so that more of its faces merge. */
const DAMPNESS_STEP = 4;
const CAVE_DARKNESS = 0x15161a;
/** How much of the colour of turf shows on its sides. */
const TURF_SHARE = 0.3;
const ALPHAS: Record<number, number> = { [MATERIAL.cloud]: 190, [MATERIAL.water]: 185, [MATERIAL.ice]: 215 };
const GLASS_ALPHA = 70;
const AIR_ALPHA = 200;

export const cellOf = (kind: number, height: number, paint: number): number => (kind << 21) | (height << 14) | paint;
export const kindOf = (cell: number): number => cell >> 21;
export const heightOf = (cell: number): number => (cell >> 14) & 127;
export const paintOf = (cell: number): number => cell & (PAINTS - 1);
export const materialOfCell = (cell: number): number => paintOf(cell) >> 6;

/** Barriers are never drawn, which leaves their paint free. */
export const DARKNESS = MATERIAL.barrier * TINTS;

export class Paints {
  /** The colour of each paint, as 0xAARRGGBB. */
  readonly tops = new Uint32Array(PAINTS);
  readonly sides = new Uint32Array(PAINTS);
  /** The mesher's cell for each material. */
  readonly #cells = new Int32Array(256);
  readonly #isSoil = new Uint8Array(256);

  constructor(
    palette: Palette,
    readonly overlay: Overlay | undefined,
  ) {
    for (const [id, material] of palette.materials.entries()) {
      if (!material || id === MATERIAL.barrier) continue;
      const form = formOf(material);
      const isProp = form === SPROUT || form === SHRUB || form === FLAME;
      const glows = id === MATERIAL.lava || form === GLOWING || form === FLAME;
      const alpha = id === MATERIAL.air ? AIR_ALPHA : (ALPHAS[id] ?? (form === GLASS ? GLASS_ALPHA : 255));
      const height = form === SPROUT ? 22 : isProp ? 44 : FULL_LEVEL;
      this.#cells[id] = cellOf(isProp ? PROP : alpha < 255 ? CLEAR : OPAQUE, height, id * TINTS);
      this.#isSoil[id] = Number(form === SOIL);
      const side = blend(sideColourOf(material), material.colour, TURF_SHARE);
      for (let tint = 0; tint <= (overlay?.top ?? 15); tint++) {
        const paint = (colour: number): number =>
          overlay
            ? (alpha << 24) | colourOn(overlay, tint)
            : ((glows ? 0 : alpha) << 24) | blend(colour, 0, tint * DAMPENING);
        this.tops[id * TINTS + tint] = paint(material.colour);
        this.sides[id * TINTS + tint] = paint(side);
      }
    }
    this.tops[DARKNESS] = this.sides[DARKNESS] = (255 << 24) | CAVE_DARKNESS;
  }

  /** The cell for `words[index]`, where the layers of `words` are `stride` apart. Air, too, gets a cell. */
  cell(words: Uint32Array, index: number, stride: number): number {
    const word = words[index];
    const material = materialOf(word);
    let cell = this.#cells[material];
    if (cell === 0) return 0;
    if (this.overlay) cell |= this.overlay.read(word);
    else if (this.#isSoil[material]) cell |= amountOf(word) & -DAMPNESS_STEP;
    if (!hasLevels(material) || levelOf(word) === FULL_LEVEL) return cell;
    const hangs = material !== MATERIAL.ice && index >= stride && isGas(materialOf(words[index - stride]));
    return cellOf(hangs ? PROP : kindOf(cell), levelOf(word), paintOf(cell));
  }
}
