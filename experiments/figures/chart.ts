import * as Plot from '@observablehq/plot';
import { parseHTML } from 'linkedom';

/** A chart with a heading, as an SVG file that stands alone. */
export function drawChart(title: string, options: Plot.PlotOptions): string {
  const { document } = parseHTML('<!doctype html><html></html>');
  const heading = Plot.text([title], {
    facet: 'super',
    frameAnchor: 'top-left',
    dy: -32,
    fontSize: 14,
    fontWeight: 'bold',
  });
  const svg = Plot.plot({
    document,
    marginTop: 44,
    marginBottom: 36,
    ...options,
    marks: [heading, options.marks],
  });
  svg.setAttribute('style', 'background: white; color: #222; font-size: 11px');
  svg.setAttribute('xmlns', 'http://www.w3.org/2000/svg');
  return svg.outerHTML;
}
