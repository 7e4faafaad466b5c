// In a file of its own, since the peak memory is that of the whole process.
import { expect, test } from 'vitest';
import { goRoundEarth } from './journey.ts';

test('a journey right round earth stays under 512 MB', () => {
  goRoundEarth(256, 1);
  expect(process.resourceUsage().maxRSS / 1024).toBeLessThan(512);
});
