import { hash3 } from '../random.ts';
import type { Extent } from './columns.ts';

/** Where one lake or lava chamber lies. */
export interface Site {
  readonly x: number;
  readonly z: number;
  /** A random number in [0, 1), which decides the site's size. */
  readonly draw: number;
}

/**
 * The planet is cut into cells at least `spacing` wide, each with one site at least `reach` from its sides.
 * So only the site of a column's own cell can touch it. A planet narrower than a cell has none.
 */
export function siteOf(
  key: number,
  x: number,
  z: number,
  spacing: number,
  reach: number,
  { width, depth }: Extent,
): Site | undefined {
  if (width < spacing || depth < spacing) return undefined;
  const cellWidth = width / Math.floor(width / spacing);
  const cellDepth = depth / Math.floor(depth / spacing);
  const cellX = Math.floor(x / cellWidth);
  const cellZ = Math.floor(z / cellDepth);
  const bits = hash3(key, cellX, cellZ, 0);
  return {
    x: Math.floor(cellX * cellWidth + reach + ((bits & 1023) / 1024) * (cellWidth - 2 * reach)),
    z: Math.floor(cellZ * cellDepth + reach + (((bits >> 10) & 1023) / 1024) * (cellDepth - 2 * reach)),
    draw: (bits >>> 20) / 4096,
  };
}

export const distanceTo = (site: Site, x: number, z: number): number =>
  Math.sqrt((x - site.x) * (x - site.x) + (z - site.z) * (z - site.z));
