import { expect } from 'vitest';
import { waterOf } from '../../../sim/blocks/word.ts';
import { Planet } from '../../../sim/planet.ts';

function chunkWords(planet: Planet, chunkX: number, chunkZ: number) {
  const words = new Uint32Array(256 * planet.height);
  planet.readWords(16 * chunkX, 0, 16 * chunkZ, 16, planet.height, 16, words);
  return words;
}

/** Takes the live region right round `earth`, and finds a flooded pit as it was left, with no water lost on the way. */
export function goRoundEarth(size: number, ticksPerBlock: number) {
  const planet = new Planet({ preset: 'earth', size, seed: 3 });
  const untouched = new Planet({ preset: 'earth', size, seed: 3 });
  planet.focus([[8, 8]]);
  let top = planet.height - 1;
  while (planet.get(8, top, 8).material === 'air') top--;
  let added = 0;
  for (let y = top - 6; y <= top + 3; y++) {
    added -= waterOf(planet.word(8, y, 8));
    planet.set(8, y, 8, { material: y > top ? 'water' : 'air' });
    added += waterOf(planet.word(8, y, 8));
  }
  let left: Uint32Array | undefined;
  for (let x = 8; x < planet.width - 16; x++) {
    planet.focus([[x, 8]]);
    planet.tick(ticksPerBlock);
    if (x === 40) left = chunkWords(planet, 0, 0);
  }
  planet.focus([[8, 8]]);
  expect(Buffer.from(chunkWords(planet, 0, 0).buffer).equals(Buffer.from((left as Uint32Array).buffer))).toBe(true);
  expect(planet.word(8, top - 6, 8)).not.toBe(untouched.word(8, top - 6, 8));

  for (let x = 8; x < planet.width; x += 16) untouched.focus([[x, 8]]);
  expect(planet.totals().water).toBe(untouched.totals().water + added);
}
