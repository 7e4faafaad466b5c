/** Ore by height: one panel for each ore, each scaled to its own peak. */
import * as Plot from '@observablehq/plot';
import { blend } from '../../../env/render/canvas.ts';
import type { Palette } from '../../../sim/palette.ts';
import { drawChart } from '../chart.ts';
import type { Census } from './census.ts';

/** The width of each ore's panel, in pixels. */
const PANEL_WIDTH = 130;

/** Gives an SVG file. */
export function drawOreChart({ byHeight, blocks, chunks }: Census, ores: readonly string[], palette: Palette): string {
  const panels = [...byHeight].filter(([name]) => ores.includes(name));
  const bars = panels.flatMap(([ore, counts]) => {
    const peak = Math.max(...counts);
    // Pale ores would vanish on white.
    const colour = `#${blend(palette.get(palette.id(ore)).colour, 0, 0.15)
      .toString(16)
      .padStart(6, '0')}`;
    return [...counts].flatMap((count, y) => (count > 0 ? [{ ore, y, share: count / peak, colour }] : []));
  });
  return drawChart(`Ore by height in ${chunks} chunks${panels.length > 0 ? '' : ': none'}`, {
    width: 60 + PANEL_WIDTH * Math.max(panels.length, 2),
    height: 570,
    marginBottom: 50,
    fx: {
      domain: panels.map(([ore]) => ore),
      axis: 'bottom',
      label: null,
      tickFormat: (ore: string) => `${ore}\n${(blocks[ore] / chunks).toFixed(2)} a chunk`,
    },
    x: { axis: null },
    y: { label: 'Height', labelAnchor: 'center', labelArrow: 'none', grid: true, zero: true, nice: true, interval: 1 },
    marks: [
      Plot.rect(bars, {
        fx: 'ore',
        x1: 0,
        x2: 'share',
        y1: 'y',
        y2: ({ y }) => y + 1,
        fill: 'colour',
        shapeRendering: 'crispEdges',
      }),
    ],
  });
}
