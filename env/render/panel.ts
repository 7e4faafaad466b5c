/** The strips under a view: a body's vitals and inventory, and an overlay's legend. Sizes are in dots. */
import { FULL_LEVEL } from '../../sim/blocks/word.ts';
import type { Body } from '../rules/body.ts';
import type { Scene } from '../tasks/task.ts';
import { type Canvas, textWidth } from './canvas.ts';
import { colourOn, type Overlay } from './looks.ts';

/** The height of the panel, and of the legend. */
export const STRIP_DOTS = 18;
export const MARGIN = 2;

export const BACKGROUND = 0x1c2029;
const TROUGH = 0x3a4150;
export const TEXT = 0xffffff;

export const BARS: readonly (readonly [name: string, colour: number, share: (body: Body) => number])[] = [
  ['health', 0xc9353f, (body) => body.health],
  ['water', 0x2f6fd0, (body) => 1 - body.thirst],
  ['food', 0xb07a1e, (body) => 1 - body.hunger],
  ['breath', 0x2a8f8a, (body) => body.breath],
];
const PICKAXES = ['', 'wood pick', 'stone pick', 'iron pick'];

/** Pixels to a dot, such that the strips fit a picture of this width. */
export const dotFor = (width: number): number => Math.max(1, Math.min(4, Math.floor(width / 160)));

export function belongingsOf({ rules }: Scene, body: Body): string[] {
  const held = rules.items.flatMap(({ name }, i) => (body.items[i] > 0 ? [`${name} ${body.items[i]}`] : []));
  if (body.pickaxe > 0) held.unshift(PICKAXES[body.pickaxe]);
  if (body.bucket === 1) held.unshift(`bucket ${body.bucketLevel}/${FULL_LEVEL}`);
  return held;
}

export function drawPanel(canvas: Canvas, top: number, scene: Scene, body: Body): void {
  const { steps } = scene;
  const { width } = canvas;
  const dot = dotFor(width);
  const margin = MARGIN * dot;
  const writeAtRight = (y: number, text: string): number => {
    const left = width - margin - textWidth(text, dot);
    canvas.write(left, y, text, TEXT, dot);
    return left;
  };
  canvas.fill(0, top, width, STRIP_DOTS * dot, BACKGROUND);

  const pitch = Math.floor((writeAtRight(top + margin + dot, `${body.heat.toFixed(1)}c`) - margin) / BARS.length);
  for (const [i, [name, colour, share]] of BARS.entries()) {
    const left = margin + i * pitch;
    canvas.fill(left, top + margin, pitch - margin, 7 * dot, TROUGH);
    canvas.fill(left, top + margin, Math.round((pitch - margin) * share(body)), 7 * dot, colour);
    canvas.write(left + dot, top + margin + dot, name, TEXT, dot);
  }

  const line = top + 11 * dot;
  const room = writeAtRight(line, `step ${steps}`) - 2 * margin;
  const held = belongingsOf(scene, body);
  // A full inventory is written smaller, on two lines.
  const size = textWidth(held.join('  '), dot) > room ? Math.max(1, dot >> 1) : dot;
  for (let y = line; y < line + 6 * dot; y += 6 * size) {
    const count = held.findLastIndex((_, i) => textWidth(held.slice(0, i + 1).join('  '), size) <= room) + 1;
    canvas.write(margin, y, held.splice(0, count).join('  '), TEXT, size);
  }
}

export function drawLegend(canvas: Canvas, top: number, overlay: Overlay, dot = dotFor(canvas.width)): void {
  const { width } = canvas;
  const margin = MARGIN * dot;
  const length = width - 2 * margin;
  const xOf = (value: number) => margin + Math.round((value * length) / (overlay.top + 1));
  canvas.fill(0, top, width, STRIP_DOTS * dot, BACKGROUND);
  canvas.write(margin, top + dot, overlay.title, TEXT, dot);
  for (let value = 0; value <= overlay.top; value++) {
    canvas.fill(xOf(value), top + 7 * dot, xOf(value + 1) - xOf(value), 4 * dot, colourOn(overlay, value));
  }
  for (const [value] of overlay.stops) {
    const label = overlay.label(value);
    const size = textWidth(label, dot);
    const left = Math.max(margin, Math.min(width - margin - size, xOf(value + 0.5) - (size >> 1)));
    canvas.write(left, top + 12 * dot, label, TEXT, dot);
  }
}
