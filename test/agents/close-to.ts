import { expect } from 'vitest';

export const closeTo = (values: ArrayLike<number>, digits: number) =>
  Array.from(values, (value) => expect.closeTo(value, digits));
