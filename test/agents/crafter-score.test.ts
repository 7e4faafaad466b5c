import { expect, test } from 'vitest';
import { crafterScore } from '../../agents/crafter-score.ts';

test('the score is the geometric mean of one more than each percentage, less one', () => {
  expect(crafterScore([0, 0, 0])).toBe(0);
  expect(crafterScore([100, 100, 100])).toBeCloseTo(100, 9);
  expect(crafterScore([0, 99])).toBeCloseTo(9, 9);
  expect(crafterScore([1, 3, 63])).toBeCloseTo(7, 9);
});
