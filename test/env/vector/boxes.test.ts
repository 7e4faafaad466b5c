import { expect, test, vi } from 'vitest';
import { readBox, writeBox } from '../../../env/vector/boxes.ts';
import { Planet } from '../../../sim/planet.ts';
import { KeptChunk } from '../../../sim/store/kept-chunk.ts';

test('a box across four chunks is written whole, and a store with no room packs each away only once', () => {
  const options = { preset: 'void', size: 16, height: 16 } as const;
  const [source, target] = [new Planet(options), new Planet({ ...options, memoryBudget: 0 })];
  const box = { origin: [-3, 2, 14], size: [7, 3, 5], packed: true } as const;
  for (let i = 0; i < 7; i++) source.set(i - 3, 2 + (i % 3), 14 + (i % 5), { material: 'glass' });
  const bytes = readBox(source, box);
  const strip = vi.spyOn(KeptChunk.prototype, 'strip');
  writeBox(target, { ...box, bytes });
  expect(strip).toHaveBeenCalledTimes(3);
  expect(readBox(target, box)).toEqual(bytes);
});
