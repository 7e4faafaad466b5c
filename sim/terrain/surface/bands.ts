import { MATERIAL } from '../../materials.ts';
import { Random } from '../../random.ts';
import { BAND_COUNT } from './addresses.ts';

/** Each colour of wide stripe, with its least width. */
const STRIPES = [
  [MATERIAL.yellow_terracotta, 1],
  [MATERIAL.brown_terracotta, 2],
  [MATERIAL.red_terracotta, 1],
] as const;

/** A world's badlands bands: the material of each layer, repeating upwards. */
export function makeBands(seed: bigint): Uint8Array {
  const random = new Random(seed, 'clay_bands');
  // Writes past the end of a typed array are dropped, which cuts the stripes there as the game does.
  const bands = new Uint8Array(BAND_COUNT).fill(MATERIAL.terracotta);
  for (let band = 0; band < BAND_COUNT; band++) {
    band += random.between(1, 5);
    bands[band] = MATERIAL.orange_terracotta;
  }
  for (const [material, leastWidth] of STRIPES) {
    for (let left = random.between(6, 15); left > 0; left--) {
      const width = leastWidth + random.int(3);
      const start = random.int(BAND_COUNT);
      bands.fill(material, start, start + width);
    }
  }
  for (let left = random.between(9, 15), band = 0; left > 0 && band < BAND_COUNT; left--) {
    bands[band] = MATERIAL.white_terracotta;
    if (band > 1 && random.int(2)) bands[band - 1] = MATERIAL.light_gray_terracotta;
    if (band < BAND_COUNT - 1 && random.int(2)) bands[band + 1] = MATERIAL.light_gray_terracotta;
    band += random.between(4, 19);
  }
  return bands;
}
